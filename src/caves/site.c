/* Where a cave has room: within its host rock, and under the ground. */
#include "caves/digging.h"

#define ROOF_M 2.5f     /* of rock and soil over a passage; it also hides what finer ground takes away */
#define PERCHED_M 14.0f /* a stream on such rock leaks, and runs this far over the water table */
#define DRY_VALLEY_M 22.0f
#define BED_MARGIN_M 1.0f
#define CONTACT_MARGIN_M 3.0f /* the basement and the lava have rougher faces than beds do */

bool cave_host_at(const Strata *strata, RockColumn column, float height_m, CaveHost *host) {
    *host = (CaveHost){rock_in_column(strata->seed, strata->bed_m, column, height_m),
                       floor_i(clamp_f((height_m - column.datum_m) / (2 * strata->bed_m), -1e6f, 1e6f))};
    return host->rock == LIMESTONE || host->rock == BASALT;
}

Storey cave_host_storey(const Strata *strata, RockColumn column, CaveHost host) {
    if (host.rock == BASALT) {
        return (Storey){column.lava_base_m + CONTACT_MARGIN_M, 1e7f};
    }
    float pair_m = 2 * strata->bed_m, foot_m = column.datum_m + (float)host.pair * pair_m;
    return (Storey){max_f(foot_m + pair_m * bed_pair_softness(strata->seed, host.pair) + BED_MARGIN_M,
                          column.basement_top_m + CONTACT_MARGIN_M),
                    min_f(foot_m + pair_m - BED_MARGIN_M, column.lava_base_m - CONTACT_MARGIN_M)};
}

CaveKind karst_kind(Recharge recharge, uint64_t seed) {
    float chance = random_unit(seed, -1);
    if (recharge.is_by_river && chance < 0.7f) {
        return CAVE_FLOOD_LOOPS;
    }
    if (recharge.is_capped && chance < 0.35f) {
        return CAVE_MAZE;
    }
    return recharge.fall_m > 40 && chance > 0.6f ? CAVE_POTHOLE : CAVE_BRANCHWORK;
}

/* The square of a lattice that holds a place, and how far across it that lies. */
typedef struct SiteSquare {
    int32_t corner, side;
    float across, down;
} SiteSquare;

static SiteSquare site_square(const CaveSite *site, Vec3 at, int32_t stride) {
    int32_t side = (site->side - 1) / stride + 1;
    float per_m = 1 / (site->step_m * (float)stride), last = (float)side - 1.001f;
    float col = clamp_f((at.x - site->first.x) * per_m, 0, last),
          row = clamp_f((at.y - site->first.y) * per_m, 0, last);
    return (SiteSquare){(int32_t)row * side + (int32_t)col, side, col - (float)(int32_t)col, row - (float)(int32_t)row};
}

INLINE float blend_corners(SiteSquare square, float north_west, float north_east, float south_west, float south_east) {
    return lerp_f(lerp_f(north_west, north_east, square.across), lerp_f(south_west, south_east, square.across),
                  square.down);
}

static float site_value(const CaveSite *site, const float *field, Vec3 at) {
    SiteSquare square = site_square(site, at, 1);
    const float *north = field + square.corner, *south = north + square.side;
    return blend_corners(square, north[0], north[1], south[0], south[1]);
}

int32_t dig_sample_near(const Digging *dig, Vec3 at) {
    SiteSquare square = site_square(dig->site, at, 1);
    return square.corner + (square.down > 0.5f) * square.side + (square.across > 0.5f);
}

float dig_ground_m(const Digging *dig, Vec3 at) { return site_value(dig->site, dig->site->ground_m, at); }

RockColumn dig_column(const Digging *dig, Vec3 at) {
    SiteSquare square = site_square(dig->site, at, 2);
    const RockColumn *north = dig->site->columns + square.corner, *south = north + square.side;
#define BLENDED(field) blend_corners(square, north[0].field, north[1].field, south[0].field, south[1].field)
    return (RockColumn){BLENDED(datum_m), BLENDED(basement_top_m), BLENDED(lava_base_m), north->grade};
#undef BLENDED
}

Storey dig_rock(const Digging *dig, Vec3 at) {
    SiteSquare square = site_square(dig->site, at, 2);
    const Storey *north = dig->rock + square.corner, *south = north + square.side;
    return dig->kind == CAVE_SEA
               ? (Storey){-1e7f, 1e7f}
               : (Storey){blend_corners(square, north[0].base_m, north[1].base_m, south[0].base_m, south[1].base_m),
                          blend_corners(square, north[0].top_m, north[1].top_m, south[0].top_m, south[1].top_m)};
}

Storey dig_room(const Digging *dig, Vec3 at) {
    Storey rock = dig_rock(dig, at);
    return (Storey){rock.base_m, min_f(rock.top_m, site_value(dig->site, dig->cover_m, at))};
}

/* A roof lies under the lowest ground round about, since passages have width and slopes have ledges. The water table
 * is graded to the lowest open water, or else lies some way under the driest valley. */
static void survey_cover(Digging *dig) {
    const CaveSite *site = dig->site;
    int32_t side = site->side;
    float lowest_m = 1e9f, water_m = 1e9f, still_m = 0;
    for (int32_t row = 0, i = 0; row < side; row++) {
        for (int32_t col = 0; col < side; col++, i++) {
            const float *here = site->ground_m + i;
            float least_m = min_f(min_f(here[-(col > 0)], here[col < side - 1]),
                                  min_f(here[row > 0 ? -side : 0], here[row < side - 1 ? side : 0]));
            dig->cover_m[i] = min_f(least_m, *here) - ROOF_M;
            lowest_m = min_f(lowest_m, site->level_m[i]);
            float perched_m = site->water[i] == WATER_RIVER && dig->kind != CAVE_FLOOD_LOOPS ? PERCHED_M : 0;
            water_m = site->water[i] == WATER_LAND ? water_m : min_f(water_m, site->level_m[i] - perched_m);
            still_m = site->water[i] == WATER_SEA || site->water[i] == WATER_LAKE ? max_f(still_m, site->level_m[i])
                                                                                  : still_m;
        }
    }
    water_m = water_m < 1e9f ? water_m : lowest_m - DRY_VALLEY_M;
    dig->water_table_m = lowest_m < 0 ? water_m : min_f(max_f(water_m, still_m), lowest_m);
}

void dig_open_site(Digging *dig) {
    survey_cover(dig);
    float strike = dig_between(dig, 0, PI_F), lines_m[2][MESH_SIDE];
    dig->joints[0] = dig_heading(strike);
    dig->joints[1] = dig_heading(strike + dig_between(dig, 1.25f, 1.9f));
    for (int32_t line = 0; line < 2 * MESH_SIDE; line++) {
        int32_t from_middle = line / 2 - MESH_SIDE / 2;
        lines_m[line & 1][line / 2] = ((float)from_middle + dig_between(dig, -0.25f, 0.25f)) * MESH_STEP_M;
    }
    for (int32_t node = 0; node < MESH_NODES; node++) {
        dig->nodes[node] = vec_add(vec_scale(dig->joints[0], lines_m[0][node % MESH_SIDE]),
                                   vec_scale(dig->joints[1], lines_m[1][node / MESH_SIDE]));
    }
}

/* How far a face may stray from a straight line between samples, by how it bends at one. */
#define BEND_M(column, field, side)                                                \
    (0.3f * (abs_f((column)[-1].field + (column)[1].field - 2 * (column)->field) + \
             abs_f((column)[-(side)].field + (column)[side].field - 2 * (column)->field)))

static void survey_host(Digging *dig) {
    int32_t side = dig->site->side / 2 + 1;
    for (int32_t row = 0, i = 0; row < side; row++) {
        for (int32_t col = 0; col < side; col++, i++) {
            const RockColumn *inner = dig->site->columns + clamp_i(row, 1, side - 2) * side + clamp_i(col, 1, side - 2);
            RockColumn column = dig->site->columns[i];
            float fold_m = BEND_M(inner, datum_m, side), lava_m = BEND_M(inner, lava_base_m, side);
            column.basement_top_m += BEND_M(inner, basement_top_m, side);
            column.lava_base_m += dig->host.rock == BASALT ? lava_m : -lava_m;
            Storey rock = cave_host_storey(dig->site->strata, column, dig->host);
            dig->rock[i] = (Storey){rock.base_m + fold_m, rock.top_m - fold_m};
        }
    }
}

/* The mesh's border has no room, so no step from a node with room leaves the mesh. */
void dig_choose_host(Digging *dig, CaveHost host) {
    dig->host = host;
    survey_host(dig);
    for (int32_t node = 0; node < MESH_NODES; node++) {
        int32_t col = node % MESH_SIDE, row = node / MESH_SIDE;
        bool is_inside = min_i(col, row) > 0 && max_i(col, row) < MESH_SIDE - 1 &&
                         vec_length(dig->nodes[node]) < dig->site->radius_m - 12;
        dig->room[node] = is_inside ? dig_room(dig, dig->nodes[node]) : (Storey){0, 0};
    }
}
