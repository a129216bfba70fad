#include "world/caves.h"

#include "base/field.h"
#include "cuesta/caves.h"

RockColumn world_rock_column(const cuesta_world *world, const Strata *strata, float col, float row) {
    RockColumn column = strata_column(strata, clamp_f(grid_col_on(&world->grid, &strata->grid, col), -1e6f, 1e6f),
                                      clamp_f(grid_row_on(&world->grid, &strata->grid, row), -1e6f, 1e6f));
    return (RockColumn){clamp_f(column.datum_m, -1e7f, 1e7f), clamp_f(column.basement_top_m, -1e7f, 1e7f),
                        clamp_f(column.lava_base_m, -1e7f, 1e7f), clamp_f(column.grade, -1e7f, 1e7f)};
}

float world_karst_vigour(const cuesta_world *world, float col, float row, float temperature_c) {
    const Grid *grid = &world->grid;
    const float *rain_mm = world->layers[LAYER_PRECIPITATION];
    float cols = min_f(CAVE_RADIUS_M / grid_east_m(grid, grid_row(grid, round_i(row))), 1e4f),
          rows = min_f(CAVE_RADIUS_M / (float)grid->row_m, 1e4f), least_mm = field_sample(grid, rain_mm, col, row);
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        least_mm = min_f(least_mm, field_sample(grid, rain_mm, col + cols * (float)HEADING_COL[heading],
                                                row + rows * (float)HEADING_ROW[heading]));
    }
    return least_mm < 1.1f * KARST_RAIN_MM ? 0 : karst_vigour(least_mm, temperature_c);
}

typedef struct Circle {
    const cuesta_world *world;
    FeatureId kind;
    double x_m, y_m, radius_m;
} Circle;

static bool is_in_circle(void *user, int32_t index) {
    const Circle *circle = user;
    const Grid *grid = &circle->world->grid;
    int32_t count;
    const cuesta_point *at = feature_points(circle->world, circle->kind, index, &count);
    double east_m = abs_d(at->x_m - circle->x_m), south_m = at->y_m - circle->y_m;
    east_m = grid->globe ? min_d(east_m, abs_d(grid_width_m(grid) - east_m)) : east_m;
    east_m *= grid_east_m(grid, grid_row(grid, round_i(world_row(circle->world, circle->y_m)))) / grid->cell_m;
    return east_m * east_m + south_m * south_m < circle->radius_m * circle->radius_m;
}

bool world_has_feature_near(const cuesta_world *world, FeatureId kind, double x_m, double y_m, float within_m) {
    return features_visit(world, kind, world_box_around(world, x_m, y_m, within_m), is_in_circle,
                          &(Circle){world, kind, x_m, y_m, within_m});
}

int32_t cave_passages_end(const cuesta_world *world, int32_t cave, int32_t first) {
    while (first < feature_count(world, FEATURE_PASSAGES) &&
           column_number(world, PASSAGES_CAVE, first) == feature_id(world, FEATURE_CAVES, cave)) {
        first++;
    }
    return first;
}

const char *cuesta_world_why_no_caves(const cuesta_world *region) {
    static const char *const REASONS[NO_CAVES_REASONS] = {
        [NO_CAVES_ASKED] = "the setting caves is 0",
        [NO_CAVES_UNDER_WATER] = "it is all under water",
        [NO_CAVES_WRONG_ROCK] = "no limestone or basalt comes to the surface here, and no sea cliff holds a cave",
        [NO_CAVES_TOO_DRY] = "the limestone here is too dry to dissolve: karst needs well over 250 mm of rain a year",
        [NO_CAVES_TOO_COLD] = "the limestone here is frozen all year, so no water sinks into it",
        [NO_CAVES_JUST_HERE] =
            "the rock could hold one, but none passes just here; the world lists entrances under caves",
        [NO_CAVES_TOO_COARSE] = "no entrance of the world's lies here, and only cells of 4 m or less show passages",
    };
    const uint8_t *reason = region ? region->kept[KEPT_NO_CAVES].records : NULL;
    return reason && *reason < NO_CAVES_REASONS ? REASONS[*reason] : NULL;
}
