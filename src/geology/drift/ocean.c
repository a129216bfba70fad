/* The ocean's plates and the age of their floor. Both sides of a ridge grow alike, so it lies midway between two
 * landmasses that have parted, and the floor is as old as the time that it took to move off from there. */
#include "geology/drift/drift.h"

#include "base/field.h"

enum { CENTRE_CANDIDATES = 24, PLATE_SIDE = 96 };

#define OCEAN_SPEED_M_PER_MY (45 * KM) /* a plate with a slab to pull it */
#define SLOWEST_OPENING_M_PER_MY (22 * KM)
#define OLDEST_FLOOR_MY 190.0f
#define OCEAN_PLATE_REACH 1.6f /* over a landmass's, from its centre against that one's shore */
#define SEGMENT_M (330 * KM)   /* of a ridge, between two transform faults */

/* The lower, the better a plate's claim to the floor at a place. None is claimed beyond a trench. */
static float plate_claim_m(const Drift *drift, int32_t plate, Vec3 at) {
    if (plate >= drift->landmasses) {
        return drift_apart_m(drift, at, drift->plates[plate].centre) / OCEAN_PLATE_REACH;
    }
    const Block *block = &drift->blocks[plate];
    Vec3 place = block_sheet_place(drift, block, DRIFT_STEPS, at);
    return -sheet_value(block, SHEET_SMOOTH_M, place) +
           0.7f * drift->crust_radius_m * sheet_value(block, SHEET_ACTIVE, place);
}

/* Each lies where the plates before it have the least claim, and is pulled toward the nearest land. */
static void place_ocean_plate(Drift *drift) {
    uint64_t seed = hash_index(hash_text(drift->seed, "ocean plates"), drift->plate_count);
    OceanPlate *plate = &drift->plates[drift->plate_count];
    float within_m = drift->map->globe ? FAR_M : 0.9f * drift->scale * grid_span_m(drift->map), best_m = -FLT_MAX;
    for (int32_t candidate = 0; candidate < CENTRE_CANDIDATES; candidate++) {
        Vec3 at = drift_random_place(drift, seed, candidate, within_m), pull = random_heading(at, seed, 100);
        float claim_m = FAR_M, nearest_m = FAR_M;
        for (int32_t other = 0; other < drift->plate_count; other++) {
            claim_m = min_f(claim_m, plate_claim_m(drift, other, at));
            float away_m = other < drift->landmasses ? drift_apart_m(drift, at, drift->plates[other].centre) : FAR_M;
            pull = away_m < nearest_m ? heading_toward(at, drift->plates[other].centre) : pull;
            nearest_m = min_f(away_m, nearest_m);
        }
        if (claim_m > best_m) {
            best_m = claim_m;
            *plate = (OceanPlate){at, vec_scale(vec_cross(at, pull), OCEAN_SPEED_M_PER_MY / EARTH_RADIUS_M)};
        }
    }
    drift->plate_count++;
}

static float opening_m_per_my(const Drift *drift, int32_t plate, int32_t other, Vec3 at) {
    Vec3 relative = vec_cross(vec_sub(drift->plates[plate].spin, drift->plates[other].spin), at);
    return drift->size * max_f(EARTH_RADIUS_M * vec_length(relative), SLOWEST_OPENING_M_PER_MY);
}

typedef struct Spreading {
    const Drift *drift;
    Places places;        /* of the grid at hand */
    const float *push[3]; /* on the plates' grid */
    float *smooth_age_my; /* on it too */
    uint8_t *partner;     /* the plate across each cell's ridge */
    const float *waver;   /* on the ages' grid */
} Spreading;

static void spread_row(const void *arguments, int32_t row) {
    const Spreading *spreading = arguments;
    const Drift *drift = spreading->drift;
    float wander = 0.044f * drift->crust_radius_m / drift->sphere_m;
    for (int32_t i = row * drift->plate_grid.width, end = i + drift->plate_grid.width; i < end; i++) {
        Vec3 at = drift_from_map(drift, places_at(spreading->places, i));
        Vec3 push = {spreading->push[0][i], spreading->push[1][i], spreading->push[2][i]};
        Vec3 bent = vec_unit(vec_add(at, vec_scale(push, wander)));
        float claims_m[COUNT_OF(drift->plates)] = {0}, age_my = OLDEST_FLOOR_MY, nearest_m = FAR_M;
        int32_t plate = 0, partner = 0;
        for (int32_t other = 0; other < drift->plate_count; other++) {
            claims_m[other] = plate_claim_m(drift, other, other < drift->landmasses ? at : bent);
            plate = claims_m[other] < claims_m[plate] ? other : plate;
        }
        for (int32_t other = 0; other < drift->plate_count; other++) {
            float both_sides_m = claims_m[other] - claims_m[plate];
            if (other != plate && both_sides_m < age_my * 2 * OCEAN_SPEED_M_PER_MY) {
                age_my = min_f(both_sides_m / opening_m_per_my(drift, plate, other, at), age_my);
                partner = both_sides_m < nearest_m ? other : partner;
                nearest_m = min_f(both_sides_m, nearest_m);
            }
        }
        spreading->smooth_age_my[i] = age_my;
        spreading->partner[i] = (uint8_t)partner;
        drift->floor_plate[i] = (uint8_t)plate;
    }
}

/* Transform faults run the way that two plates part (Morgan 1968). Between two of them the ridge lies square to that,
 * so the whole strip has the ages of its middle line, and each strip has slipped against the next. */
static void cut_transforms_row(const void *arguments, int32_t row) {
    const Spreading *spreading = arguments;
    const Drift *drift = spreading->drift;
    const Grid *grid = &drift->age_grid, *coarse = &drift->plate_grid;
    float segment = SEGMENT_M * square_f(drift->size) / drift->sphere_m;
    float cells = drift->sphere_m / (drift->scale * (float)coarse->row_m),
          coarse_row = grid_row_on(grid, coarse, (float)row);
    float first_col = grid_col_on(grid, coarse, 0), per_col = (float)(grid->cell_m / coarse->cell_m);
    for (int32_t col = 0, i = row * grid->width; col < grid->width; col++, i++) {
        float waver = spreading->waver[i], coarse_col = first_col + (float)col * per_col;
        int32_t cell = grid_index(coarse, round_i(coarse_col + 0.5f * waver), round_i(coarse_row - 0.4f * waver));
        int32_t first = min_i(drift->floor_plate[cell], spreading->partner[cell]);
        int32_t second = max_i(drift->floor_plate[cell], spreading->partner[cell]);
        Vec3 at = drift_from_map(drift, places_at(spreading->places, i));
        Vec3 pole = vec_unit(vec_cross(drift->plates[first].centre, drift->plates[second].centre));
        float strips = vec_dot(at, pole) / segment + 0.05f * waver;
        int32_t strip = floor_i(strips);
        float across = strips - (float)strip - 0.5f;
        float slip = unit_of(hash_cell((uint32_t)drift->seed, strip, first * 256 + second)) - 0.5f;
        Vec3 step = vec_scale(vec_sub(vec_scale(vec_cross(pole, at), 1.2f * slip), vec_scale(pole, across)), segment);
        float ring2 = at.x * at.x + at.y * at.y + 0.01f;
        float east = grid->globe ? (at.x * step.y - at.y * step.x) / ring2 : step.x;
        float south = grid->globe ? -step.z / sqrtf(ring2) : step.y;
        drift->floor_age_my[i] =
            field_sample(coarse, spreading->smooth_age_my, coarse_col + cells * east, coarse_row + cells * south);
    }
}

void ocean_spread(Job *job, Drift *drift, const Grid *grid) {
    const Grid *coarse = &drift->plate_grid;
    drift->plate_grid = grid_at_most(grid, PLATE_SIDE);
    drift->age_grid = *grid;
    drift->floor_plate = SCRATCH(job, uint8_t, grid_cells(coarse));
    drift->floor_age_my = FIELD(job, grid);
    if (!job_ok(job)) {
        return;
    }
    for (const Block *block = drift->blocks; block < drift->blocks + drift->landmasses; block++) {
        drift->plates[drift->plate_count++] = (OceanPlate){block->centre, block->spin};
    }
    do {
        place_ocean_plate(drift);
    } while (drift->plate_count < drift->params->plates - 1); /* the last is the terrane that collides today */
    ScratchMark mark = scratch_mark(job);
    Spreading spreading = {.drift = drift, .places = places_of(job, coarse)};
    spreading.smooth_age_my = FIELD(job, coarse);
    spreading.partner = SCRATCH(job, uint8_t, grid_cells(coarse));
    float radius_m = drift->crust_radius_m / drift->scale;
    for (int32_t axis = 0; axis < 3; axis++) {
        spreading.push[axis] = noise_field(
            job, coarse, (Noise){hash_index(hash_text(drift->seed, "ridges"), axis), 0.4f * radius_m, 2, 0.5f});
    }
    parallel_each(job, coarse->height, 32 * coarse->width, spread_row, &spreading);
    spreading.places = places_of(job, grid);
    spreading.waver = noise_field(job, grid, (Noise){hash_text(drift->seed, "transforms"), 0.1f * radius_m, 1, 1});
    parallel_each(job, grid->height, 4 * grid->width, cut_transforms_row, &spreading);
    scratch_release(job, mark);
}

static uint8_t numbered(const Drift *drift, int32_t plate) { return (uint8_t)min_i(plate, drift->params->plates - 1); }

uint8_t ocean_plate_of_block(const Drift *drift, int32_t block) {
    bool is_colliding = block == drift->landmasses && drift->blocks[block].docked_my == 0;
    return numbered(drift, is_colliding                ? drift->plate_count
                           : block < drift->landmasses ? block
                                                       : drift->blocks[block].host);
}

uint8_t ocean_plate_at(const Drift *drift, const Grid *grid, int32_t cell) {
    const Grid *coarse = &drift->plate_grid;
    int32_t row = cell / grid->width;
    return numbered(
        drift, drift->floor_plate[grid_index(coarse, round_i(grid_col_on(grid, coarse, (float)(cell % grid->width))),
                                             round_i(grid_row_on(grid, coarse, (float)row)))]);
}
