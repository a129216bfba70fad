#include "call/report.h"
#include "inputs/inputs.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

enum { USUAL_EXTENT_M = 8000 };

static const Option OPTIONS[] = {HEIGHT_FILE_OPTIONS, {NULL, NULL, NULL}};

static Exit measure_world(const Call *call) {
    cuesta_world *world;
    Exit status = world_read(call, call->operand, &world);
    if (status == DONE) {
        Report report = {NULL, 0};
        cuesta_error error;
        cuesta_status written = cuesta_world_json(world, "measures", &call->host, report_gather, &report, &error);
        status = report_show(call, &report, call->operand, written, &error);
    }
    cuesta_world_free(world);
    return status;
}

static Exit measure_heights(const Call *call, const Contents *contents) {
    HeightFile file;
    Exit status = input_heights(call, contents, false, &file, NULL);
    if (status != DONE) {
        return status;
    }
    int32_t width = 0, height = 0;
    if (option_size(call, "size", &width, &height) && width > 0 && width != file.width) {
        complain(DONE, "warning: --size is only for RAW files; %s keeps its %dx%d.", call->operand, file.width,
                 file.height);
    }
    if (file.cell_m == 0) {
        file.cell_m = file.row_m = USUAL_EXTENT_M / fmax(file.width - 1, 1);
        remark(call, "The file gives no cell size, so the map is %d m wide; --cell METRES sets it.", USUAL_EXTENT_M);
    }
    for (int32_t i = 0; i < file.width * file.height; i++) { /* only what lies above 0 is measured */
        file.values[i] = isnan(file.values[i]) ? 0 : file.values[i];
    }
    Report report = {NULL, 0};
    cuesta_error error;
    cuesta_status written = cuesta_measure_json(file.values, file.width, file.height, file.cell_m, file.row_m,
                                                &call->host, report_gather, &report, &error);
    height_file_free(&file);
    return report_show(call, &report, call->operand, written, &error);
}

static Exit run_measure(Call *call) {
    struct stat about;
    const char *ending = strrchr(call->operand, '.');
    if ((ending && strcmp(ending, ".cuesta") == 0) || (stat(call->operand, &about) == 0 && S_ISDIR(about.st_mode))) {
        return measure_world(call);
    }
    Contents contents;
    Exit status = contents_read(call->operand, &contents);
    if (status == DONE) {
        bool is_world = contents.count > 8 && memcmp((const char *)contents.bytes + 1, "CUESTA\n", 7) == 0;
        status = is_world ? measure_world(call) : measure_heights(call, &contents);
    }
    contents_free(&contents);
    return status;
}

const Command measure_command = {
    .name = "measure",
    .operand = "WORLD|FILE",
    .summary = "Measure how much a world, or any heightmap that `import` reads, resembles real land.",
    .options = OPTIONS,
    .example = "cuesta measure out/world.cuesta",
    .run = run_measure,
};
