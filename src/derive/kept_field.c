#include "derive/kept_field.h"

#include "world/plane.h"

Grid world_map(const cuesta_world *world) {
    const ParentMap *parent = world_parent(world);
    return parent ? (Grid){parent->samples.whole_width, parent->samples.whole_height, parent->is_globe != 0,
                           parent->cell_m, parent->row_m}
                  : world->grid;
}

double world_map_col(const cuesta_world *world, const Grid *map, double x_m) {
    return world_parent(world) ? plane_col(map, plane_lap_m(map), x_m) : world_col(world, x_m);
}

double world_map_row(const cuesta_world *world, const Grid *map, double y_m) {
    return world_parent(world) ? plane_row(map, plane_lap_m(map), y_m) : world_row(world, y_m);
}

bool kept_field(const cuesta_world *world, KeptId id, KeptField *field) {
    const ParentMap *parent = world_parent(world);
    *field = (KeptField){.map = world_map(world), .kept = world->kept[id]};
    if (!parent) {
        return kept_grid(world, id, &field->whole);
    }
    Excerpt excerpt = id == KEPT_PARENT_SAMPLES ? parent->samples
                      : id == KEPT_CLIMATE      ? parent->climate
                                                : parent->geology;
    field->whole = grid_over(&field->map, excerpt.whole_width, excerpt.whole_height);
    field->col = excerpt.col;
    field->row = excerpt.row;
    return field->kept.width >= 2 && field->kept.height >= 2;
}
