/* A Unity terrain: square, 2^n + 1 samples a side, with the south row first. */
#include "formats/engines/kit.h"

enum { LEAST_UNITY_CELLS = 32, MOST_UNITY_CELLS = 4096, USUAL_UNITY_COLOURS = 2048 };

/* The limits of the terrain's inspector. A larger world becomes a model, at a tenth or a hundredth. */
#define WIDEST_UNITY_TERRAIN 1e5
#define TALLEST_UNITY_TERRAIN 1e4

static void write_unity_numbers(const Kit *kit, int32_t cells) {
    /* Unity divides by 65536, so the top code stands one step under the terrain's height. */
    double tall_m = (kit->range.max_m - kit->range.min_m) * 65536 / TOP_HEIGHT_CODE, units = kit->units_per_m;
    EngineVector size = {kit->land.width_m * units, tall_m * units, kit->land.length_m * units},
                 position = kit_place(kit, 0, kit->land.length_m, kit->range.min_m);
    Json json = kit_begin_json(kit, "unity", "height.raw");
    json_number(&json, "resolution", cells + 1);
    kit_json_vector(&json, "terrain_size", size);
    kit_json_vector(&json, "position", position);
    json_number(&json, "control_texture_resolution", cells);
    kit_end_json(&json);

    Stream *text = export_file(kit->export, "import.txt");
    stream_format(text,
                  "Add a Terrain. In Terrain Settings choose Import Raw, and height.raw.\n\n"
                  "  Depth            Bit 16\n"
                  "  Resolution       %d\n"
                  "  Byte Order       Windows\n"
                  "  Flip Vertically  off\n",
                  cells + 1);
    kit_text_vector(text, "  Terrain Size     ", size);
    kit_text_vector(text, "\nThen set its Position to ", position);
    stream_format(text,
                  "The sea is at Y 0, east is +X and north is +Z. One unit is %g m.\n\n"
                  "For the splat maps, set Control Texture Resolution to %d, and import them with sRGB and\n"
                  "Alpha Is Transparency off, Read/Write on, no compression and a Max Size of at least %d.\n"
                  "  splat0.png  grass, forest, rock, sand\n"
                  "  splat1.png  snow, mud, field, road\n",
                  1 / units, cells, cells);
}

void export_unity(Export *export) {
    const Grid *map = &export->world->grid;
    int32_t cells = LEAST_UNITY_CELLS;
    while (cells < MOST_UNITY_CELLS && cells + 1 < max_i(map->width, map->height)) {
        cells *= 2;
    }
    Kit kit = kit_of(export, AXES_Y_UP_Z_NORTH, cells + 1, cells + 1);
    double excess = max_d(max_d(kit.land.width_m, kit.land.length_m) / WIDEST_UNITY_TERRAIN,
                          (kit.range.max_m - kit.range.min_m) / TOP_HEIGHT_CODE * 65536 / TALLEST_UNITY_TERRAIN);
    for (int64_t metres = 10; excess * kit.units_per_m > 1 && metres < INT64_MAX / 10; metres *= 10) {
        kit.units_per_m = 1 / (double)metres;
    }
    kit_warn_of_resampling(&kit, "Unity", "a square of 2^n + 1 samples a side, from 33 to 4097");
    if (kit.units_per_m < 1) {
        job_warn(export->job,
                 "a Unity terrain is at most 100 km across and 10 km high, so this one is a model at 1:%g; export a "
                 "smaller region, or bake tiles, for true size",
                 1 / kit.units_per_m);
    }
    int32_t colours = max_i(min_i(4 * cells, USUAL_UNITY_COLOURS), cells);
    Grid splat_grid = landscape_grid(&kit.land, cells, cells),
         colour_grid = landscape_grid(&kit.land, colours, colours);
    kit_write_raw_heights(&kit, "height.raw");
    write_unity_numbers(&kit, cells);
    kit_write_splats(&kit, &splat_grid);
    kit_write_maps_and_features(&kit, &colour_grid);
}
