#include "derive/rock.h"

#include "derive/kept_field.h"

#define LENS_FLATNESS 4.0f   /* an ore body's width over its thickness */
#define WIDEST_DEPOSIT_M 1e4 /* from its centre */
#define FARTHEST_M 1e12

/* Whether records that start at `first` hold the four that a cubic at `at` takes, or end where the field does. */
static bool holds_cubic(float at, int32_t first, int32_t count, int32_t whole_count, bool wraps) {
    bool has_start = at >= 1 || (!wraps && first == 0);
    bool has_end = at < (float)(count - 2) || (!wraps && first + count == whole_count);
    return count == whole_count || (has_start && has_end);
}

bool rock_column_at(const cuesta_world *world, double x_m, double y_m, RockColumn *column) {
    const Bedding *bedding = world->kept[KEPT_BEDDING].records;
    KeptField field;
    if (!bedding || bedding->bed_m < 1 || !kept_field(world, KEPT_STRATA, &field)) {
        return false;
    }
    const Grid *map = &field.map, *whole = &field.whole;
    Strata held = {*whole, field.kept.records, bedding->seed, bedding->bed_m};
    held.grid.width = field.kept.width;
    held.grid.height = field.kept.height;
    float col = clamp_f(grid_col_on(map, whole, (float)world_map_col(world, map, x_m)), -1e6f, 1e6f) - (float)field.col,
          row = clamp_f(grid_row_on(map, whole, (float)world_map_row(world, map, y_m)), -1e6f, 1e6f) - (float)field.row;
    col += whole->globe && col < 0 && held.grid.width < whole->width ? (float)whole->width : 0;
    *column = strata_column(&held, col, row);
    return holds_cubic(col, field.col, held.grid.width, whole->width, whole->globe) &&
           holds_cubic(row, field.row, held.grid.height, whole->height, false);
}

Rock rock_at_height(const cuesta_world *world, RockColumn column, float z_m) {
    const Bedding *bedding = world->kept[KEPT_BEDDING].records;
    return rock_in_column(bedding->seed, bedding->bed_m, column, z_m);
}

static Vec3 place_on_map(const cuesta_world *world, double x_m, double y_m) {
    Grid map = world_map(world);
    return grid_place(&map, (float)world_map_col(world, &map, x_m), (float)world_map_row(world, &map, y_m));
}

typedef struct Prospecting {
    const cuesta_world *world;
    Rock rock;
    cuesta_point at;
    int32_t first; /* of the deposits found */
} Prospecting;

/* An ore body is a lens, and ends where its host does. */
static bool try_deposit(void *user, int32_t index) {
    Prospecting *by = user;
    int32_t count;
    const cuesta_point *centre = feature_points(by->world, FEATURE_DEPOSITS, index, &count);
    if (index < by->first && column_integer(by->world, DEPOSITS_HOST, index) == (int32_t)by->rock) {
        float across_m = vec_length(vec_sub(place_on_map(by->world, by->at.x_m, by->at.y_m),
                                            place_on_map(by->world, centre->x_m, centre->y_m)));
        bool is_inside = hypot_f(across_m, LENS_FLATNESS * (by->at.z_m - centre->z_m)) <=
                         column_number(by->world, DEPOSITS_RADIUS_M, index);
        by->first = is_inside ? index : by->first;
    }
    return false;
}

const char *ore_at(const cuesta_world *world, Rock rock, double x_m, double y_m, double z_m) {
    Prospecting by = {world, rock, {x_m, y_m, (float)z_m, 0}, INT32_MAX};
    Box near = world_parent(world) ? (Box){-FARTHEST_M, -FARTHEST_M, FARTHEST_M, FARTHEST_M} /* it has few */
                                   : world_box_around(world, x_m, y_m, WIDEST_DEPOSIT_M);
    features_visit(world, FEATURE_DEPOSITS, near, try_deposit, &by);
    return by.first < INT32_MAX ? column_text(world, DEPOSITS_ORE, by.first) : NULL;
}

const char *cuesta_world_rock(const cuesta_world *world, double x_m, double y_m, double z_m, const char **ore) {
    RockColumn column;
    bool known = world && abs_d(x_m) < FARTHEST_M && abs_d(y_m) < FARTHEST_M && abs_d(z_m) < FARTHEST_M &&
                 rock_column_at(world, x_m, y_m, &column);
    Rock rock = known ? rock_at_height(world, column, (float)z_m) : SHALE;
    if (ore) {
        *ore = known ? ore_at(world, rock, x_m, y_m, z_m) : NULL;
    }
    return known ? layer_info(LAYER_ROCK)->legend[rock].name : NULL;
}
