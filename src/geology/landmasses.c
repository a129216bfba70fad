/* Continental crust. It is laid out apart from the plates, as on Earth, where few coasts are plate borders. */
#include "geology/setting.h"

#include "base/field.h"
#include "base/parallel.h"

enum { CENTRE_CANDIDATES = 10 };

/* Many islands are the summits of one drowned ridge, which curves across a flat map. For a few it is wider than that.
 */
static void place_ridge(Setting *setting) {
    const GeologyParams *params = setting->params;
    uint64_t seed = hash_text(params->seed, "ridge");
    float length_m = (float)max_d(grid_width_m(&setting->grid), grid_height_m(&setting->grid));
    float radius_m = length_m * random_between(seed, 100, 0.3f, 0.75f);
    float sagitta_m = square_f(0.3f * length_m) / (2 * radius_m);
    setting->ridge =
        (Lobe){vec_scale(setting_random_heading(setting, ZENITH, seed, 0), radius_m - sagitta_m), radius_m};
    setting->ridge_half_width_m = length_m * (params->land_fraction + 1 / square_f((float)params->landmasses - 0.9f));
}

static float within_ridge_m(const Setting *setting, Vec3 at) {
    return setting->ridge_half_width_m -
           abs_f(vec_length(vec_sub(at, setting->ridge.centre)) - setting->ridge.radius_m);
}

static float edge_clearance_m(const Setting *setting, Vec3 at) {
    const Grid *grid = &setting->grid;
    if (grid->globe) {
        return 2.2f * ((float)grid_radius_m(grid) * 1.25f - abs_f(at.z));
    }
    float frame_m = min_f((float)grid_width_m(grid) / 2 - abs_f(at.x), (float)grid_height_m(grid) / 2 - abs_f(at.y));
    return min_f(frame_m, within_ridge_m(setting, at));
}

/* Of a few candidates, the one with most room (Mitchell 1991). */
static Vec3 roomiest_centre(const Setting *setting, uint64_t seed, int32_t placed) {
    Vec3 best = {0, 0, 0};
    float best_room_m = -FLT_MAX;
    for (int32_t candidate = 0; candidate < CENTRE_CANDIDATES; candidate++) {
        Vec3 at = setting_random_place(setting, seed, candidate, setting->params->landmasses > 1 ? 0.8f : 0.4f);
        float room_m = edge_clearance_m(setting, at) * 1.2f;
        for (int32_t other = 0; other < placed; other++) {
            const Lobe *core = &setting->lobes[other][0];
            room_m = min_f(room_m, vec_length(vec_sub(at, core->centre)) - 1.6f * core->radius_m);
        }
        best = room_m > best_room_m ? at : best;
        best_room_m = max_f(room_m, best_room_m);
    }
    return best;
}

/* Arms of lobes grow from a core; what lies between the arms becomes gulfs. */
static void grow_lobes(Setting *setting, int32_t landmass, uint64_t seed, float radius_m) {
    Lobe *lobes = setting->lobes[landmass];
    lobes[0] = (Lobe){roomiest_centre(setting, hash_text(seed, "centre"), landmass), 0.55f * radius_m};
    for (int32_t i = 1; i < LOBES_EACH; i++) {
        uint64_t own = hash_index(seed, i);
        float best_room_m = -FLT_MAX, size_m = radius_m * random_between(own, 100, 0.24f, 0.48f);
        for (int32_t candidate = 0; candidate < 3; candidate++) {
            const Lobe *parent = &lobes[hash_index(own, 200 + candidate) % (uint64_t)i];
            Vec3 heading = setting_random_heading(setting, parent->centre, own, candidate);
            Vec3 at = setting_step(setting, parent->centre, heading, 0.95f * (parent->radius_m + size_m));
            float room_m = edge_clearance_m(setting, at) - 0.6f * size_m;
            for (int32_t other = 0; other < i; other++) {
                room_m = min_f(room_m, vec_length(vec_sub(at, lobes[other].centre)) - lobes[other].radius_m);
            }
            if (room_m > best_room_m) {
                best_room_m = room_m;
                lobes[i] = (Lobe){at, size_m};
            }
        }
    }
}

void landmasses_place(Setting *setting) {
    const GeologyParams *params = setting->params;
    uint64_t seed = hash_text(params->seed, "landmasses");
    float shares[MOST_LANDMASSES], total = 0;
    for (int32_t i = 0; i < params->landmasses; i++) {
        shares[i] = random_between(seed, -1 - i, 0.75f, 1.25f) / (1 + 0.45f * (float)i);
        total += shares[i];
    }
    float land_m2 = max_f(params->land_fraction, 0.02f) * square_f(setting->span_m);
    float narrowest_m = (float)min_d(grid_width_m(&setting->grid), grid_height_m(&setting->grid));
    setting->landmass_radius_m = min_f(sqrtf(land_m2 / (float)params->landmasses / PI_F), 0.6f * narrowest_m);
    place_ridge(setting);
    for (int32_t i = 0; i < params->landmasses; i++) {
        grow_lobes(setting, i, hash_index(seed, i), sqrtf(land_m2 * shares[i] / total / PI_F));
    }
}

/* Falls slowly with distance, so that it still says which way land lies far out at sea. */
INLINE float lobe_pull(Lobe lobe, Vec3 at) {
    Vec3 away = vec_sub(at, lobe.centre);
    float reach = 1 + 0.5f * vec_dot(away, away) / square_f(lobe.radius_m);
    return 1 / (reach * reach * reach);
}

float landmasses_nearness(const Setting *setting, Vec3 at) {
    float pull = 0;
    for (int32_t landmass = 0; landmass < setting->params->landmasses; landmass++) {
        for (int32_t i = 0; i < LOBES_EACH; i++) {
            pull += lobe_pull(setting->lobes[landmass][i], at);
        }
    }
    return pull;
}

typedef struct CrustRows {
    const Setting *setting;
    const float *roughness, *height_m;
    float *pull, *rival;
} CrustRows;

INLINE void crust_row(const CrustRows *rows, int32_t row) {
    const Setting *setting = rows->setting;
    int32_t width = setting->grid.width, first = row * width;
    const float *x = setting->places.x + first, *y = setting->places.y + first, *z = rows->height_m + first;
    float *strongest = setting->crust + first, *pull = rows->pull + first, *rival = rows->rival + first;
    for (int32_t landmass = 0; landmass < setting->params->landmasses; landmass++) {
        memset(pull, 0, sizeof(float) * (size_t)width);
        for (int32_t i = 0; i < LOBES_EACH; i++) {
            Lobe lobe = setting->lobes[landmass][i];
            INDEPENDENT
            for (int32_t col = 0; col < width; col++) {
                pull[col] += lobe_pull(lobe, (Vec3){x[col], y[col], z[col]});
            }
        }
        INDEPENDENT
        for (int32_t col = 0; col < width; col++) {
            rival[col] = max_f(rival[col], min_f(strongest[col], pull[col]));
            strongest[col] = max_f(strongest[col], pull[col]);
        }
    }
    /* Where two landmasses pull alike, a strait keeps them apart. */
    float roughness = 0.135f * setting->params->coast_roughness;
    INDEPENDENT
    for (int32_t col = 0; col < width; col++) {
        float contested = rival[col] / (strongest[col] + 1e-12f),
              lead = sqrtf(strongest[col]) * (1 - 0.8f * square_f(contested));
        rival[col] = smoothstep(0.35f, 0.95f, contested);
        strongest[col] = min_f(lead, 0.8f + 0.2f * lead) + roughness * rows->roughness[first + col];
    }
}
VECTORISE(crust_row)

void landmasses_lay_crust(Job *job, Setting *setting) {
    const Grid *grid = &setting->grid;
    setting->crust = FIELD_ZEROED(job, grid);
    setting->strait = FIELD_ZEROED(job, grid);
    ScratchMark mark = scratch_mark(job);
    CrustRows rows = {.setting = setting};
    rows.roughness =
        noise_field(job, grid, setting_noise(setting, "crust", 0.7f * setting->landmass_radius_m, 5, 0.68f));
    rows.height_m = grid->globe ? setting->places.z : FIELD_ZEROED(job, grid);
    rows.pull = FIELD(job, grid);
    rows.rival = setting->strait;
    EACH_ROW(job, grid, crust_row, &rows);
    for (int32_t i = 0; job_ok(job) && !grid->globe && i < grid_cells(grid); i++) {
        setting->crust[i] -=
            smoothstep(0, -0.2f * setting->span_m, within_ridge_m(setting, places_at(setting->places, i)));
    }
    float shore = field_quantile(job, grid, setting->crust, 1 - setting->params->land_fraction);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        setting->crust[i] -= shore;
    }
    scratch_release(job, mark);
}
