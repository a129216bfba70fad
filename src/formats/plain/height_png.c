#include "formats/common/heightmap.h"

void export_height_png(Export *export) {
    const Grid *grid = &export->world->grid;
    HeightRange range = export_height_range(export);
    const uint16_t *codes = height_codes(export->job, grid, export->world->layers[LAYER_ELEVATION], range);
    export_png(export, "height.png", (cuesta_image){grid->width, grid->height, 1, 16, codes});
    Json json = begin_height_json(export, "height.png", grid, range);
    json_close(&json, '}');
}
