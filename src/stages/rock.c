/* The rock at the surface, the ores in it, and the volcanoes as features. */
#include "stages/build.h"

#include "base/field.h"
#include "world/caves.h"
#include "world/feature_keys.h"

typedef enum Ore { IRON, COPPER, TIN, GOLD, SILVER, LEAD, COAL, SALT } Ore;

#define SUMMIT_RADII 0.3f /* of a volcano: as far as its caldera reaches */
enum { ORES_EACH_ROCK = 4, MOST_PROSPECTS = 1500 };

/* The usual ores of each host, the commoner ones twice. */
static const Ore HOSTED[ROCK_KINDS][ORES_EACH_ROCK] = {
    [SHALE] = {COAL, COAL, SALT, IRON},        [SANDSTONE] = {IRON, IRON, COPPER, SALT},
    [LIMESTONE] = {LEAD, LEAD, SILVER, IRON},  [SCHIST] = {GOLD, COPPER, IRON, SILVER},
    [GNEISS] = {IRON, IRON, GOLD, LEAD},       [GRANITE] = {TIN, TIN, COPPER, GOLD},
    [BASALT] = {COPPER, COPPER, SILVER, IRON},
};

/* Prospects are places, not cells, so the same ones are tried at every resolution. */
static void find_deposits(Build *build, const Strata *strata) {
    Job *job = build->job;
    cuesta_world *world = build->world;
    const Grid *grid = build->grid;
    const float *elevation_m = world->layers[LAYER_ELEVATION];
    float width_m = build_setting(build, SET_RANGE_WIDTH);
    int32_t prospects = round_i(min_f(square_f(grid_span_m(grid) / width_m), MOST_PROSPECTS));
    for (int32_t i = 0; i < prospects; i++) {
        uint64_t seed = hash_index(world_stream(world, "deposits"), i);
        float col = random_unit(seed, 10) * (float)(grid->width - 1),
              row = random_unit(seed, 11) * (float)(grid->height - 1);
        if (grid->globe) {
            grid_locate(grid, random_direction(seed, 0), &col, &row);
        }
        float radius_m = min_f(0.05f * width_m, 3000) * random_between(seed, 12, 0.5f, 1.5f);
        cuesta_point at = world_point(
            world, col, row, field_sample(grid, elevation_m, col, row) - 0.1f * radius_m * random_unit(seed, 13));
        int32_t cell = world_cell(world, at.x_m, at.y_m);
        if (build->sea[cell] || (build->outside && build->outside[cell])) {
            continue;
        }
        RockColumn column = world_rock_column(world, strata, world_col(world, at.x_m), world_row(world, at.y_m));
        Rock host = rock_in_column(strata->seed, strata->bed_m, column, at.z_m);
        int32_t index = feature_add(job, world, FEATURE_DEPOSITS, i + 1);
        feature_add_point(job, world, FEATURE_DEPOSITS, at);
        column_put(job, world, DEPOSITS_ORE, index, HOSTED[host][hash_index(seed, 14) % ORES_EACH_ROCK]);
        column_put(job, world, DEPOSITS_HOST, index, host);
        column_put(job, world, DEPOSITS_HEIGHT_M, index, at.z_m);
        column_put(job, world, DEPOSITS_RADIUS_M, index, radius_m);
    }
}

/* The highest ground round a vent, which is the rim of its crater or caldera. */
static float summit_height_near_m(const Build *build, const Volcano *volcano, float centre_col, float centre_row) {
    const Grid *grid = build->grid;
    const float *elevation_m = build->world->layers[LAYER_ELEVATION];
    float reach_m = max_f(SUMMIT_RADII * volcano->radius_m, 1.5f * (float)grid->row_m), highest_m = -FLT_MAX;
    int32_t rows = round_i(min_f(reach_m / (float)grid->row_m, (float)grid->height)) + 1;
    for (int32_t row = max_i(round_i(centre_row) - rows, 0); row <= min_i(round_i(centre_row) + rows, grid->height - 1);
         row++) {
        int32_t cols = round_i(min_f(2 * reach_m / grid_east_m(grid, row), (float)grid->width)) + 1;
        for (int32_t near = round_i(centre_col) - cols; near <= round_i(centre_col) + cols; near++) {
            int32_t col = grid_col(grid, near);
            if (vec_length(vec_sub(grid_place(grid, (float)col, (float)row), volcano->at)) <= reach_m) {
                highest_m = max_f(highest_m, elevation_m[row * grid->width + col]);
            }
        }
    }
    return highest_m;
}

/* How far its top stands above the mean of a cell, where only its regions can show that. */
static float hidden_cone_m(const Build *build, const Volcano *volcano) {
    float hidden = build->geology.surface_m ? smoothstep(2000, 6000, (float)build->grid->row_m) : 0;
    return hidden * 0.35f * build_setting(build, SET_RELIEF) * lerp_f(0.4f, 1, volcano->youth);
}

/* Each is placed on the ground at its vent. */
static void list_volcanoes(Build *build) {
    Job *job = build->job;
    cuesta_world *world = build->world;
    for (int32_t i = 0; i < build->geology.volcano_count; i++) {
        const Volcano *volcano = &build->geology.volcanoes[i];
        float col, row;
        grid_locate(build->grid, volcano->at, &col, &row);
        float height_m = field_sample(build->grid, world->layers[LAYER_ELEVATION], col, row);
        if (height_m > 0 && grid_col(build->grid, round_i(col)) == round_i(col) &&
            grid_row(build->grid, round_i(row)) == round_i(row)) {
            int32_t index = feature_add(job, world, FEATURE_VOLCANOES, i + 1);
            feature_add_point(job, world, FEATURE_VOLCANOES, world_point(world, col, row, height_m));
            column_put(job, world, VOLCANOES_KIND, index, volcano->kind);
            column_put(job, world, VOLCANOES_HEIGHT_M, index,
                       max_f(summit_height_near_m(build, volcano, col, row), height_m + hidden_cone_m(build, volcano)));
            column_put(job, world, VOLCANOES_RADIUS_M, index, volcano->radius_m);
        }
    }
    features_key_by_place(job, world, FEATURE_VOLCANOES);
    world_set_figure(job, world, "volcanoes", feature_count(world, FEATURE_VOLCANOES));
}

static void stage_rock(Build *build) {
    Strata strata;
    uint8_t *rock = world_add_layer(build->job, build->world, LAYER_ROCK);
    if (rock && world_strata(build->world, &strata)) {
        rock_at_surface(build->job, &strata, build->grid, build->world->layers[LAYER_ELEVATION], rock);
        find_deposits(build, &strata);
        list_volcanoes(build);
    }
}

const Stage ROCK_STAGE = {
    .name = "rock",
    .run = stage_rock,
    .cost = 4,
    .reads = PRODUCTS(THE_GEOLOGY, A_LAYER(ELEVATION), A_SETTING(RANGE_WIDTH)),
    .gives = PRODUCTS(A_LAYER(ROCK), A_FEATURE(DEPOSITS), A_FEATURE(VOLCANOES)),
};
