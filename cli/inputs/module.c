/* Loads the module that holds GDAL and OpenEXR, the first time that a file needs it. */
#include "rasters/module.h"
#include "inputs/inputs.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* It lies beside the program where that was built, and in the library folder where it is installed. */
static void *open_module(void) {
    char folder[PATH_BYTES], path[PATH_BYTES];
    ssize_t length = readlink("/proc/self/exe", folder, sizeof folder - 1);
    folder[length > 0 ? length : 0] = 0;
    char *slash = strrchr(folder, '/');
    if (slash) {
        *slash = 0;
    } else {
        snprintf(folder, sizeof folder, "%s", INSTALLED_PROGRAM_FOLDER);
    }
    if (access(path_inside(folder, "cuesta-rasters.so", path), F_OK) != 0) {
        path_inside(folder, MODULE_FOLDER_FROM_PROGRAM "/cuesta-rasters.so", path);
    }
    return dlopen(path, RTLD_LAZY);
}

Exit input_through_module(const char *path, const Contents *contents, const char *band, ReadOptions options,
                          HeightFile *file) {
    void *library = open_module();
    const RasterModule *module = library ? dlsym(library, "cuesta_raster_module") : NULL;
    if (!module || module->layout_bytes != RASTER_LAYOUT_BYTES) {
        return complain(FAILED,
                        "%s: cannot load the module that reads it (%s). Keep cuesta-rasters.so beside the program that "
                        "it was built with, or install Cuesta again.",
                        path, module ? "it is of another version" : dlerror());
    }
    RasterSource source = {path, contents->bytes, contents->count, contents->is_mapped, band, options, input_note};
    cuesta_error error;
    return module->read(&source, file, &error) ? DONE : complain(FAILED, "%s: %s", path, error.message);
}
