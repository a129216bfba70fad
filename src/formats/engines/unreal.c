/* An Unreal landscape, in centimetres. Each side is a power of two of components, which have 2 x 2 sections. */
#include "formats/engines/kit.h"

enum { MOST_COMPONENTS = 32, USUAL_SECTION_QUADS = 63, LARGE_SECTION_QUADS = 127 };

static int32_t components_for(int32_t samples, int32_t section_quads) {
    int32_t components = 1;
    while (components < MOST_COMPONENTS && 2 * section_quads * components + 1 < samples) {
        components *= 2;
    }
    return components;
}

static void write_unreal_weights(const Kit *kit) {
    Job *job = kit->land.job;
    ScratchMark mark = scratch_mark(job);
    const Splat *splats = surface_splats(&kit->land, kit->surface, &kit->grid);
    uint8_t *weights = SCRATCH(job, uint8_t, grid_cells(&kit->grid));
    for (int32_t layer = 0; job_ok(job) && layer < SPLAT_LAYERS; layer++) {
        for (int32_t i = 0; i < grid_cells(&kit->grid); i++) {
            weights[i] = splats[i].weight[layer];
        }
        char name[NAME_BYTES];
        text_format(name, sizeof name, "weight_%s.png", splat_name(layer));
        export_png(kit->export, name, (cuesta_image){kit->grid.width, kit->grid.height, 1, 8, weights});
    }
    scratch_release(job, mark);
}

/* A height is (code - 32768) / 128 times the Z scale. The dialog takes the landscape's middle, and then puts the actor
 * at its north-west corner. */
static void write_unreal_numbers(const Kit *kit, int32_t quads) {
    const Grid *grid = &kit->grid;
    int32_t across = (grid->width - 1) / (2 * quads), down = (grid->height - 1) / (2 * quads);
    double zero_m = height_of_code(kit->range, 32768), step_m = (kit->range.max_m - kit->range.min_m) / TOP_HEIGHT_CODE;
    EngineVector scale = {grid->cell_m * kit->units_per_m, grid->row_m * kit->units_per_m,
                          128 * step_m * kit->units_per_m},
                 middle = kit_place(kit, kit->land.width_m / 2, kit->land.length_m / 2, zero_m),
                 corner = kit_place(kit, 0, 0, zero_m);
    Json json = kit_begin_json(kit, "unreal", "height.png");
    kit_json_vector(&json, "location", middle);
    kit_json_vector(&json, "scale", scale);
    json_number(&json, "section_quads", quads);
    json_number(&json, "sections_per_component", 2);
    json_number(&json, "components_x", across);
    json_number(&json, "components_y", down);
    kit_json_vector(&json, "actor_location", corner);
    kit_end_json(&json);

    Stream *text = export_file(kit->export, "import.txt");
    stream_text(text,
                "In Landscape mode choose Manage, New, Import from File, and height.png. Leave Flip Y Axis off.\n\n");
    kit_text_vector(text, "  Location                ", middle);
    kit_text_vector(text, "  Scale                   ", scale);
    stream_format(text,
                  "  Section Size            %dx%d Quads\n"
                  "  Sections Per Component  2x2 Sections\n"
                  "  Number of Components    %d x %d\n"
                  "  Overall Resolution      %d x %d\n\n",
                  quads, quads, across, down, grid->width, grid->height);
    kit_text_vector(text, "Afterwards the actor's Location should be ", corner);
    stream_text(text, "The sea is at Z 0, east is +X and south is +Y.\n"
                      "Give each weight-blended layer of the landscape's material its weight_NAME.png.\n");
}

void export_unreal(Export *export) {
    const Grid *map = &export->world->grid;
    bool is_large = max_i(map->width, map->height) > 2 * USUAL_SECTION_QUADS * MOST_COMPONENTS + 1;
    int32_t quads = is_large ? LARGE_SECTION_QUADS : USUAL_SECTION_QUADS;
    Kit kit = kit_of(export, AXES_Y_SOUTH_Z_UP, 2 * quads * components_for(map->width, quads) + 1,
                     2 * quads * components_for(map->height, quads) + 1);
    kit.units_per_m = 100;
    kit_warn_of_resampling(&kit, "Unreal",
                           is_large ? "254 x 2^n + 1 samples a side at this size, up to 8129"
                                    : "127, 253, 505, 1009, 2017 or 4033 samples a side");
    Grid colour_grid = landscape_grid_within(&kit.land, 2, max_i(MOST_COLOUR_PIXELS, grid_cells(map)));
    ScratchMark mark = scratch_mark(export->job);
    const uint16_t *codes = height_codes(export->job, &kit.grid, kit.height_m, kit.range);
    export_png(export, "height.png", (cuesta_image){kit.grid.width, kit.grid.height, 1, 16, codes});
    scratch_release(export->job, mark);
    write_unreal_numbers(&kit, quads);
    write_unreal_weights(&kit);
    kit_write_maps_and_features(&kit, &colour_grid);
}
