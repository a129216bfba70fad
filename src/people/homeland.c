#include "people/homeland.h"

#include "base/noise.h"
#include "life/ground.h"
#include "life/site.h"

/* What each is worth to a builder, as the slope that it makes up for. */
#define SHORE_WORTH 0.12f
#define RIVERSIDE_WORTH 0.08f
#define MARGIN_WORTH (-1.0f)
#define ICE_TOLL 12.0f

float hidden_steepness(const Grid *grid) { return hillside_slope(1, cell_side_m(grid)); }

PathMap homeland_on_foot(const Homeland *land, const float *toll, float least_toll) {
    return (PathMap){.law = PATH_WALKING,
                     .surface_m = land->height_m,
                     .toll = toll,
                     .least_toll = least_toll,
                     .steepening = hidden_steepness(&land->grid),
                     .passes_corners = false};
}

static int32_t tract_col(const Homeland *land, int32_t col) {
    return grid_col(&land->grid, round_i(grid_col_on(&land->map, &land->grid, (float)col)));
}

static int32_t tract_row(const Homeland *land, int32_t row) {
    return grid_row(&land->grid, round_i(grid_row_on(&land->map, &land->grid, (float)row)));
}

int32_t tract_of_cell(const Homeland *land, int32_t cell) {
    return tract_row(land, cell / land->map.width) * land->grid.width + land->tract_cols[cell % land->map.width];
}

static Patches label_cover(Job *job, const Homeland *land, bool sea) {
    int32_t cells = grid_cells(&land->map);
    uint8_t *mask = SCRATCH(job, uint8_t, cells);
    const uint8_t *water = land->water;
    for (int32_t i = 0; mask && i < cells; i++) {
        mask[i] = (uint8_t)(sea ? water[i] == WATER_SEA : (water[i] != WATER_SEA) & (water[i] != WATER_LAKE));
    }
    for (int32_t i = 0; mask && land->outside && i < cells; i++) {
        mask[i] = mask[i] && !land->outside[i];
    }
    return find_patches(job, &land->map, mask);
}

static void survey_river(const Homeland *land, Tract *tract, int32_t cell) {
    int32_t below = flow_receiver(land->flow, cell);
    float discharge_m3_s = land->discharge_m3_s[cell], joined_m3_s = land->discharge_m3_s[below];
    tract->discharge_m3_s = max_f(tract->discharge_m3_s, discharge_m3_s);
    tract->has_mouth |= land->water[below] == WATER_SEA;
    if (land->water[below] == WATER_RIVER && discharge_m3_s < 0.5f * joined_m3_s &&
        discharge_m3_s > 0.1f * joined_m3_s) {
        tract->confluence = max_f(tract->confluence, discharge_m3_s);
    }
    land->road_toll[cell] += 3 + min_f((80 + 10 * river_width_m(discharge_m3_s)) / cell_side_m(&land->map), 20);
}

/* Adds each cell of a row to its tract. `merit` is that of each tract's anchor so far. */
static void survey_row(const Homeland *land, const float *hindrance, int32_t row, float *merit) {
    const Grid *map = &land->map;
    int32_t width = map->width, first = tract_row(land, row) * land->grid.width;
    int32_t north = grid_row(map, row - 1) * width, here = row * width, south = grid_row(map, row + 1) * width;
    float gain = hidden_steepness(map), per_south = 0.5f * gain / (float)map->row_m;
    float per_east = 0.5f * gain / max_f(grid_east_m(map, row), 0.2f * (float)map->cell_m);
    for (int32_t col = 0, cell = here; col < width; col++, cell++) {
        int32_t index = first + land->tract_cols[col];
        Tract *tract = &land->tracts[index];
        const Biome *biome = &land->biomes[land->biome[cell]];
        tract->cells++;
        if (!is_dry(land, cell)) {
            tract->sea_cells += land->seas.label[cell] != 0;
            tract->sailing_toll = biome_is(biome, IS_SEA_ICE) ? ICE_TOLL : 0;
            land->road_toll[cell] = PATH_BLOCKED;
            continue;
        }
        const int32_t beside[] = {here + grid_col(map, col + 1), here + grid_col(map, col - 1), south + col,
                                  north + col};
        const float *surface_m = land->surface_m;
        float slope = hypot_f((surface_m[beside[0]] - surface_m[beside[1]]) * per_east,
                              (surface_m[beside[2]] - surface_m[beside[3]]) * per_south);
        int32_t waters = 0, sea = 0;
        for (int32_t side = 0; side < 4; side++) {
            waters |= 1 << land->water[beside[side]];
        }
        for (int32_t side = 0; side < 4 && waters & 1 << WATER_SEA; side++) {
            sea = max_i(sea, land->seas.label[beside[side]]);
        }
        float rough = biome->travel_cost;
        land->road_toll[cell] = 1 + rough + clamp_f(0.3f + 0.3f * hindrance[index], 0, 1) + 2.5f * min_f(slope, 4);
        land->height_m[index] += surface_m[cell];
        tract->land++;
        tract->slope += slope;
        tract->has_lake |= waters >> WATER_LAKE & 1;
        tract->trait[TRAIT_MARSH] += biome->marsh;
        tract->trait[TRAIT_FOREST] += biome->forest;
        tract->summit = tract->summit < 0 || surface_m[cell] > surface_m[tract->summit] ? cell : tract->summit;
        float worth = (sea ? SHORE_WORTH : 0) + (waters & (1 << WATER_RIVER | 1 << WATER_LAKE) ? RIVERSIDE_WORTH : 0) -
                      slope - 0.02f * rough;
        if (land->water[cell] == WATER_RIVER) {
            survey_river(land, tract, cell);
        } else if (land->water[cell] == WATER_LAND && (tract->anchor < 0 || worth > merit[index])) {
            District district = district_at(&land->districts, col, row);
            worth += district.is_margin ? MARGIN_WORTH : 0;
            if (tract->anchor < 0 || worth > merit[index]) {
                merit[index] = worth;
                tract->anchor = cell;
                tract->anchor_slope = slope;
                tract->sea = sea;
                tract->district = district_number(&land->districts, district);
                tract->is_margin = district.is_margin;
            }
        }
    }
}

typedef struct Surveying {
    const Homeland *land;
    const float *hindrance;
    float *merit;
} Surveying;

static void survey_tract_row(const void *arguments, int32_t own_row) {
    const Surveying *surveying = arguments;
    const Homeland *land = surveying->land;
    int32_t row = grid_row(&land->map, floor_i(grid_row_on(&land->grid, &land->map, (float)own_row - 1)));
    for (; row < land->map.height && tract_row(land, row) <= own_row; row++) {
        if (tract_row(land, row) == own_row) {
            survey_row(land, surveying->hindrance, row, surveying->merit);
        }
    }
}

/* Turns a tract's sums into means, and reads what varies slowly at one cell. */
static void finish_tract(Homeland *land, int32_t index, float most_m3_s) {
    Tract *tract = &land->tracts[index];
    float per_dry_cell = 1 / max_f(tract->land, 1), per_cell = 1 / max_f((float)tract->cells, 1);
    tract->land *= per_cell;
    tract->open_sea = (float)tract->sea_cells * per_cell;
    if (tract->summit < 0) {
        return;
    }
    int32_t cell = tract->anchor >= 0 ? tract->anchor : tract->summit;
    land->height_m[index] *= per_dry_cell;
    land->land_m2 += tract->land * grid_cell_area_m2(&land->grid, index / land->grid.width);
    tract->slope *= per_dry_cell;
    tract->landmass = land->landmasses.label[cell];
    tract->river = sqrtf(sqrtf(tract->discharge_m3_s / most_m3_s));
    tract->confluence = sqrtf(sqrtf(tract->confluence / most_m3_s));
    tract->temperature_c = land->temperature_c[cell];
    tract->precipitation_mm = land->precipitation_mm[cell];
    tract->is_ice = biome_is_land_ice(&land->biomes[land->biome[cell]]);
    tract->patch = (uint8_t)land->biomes[land->biome[cell]].area;
    float ploughable = 1 - smoothstep(0.08f, 0.45f, tract->slope);
    Soil soil = land->soil[cell] == SOIL_SAND && tract->sea ? SOIL_STONY : (Soil)land->soil[cell];
    tract->fertility =
        ploughable * soil_fertility(soil_rules(), (int32_t)soil, 1, tract->temperature_c, tract->precipitation_mm);
    tract->trait[TRAIT_MARSH] *= per_dry_cell;
    tract->trait[TRAIT_FOREST] *= per_dry_cell;
}

/* Coast and mountains are broader than a tract. */
static void survey_surroundings(Job *job, Homeland *land) {
    ScratchMark mark = scratch_mark(job);
    int32_t count = grid_cells(&land->grid);
    float *sea = FIELD(job, &land->grid);
    for (int32_t i = 0; sea && i < count; i++) {
        sea[i] = land->tracts[i].open_sea;
    }
    field_blur(job, &land->grid, sea, 2.5f * cell_side_m(&land->grid));
    float lowest_m = FAR_M, highest_m = -FAR_M;
    for (int32_t i = 0; i < count; i++) {
        lowest_m = land->tracts[i].land > 0 ? min_f(lowest_m, land->height_m[i]) : lowest_m;
        highest_m = land->tracts[i].land > 0 ? max_f(highest_m, land->height_m[i]) : highest_m;
    }
    land->relief_m = max_f(highest_m - lowest_m, 1);
    for (int32_t i = 0; job_ok(job) && i < count; i++) {
        Tract *tract = &land->tracts[i];
        tract->sailing_toll += 1 + 1.5f * clamp_f(1 - sea[i], 0, 1);
        tract->trait[TRAIT_COAST] = clamp_f(2 * sea[i], 0, 1);
        tract->trait[TRAIT_MOUNTAINS] =
            smoothstep(0.12f, 0.5f, (land->height_m[i] - lowest_m) / max_f(land->relief_m, 150));
    }
    scratch_release(job, mark);
}

void homeland_survey(Job *job, Homeland *land) {
    const Grid *map = &land->map;
    land->grid = grid_at_most(map, grid_span_m(map) < 2e5f ? 104 : map->globe ? 200 : 192);
    if (land->grid.width > map->width || land->grid.height > map->height) { /* then some tracts would hold no cell */
        land->grid = *map;
    }
    int32_t count = grid_cells(&land->grid);
    land->districts = districts_of(map);
    land->landmasses = label_cover(job, land, false);
    land->seas = label_cover(job, land, true);
    land->road_toll = FIELD(job, map);
    land->tract_cols = SCRATCH(job, int32_t, map->width);
    land->tracts = SCRATCH(job, Tract, count);
    land->height_m = FIELD_ZEROED(job, &land->grid);
    ScratchMark mark = scratch_mark(job);
    float *merit = FIELD(job, &land->grid), most_m3_s = 1e-20f;
    /* Fields, hollows and claims that the map does not show, which keep a road over a plain from being straight. */
    const float *hindrance = noise_field(
        job, &land->grid, (Noise){hash_text(land->seed, "hindrance"), 4.5f * cell_side_m(&land->grid), 1, 1});
    if (!job_ok(job)) {
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        land->tracts[i] = (Tract){.anchor = -1, .summit = -1};
    }
    for (int32_t col = 0; col < map->width; col++) {
        land->tract_cols[col] = tract_col(land, col);
    }
    parallel_each(job, land->grid.height, grid_cells(map) / land->grid.height, survey_tract_row,
                  &(Surveying){land, hindrance, merit});
    for (int32_t i = 0; i < count; i++) {
        most_m3_s = max_f(most_m3_s, land->tracts[i].discharge_m3_s);
    }
    for (int32_t i = 0; i < count; i++) {
        finish_tract(land, i, most_m3_s);
    }
    scratch_release(job, mark);
    survey_surroundings(job, land);
}
