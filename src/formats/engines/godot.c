/* A Godot 4 scene, whose script builds it from raw files. Godot takes any size, so nothing is resampled. */
#include "formats/engines/godot.h"

#include "formats/engines/kit.h"
#include "meshes/scenery.h"

/* A count, then that many items. */
static void write_counted(Stream *file, const void *items, size_t size, size_t item_bytes) {
    uint32_t count = (uint32_t)(size / item_bytes);
    stream_bytes(file, &count, sizeof count);
    stream_bytes(file, items, size);
}

/* The number of models, then each one's group, name, corners, triangles and copies, as model.h lays them out. */
static void write_godot_scenery(const Kit *kit) {
    static const ModelCopy IN_PLACE = {{0, 0, 0}, {1, 1, 1}, 0, 1};
    _Static_assert(sizeof(ModelCorner) == 20 && sizeof(ModelCopy) == 32, "terrain.gd reads these as they are");
    Scenery scenery = scenery_of(&kit->land, kit->surface, &kit->grid, kit->height_m);
    const Model *models = scenery.models.bytes;
    Stream *file = export_file(kit->export, "scenery.bin");
    uint32_t count = 0;
    for (int32_t i = 0; i < BUFFER_COUNT(scenery.models, Model); i++) {
        count += models[i].triangles.size > 0;
    }
    stream_bytes(file, &count, sizeof count);
    for (int32_t i = 0; i < BUFFER_COUNT(scenery.models, Model); i++) {
        const Model *model = &models[i];
        if (model->triangles.size > 0) {
            write_counted(file, model_group_name(model->group), strlen(model_group_name(model->group)), 1);
            write_counted(file, model->name, strlen(model->name), 1);
            write_counted(file, model->corners.bytes, model->corners.size, sizeof(ModelCorner));
            write_counted(file, model->triangles.bytes, model->triangles.size, 3 * sizeof(uint32_t));
            bool is_copied = model->copies.size > 0;
            write_counted(file, is_copied ? model->copies.bytes : &IN_PLACE,
                          is_copied ? model->copies.size : sizeof IN_PLACE, sizeof IN_PLACE);
        }
    }
    scenery_free(&scenery);
}

static void write_godot_numbers(const Kit *kit) {
    Export *export = kit->export;
    const Grid *grid = &kit->grid;
    EngineVector corner = kit_place(kit, 0, 0, 0);
    const uint8_t *outside = export->world->layers[LAYER_VOID];
    bool has_voids = outside && memchr(outside, 1, (size_t)grid_cells(grid)),
         is_square = abs_d(grid->row_m / grid->cell_m - 1) < 1e-9;
    Json json = kit_begin_json(kit, "godot", "height.r16");
    kit_json_vector(&json, "position", corner);
    json_flag(&json, "has_voids", has_voids);
    json_text(&json, "collision", is_square && !has_voids ? "height_map" : "triangles");
    kit_end_json(&json);

    stream_format(export_file(export, "terrain.tscn"),
                  "[gd_scene load_steps=2 format=3]\n\n"
                  "[ext_resource type=\"Script\" path=\"terrain.gd\" id=\"1\"]\n\n"
                  "[node name=\"Terrain\" type=\"Node3D\"]\n"
                  "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, %.11g, 0, %.11g)\n"
                  "script = ExtResource(\"1\")\n",
                  corner.x, corner.z);

    Stream *text = export_file(export, "import.txt");
    stream_format(text,
                  "Copy this folder into a Godot 4 project, and drag terrain.tscn into a scene.\n"
                  "The sea is at Y 0, east is +X and south is +Z.\n"
                  "To export the game, add *.r16, *.bin, *.json to the filter for non-resource files.\n\n"
                  "Or give height.r16 to Terrain3D's importer:\n\n"
                  "  R16 Size        %d x %d\n"
                  "  R16 Range       %.11g to %.11g\n"
                  "  Vertex Spacing  %.11g%s\n",
                  grid->width, grid->height, kit->range.min_m, kit->range.max_m, grid->cell_m,
                  is_square ? "" : "   (this map's cells are not square, so Terrain3D will stretch it)");
    kit_text_vector(text, "  Position        ", corner);
}

void export_godot(Export *export) {
    const Grid *map = &export->world->grid;
    Kit kit = kit_of(export, AXES_Y_UP_Z_SOUTH, map->width, map->height);
    Grid colour_grid = landscape_grid_within(&kit.land, 2, max_i(MOST_COLOUR_PIXELS, grid_cells(map)));
    kit_write_raw_heights(&kit, "height.r16");
    write_godot_numbers(&kit);
    write_godot_script(export_file(export, "terrain.gd"));
    write_godot_scenery(&kit);
    kit_write_splats(&kit, &kit.grid);
    kit_write_maps_and_features(&kit, &colour_grid);
}
