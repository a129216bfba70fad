/* NumPy's .npy format, version 1.0. */
#include "formats/common/export.h"

#include "derive/layers.h"

enum { NPY_HEADER_BYTES = 128, NPY_PREFIX_BYTES = 10 };

static void write_npy_layer(Export *export, LayerId id) {
    static const char *const TYPES[] = {[CUESTA_FLOAT32] = "<f4", [CUESTA_INT32] = "<i4", [CUESTA_UINT8] = "|u1"};
    const cuesta_layer_info *info = layer_info(id);
    ScratchMark mark = scratch_mark(export->job);
    const void *values = world_layer_values(export->job, export->world, id);
    char name[NAME_BYTES], planes[16] = "", header[NPY_HEADER_BYTES] = "\x93NUMPY\x01";
    text_format(name, sizeof name, "%s.npy", info->name);
    if (info->planes > 1) {
        text_format(planes, sizeof planes, "%d, ", info->planes);
    }
    header[8] = NPY_HEADER_BYTES - NPY_PREFIX_BYTES;
    size_t length = NPY_PREFIX_BYTES + text_format(header + NPY_PREFIX_BYTES, sizeof header - NPY_PREFIX_BYTES,
                                                   "{'descr': '%s', 'fortran_order': False, 'shape': (%s%d, %d), }",
                                                   TYPES[info->type], planes, export->world->grid.height,
                                                   export->world->grid.width);
    memset(header + length, ' ', sizeof header - length);
    header[sizeof header - 1] = '\n';
    Stream *stream = export_file(export, name);
    stream_bytes(stream, header, sizeof header);
    stream_bytes(stream, values, job_ok(export->job) ? layer_bytes(export->world, id) : 0);
    scratch_release(export->job, mark);
}

void export_npy(Export *export) {
    for (int32_t id = 0; id < LAYER_COUNT && job_progress(export->job, (float)id / LAYER_COUNT); id++) {
        if (world_has_layer(export->world, (LayerId)id)) {
            write_npy_layer(export, (LayerId)id);
        }
    }
    write_features(export_file(export, "features.json"), export->world);
    write_manifest(export_file(export, "world.json"), export->world, false);
}
