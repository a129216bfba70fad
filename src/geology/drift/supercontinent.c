/* The crust before it drifts. Every landmass is cut from one shape through one warp, so their coasts fit. */
#include "geology/drift/drift.h"

#include "base/field.h"

enum { LOBES = 14, SURVEY_SIDE = 64, SURVEY_POINTS = SURVEY_SIDE * SURVEY_SIDE, CANDIDATES = 5 };

#define WARP_WAVELENGTH 0.55f /* these two in radii of all the crust */
#define WARP_REACH 0.062f
#define CRATON_M (2300 * KM) /* the usual width of one */
#define GULF_M (210 * KM)    /* the half-width of a failed rift, at its mouth */

typedef struct Supercontinent {
    Lobe lobes[LOBES];
    float shore_m;
    Lobe cores[MOST_LANDMASSES]; /* a place belongs to the one whose edge is nearest */
} Supercontinent;

/* Bends a list of places, `layout` long, by noise that depends on the place alone. */
static void bend_places(Job *job, const Drift *drift, const Grid *layout, Vec3 *at) {
    ScratchMark mark = scratch_mark(job);
    Grid round = {layout->width, layout->height, true, 1, 1};
    Places places = {FIELD(job, layout), FIELD(job, layout), FIELD(job, layout)};
    for (int32_t i = 0; job_ok(job) && i < grid_cells(layout); i++) {
        places.x[i] = at[i].x * drift->sphere_m;
        places.y[i] = at[i].y * drift->sphere_m;
        places.z[i] = at[i].z * drift->sphere_m;
    }
    float gain = 0.42f + 0.12f * min_f(drift->params->coast_roughness, 2);
    const float *push[3];
    for (int32_t axis = 0; axis < 3; axis++) {
        Noise warp = {hash_index(hash_text(drift->seed, "warp"), axis), WARP_WAVELENGTH * drift->crust_radius_m, 4,
                      gain};
        push[axis] = noise_at_places(job, &round, places, warp);
    }
    float reach = WARP_REACH * drift->crust_radius_m / drift->sphere_m;
    for (int32_t i = 0; job_ok(job) && i < grid_cells(layout); i++) {
        at[i] = vec_unit(vec_add(at[i], vec_scale((Vec3){push[0][i], push[1][i], push[2][i]}, reach)));
    }
    scratch_release(job, mark);
}

/* Arms grow from a core, with gulfs between them like the Tethys. A flat map has room only for short ones. */
static void grow_lobes(const Drift *drift, float radius_m, Lobe lobes[LOBES]) {
    uint64_t seed = hash_text(drift->seed, "lobes");
    float straggling = drift->map->globe ? 0.95f : 0.75f;
    lobes[0] = (Lobe){ZENITH, 0.4f * radius_m};
    for (int32_t i = 1; i < LOBES; i++) {
        uint64_t own = hash_index(seed, i);
        float best_room_m = -FLT_MAX, size_m = radius_m * random_between(own, 100, 0.16f, 0.38f);
        for (int32_t candidate = 0; candidate < 3; candidate++) {
            const Lobe *parent = &lobes[hash_index(own, 200 + candidate) % (uint64_t)i];
            Vec3 heading = random_heading(parent->centre, own, candidate);
            Vec3 at = rotated(drift_step(drift, parent->centre, heading, straggling * (parent->radius_m + size_m)),
                              parent->centre);
            float room_m = 1.2f * radius_m - drift_apart_m(drift, at, ZENITH) - size_m;
            for (int32_t other = 0; other < i; other++) {
                room_m = min_f(room_m, drift_apart_m(drift, at, lobes[other].centre) - lobes[other].radius_m);
            }
            lobes[i] = room_m > best_room_m ? (Lobe){at, size_m} : lobes[i];
            best_room_m = max_f(room_m, best_room_m);
        }
    }
}

static float inland_m(const Drift *drift, const Supercontinent *whole, Vec3 bent) {
    float inside_m = -FAR_M;
    for (const Lobe *lobe = whole->lobes; lobe < whole->lobes + LOBES; lobe++) {
        inside_m = smooth_max(inside_m, lobe->radius_m - drift_apart_m(drift, bent, lobe->centre),
                              0.15f * drift->crust_radius_m);
    }
    return inside_m - whole->shore_m;
}

/* How far a place lies on one landmass's side of the cracks. */
static float within_cracks_m(const Drift *drift, const Supercontinent *whole, int32_t landmass, Vec3 bent) {
    float own_m = 0, rival_m = 8 * drift->sphere_m;
    for (int32_t i = 0; i < drift->landmasses; i++) {
        float away_m = drift_apart_m(drift, bent, whole->cores[i].centre) - whole->cores[i].radius_m;
        own_m = i == landmass ? away_m : own_m;
        rival_m = i == landmass ? rival_m : min_f(rival_m, away_m);
    }
    return (rival_m - own_m) / 2;
}

/* Points spread evenly over all that the supercontinent can cover. */
typedef struct Survey {
    Vec3 at[SURVEY_POINTS], bent[SURVEY_POINTS];
    float inland_m[SURVEY_POINTS], spacing_m;
} Survey;

static void survey_land(Job *job, const Drift *drift, float radius_m, Supercontinent *whole, Survey *survey) {
    const float golden_angle = 2.39996323f;
    float reach_m = min_f(1.9f * drift->crust_radius_m, 1.99f * drift->sphere_m), bearing = 0;
    for (int32_t i = 0; i < SURVEY_POINTS; i++) {
        float out_m = reach_m * sqrtf(((float)i + 0.5f) / SURVEY_POINTS);
        bearing += golden_angle - (bearing > 0 ? 2 * PI_F : 0);
        survey->bent[i] = survey->at[i] =
            plane_to_sphere((Vec3){out_m * cos_f(bearing), out_m * sin_f(bearing), 0}, drift->sphere_m);
    }
    survey->spacing_m = reach_m * sqrtf(PI_F / SURVEY_POINTS);
    Grid layout = grid_flat(SURVEY_SIDE, SURVEY_SIDE, 1);
    bend_places(job, drift, &layout, survey->bent);
    for (int32_t i = 0; i < SURVEY_POINTS; i++) {
        survey->inland_m[i] = inland_m(drift, whole, survey->bent[i]);
    }
    whole->shore_m = field_quantile(job, &layout, survey->inland_m, 1 - square_f(radius_m / reach_m));
}

/* The first core is given room for a continent as large as several others. */
static void choose_cores(const Drift *drift, const Survey *survey, Supercontinent *whole) {
    uint64_t seed = hash_text(drift->seed, "cores");
    float lead_m = drift->crust_radius_m * random_between(seed, -1, 0.2f, 0.45f);
    for (int32_t i = 0, draw = 0; i < drift->landmasses; i++) {
        float best_room_m = -FLT_MAX;
        for (int32_t found = 0; found < CANDIDATES && draw < 64 * CANDIDATES * (i + 1); draw++) {
            int32_t point = (int32_t)(hash_index(seed, draw) % SURVEY_POINTS);
            if (survey->inland_m[point] > whole->shore_m) {
                float room_m = FAR_M;
                for (const Lobe *core = whole->cores; core < whole->cores + i; core++) {
                    room_m = min_f(room_m, drift_apart_m(drift, survey->bent[point], core->centre) - core->radius_m);
                }
                whole->cores[i].centre = room_m > best_room_m ? survey->bent[point] : whole->cores[i].centre;
                best_room_m = max_f(room_m, best_room_m);
                found++;
            }
        }
        whole->cores[i].radius_m = i ? 0 : lead_m;
    }
}

/* The ancestral place of each cell of a block's sheet, bent. In scratch memory. */
static Vec3 *bent_sheet(Job *job, const Drift *drift, const Block *block) {
    Vec3 *bent = SCRATCH(job, Vec3, grid_cells(&block->sheet));
    for (int32_t i = 0; job_ok(job) && i < grid_cells(&block->sheet); i++) {
        bent[i] = rotated(block->path[0], block_own_place(drift, block, i));
    }
    bend_places(job, drift, &block->sheet, bent);
    return bent;
}

typedef struct Suture {
    float across_m, youth, craton_age_my;
} Suture;

/* Cratons are the cells of a jittered lattice in space, so an old belt runs on from one shore of an ocean to the other.
 */
static Suture nearest_suture(const Drift *drift, Vec3 bent, uint32_t seed) {
    float width_m = min_f(CRATON_M, 1.1f * drift->crust_radius_m), near[2] = {FLT_MAX, FLT_MAX};
    Vec3 at = vec_scale(bent, drift->sphere_m / width_m);
    int32_t col = floor_i(at.x - 0.5f), row = floor_i(at.y - 0.5f), layer = floor_i(at.z - 0.5f);
    uint32_t craton[2] = {0, 0};
    for (int32_t corner = 0; corner < 8; corner++) {
        int32_t x = col + (corner & 1), y = row + (corner >> 1 & 1), z = layer + (corner >> 2);
        uint32_t own = hash_cell(seed + (uint32_t)z * 0x68e31da5u, x, y);
        Vec3 jitter = {unit_of(own), unit_of(own << 10), unit_of(own << 20)};
        Vec3 core = vec_add((Vec3){(float)x + 0.15f, (float)y + 0.15f, (float)z + 0.15f}, vec_scale(jitter, 0.7f));
        float away = vec_length(vec_sub(at, core));
        int32_t rank = away >= near[0];
        if (away < near[1]) {
            near[1] = rank ? near[1] : near[0];
            craton[1] = rank ? craton[1] : craton[0];
            near[rank] = away;
            craton[rank] = own;
        }
    }
    return (Suture){(near[1] - near[0]) * width_m / 2, unit_of(mix32(craton[0] ^ craton[1])),
                    lerp_f(1500, 3400, unit_of(mix32(craton[0])))};
}

/* The younger sutures still stand as hills. The oldest have been pulled open from the coast, into gulfs that narrow
 * inland. */
static void lay_cratons(Job *job, const Drift *drift, Block *block, const Vec3 *bent) {
    float *inside_m = block->fields[SHEET_INSIDE_M], *sunk_m = FIELD_ZEROED(job, &block->sheet);
    uint32_t seed = (uint32_t)hash_text(drift->seed, "cratons");
    float size = min_f(drift->crust_radius_m / (3000 * KM), 1),
          gulf_m = GULF_M * size * sqrtf(drift->params->coast_roughness);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(&block->sheet); i++) {
        if (inside_m[i] > -0.05f * drift->crust_radius_m || drift->params->land_fraction > 0.45f) {
            Suture suture = nearest_suture(drift, bent[i], seed);
            float belt = bell(suture.across_m / (SUTURE_M * sqrtf(size)));
            block->fields[SHEET_OLD_BELT][i] = belt * smoothstep(0.5f, 1, suture.youth);
            block->fields[SHEET_AGE_MY][i] =
                lerp_f(suture.craton_age_my, lerp_f(1400, SUTURE_AGE_MY, suture.youth), min_f(2 * belt, 1));
            float open_m = gulf_m * (1.6f - suture.youth / 0.3f) - 0.17f * max_f(inside_m[i], 0);
            sunk_m[i] = min_f(inside_m[i], suture.across_m - open_m * (open_m > 0 ? 1.0f : 5.0f)) - inside_m[i];
        }
    }
    field_blur(job, &block->sheet, block->fields[SHEET_OLD_BELT], 0.6f * (float)block->sheet.cell_m);
    field_blur(job, &block->sheet, sunk_m, 0.7f * (float)block->sheet.cell_m);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(&block->sheet); i++) {
        inside_m[i] += sunk_m[i];
    }
}

void block_lay_cratons(Job *job, const Drift *drift, Block *block) {
    ScratchMark mark = scratch_mark(job);
    lay_cratons(job, drift, block, bent_sheet(job, drift, block));
    scratch_release(job, mark);
}

static void cut_landmass(Job *job, Drift *drift, const Supercontinent *whole, const Survey *survey, int32_t landmass) {
    Vec3 sum = vec_scale(whole->cores[landmass].centre, 1e-3f);
    float reach_m = 0;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < SURVEY_POINTS; i++) {
            if (survey->inland_m[i] > whole->shore_m && within_cracks_m(drift, whole, landmass, survey->bent[i]) > 0) {
                sum = pass ? sum : vec_add(sum, survey->at[i]);
                reach_m = pass ? max_f(reach_m, drift_apart_m(drift, survey->at[i], vec_unit(sum))) : 0;
            }
        }
    }
    Block *block = block_add(job, drift, vec_unit(sum), reach_m + survey->spacing_m);
    ScratchMark mark = scratch_mark(job);
    const Vec3 *bent = bent_sheet(job, drift, block);
    float *tendency = FIELD(job, &block->sheet), blend_m = 0.06f * drift->crust_radius_m;
    for (int32_t i = 0; job_ok(job) && i < grid_cells(&block->sheet); i++) {
        float ashore_m = inland_m(drift, whole, bent[i]), within_m = within_cracks_m(drift, whole, landmass, bent[i]);
        tendency[i] = min_f(ashore_m, within_m);
        block->fields[SHEET_RIFTED][i] = smoothstep(-blend_m, blend_m, min_f(ashore_m - within_m, ashore_m + blend_m));
    }
    block_set_outline(job, drift, block, tendency);
    lay_cratons(job, drift, block, bent);
    scratch_release(job, mark);
}

/* In radii of all the crust. The first collides today, the second did long ago, and the rest are slivers. */
static float terrane_size(const Drift *drift, int32_t index) {
    float chance = random_unit(hash_text(drift->seed, "terranes"), index);
    if (!drift->map->globe) {
        bool collides = index == 0 && drift->tectonics == COLLISION;
        return collides ? lerp_f(0.5f, 0.65f, chance) : lerp_f(0.13f, 0.3f, chance);
    }
    return index == 0   ? lerp_f(0.22f, 0.33f, chance)
           : index == 1 ? lerp_f(0.14f, 0.26f, chance)
                        : lerp_f(0.05f, 0.11f, chance);
}

static void shape_terrane(Job *job, Drift *drift, int32_t index) {
    float radius_m = terrane_size(drift, index) * drift->crust_radius_m, stretch = index < 2 ? 1.2f : 1.55f;
    Block *block = block_add(job, drift, ZENITH, 1.3f * stretch * radius_m);
    ScratchMark mark = scratch_mark(job);
    const Grid *sheet = &block->sheet;
    Places places = places_of(job, sheet);
    places_warp(job, sheet, places, (Noise){block->seed, 1.3f * radius_m, 4, 0.55f}, 0.17f * radius_m);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(sheet); i++) {
        float taper = 1 + 0.3f * clamp_f(-places.y[i] / radius_m, -1, 2); /* it leads with its broad side, +y */
        places.x[i] = radius_m - hypot_f(places.x[i] * taper / stretch, places.y[i] * stretch / (index < 2 ? 1.2f : 1));
    }
    block_set_outline(job, drift, block, places.x);
    scratch_release(job, mark);
    block->path[0] = rotation_between(ZENITH, random_direction(block->seed, 0)); /* for cratons of its own */
    block_lay_cratons(job, drift, block);
}

void supercontinent_crack(Job *job, Drift *drift) {
    int32_t terranes = drift->map->globe ? MOST_TERRANES : 3;
    float own_share = 1;
    for (int32_t i = 0; i < terranes; i++) {
        own_share -= 0.8f * square_f(terrane_size(drift, i)); /* the rest of each is lost in its collision */
    }
    float radius_m = drift->crust_radius_m * sqrtf(own_share);
    Supercontinent whole = {0};
    Survey *survey = SCRATCH(job, Survey, 1);
    if (!job_ok(job)) {
        return;
    }
    drift->landmasses = drift->params->landmasses;
    grow_lobes(drift, radius_m, whole.lobes);
    survey_land(job, drift, radius_m, &whole, survey);
    choose_cores(drift, survey, &whole);
    for (int32_t i = 0; i < drift->landmasses; i++) {
        cut_landmass(job, drift, &whole, survey, i);
    }
    for (int32_t i = 0; i < terranes; i++) {
        shape_terrane(job, drift, i);
    }
}
