/* Volcanoes: shields in chains over hotspots, and cones along arcs and rifts. Their bulk goes to the rivers to be
 * dissected; only their summits are added afterwards. */
#include "geology/setting.h"

#include "base/field.h"
#include "base/parallel.h"

enum { ARC_CANDIDATES = 24, CINDER_CONES = 7 };

/* The plate carries each shield off the hotspot, so the chain is older, lower and more worn along its way. */
static Volcano hotspot_shield(const Setting *setting, int32_t chain, int32_t link) {
    const GeologyParams *params = setting->params;
    uint64_t seed = hash_index(hash_text(params->seed, "hotspots"), chain);
    float radius_m = params->volcano_size * params->range_width_m;
    Vec3 at =
        chain == 0 && !setting->grid.globe ? setting->lobes[0][0].centre : setting_random_place(setting, seed, 0, 0.8f);
    Vec3 drift = vec_unit(plates_velocity(setting, plates_nearest_border(setting, at).plate, at));
    uint64_t own = hash_index(seed, 10 + link);
    at = setting_step(setting, at, drift, radius_m * (1.05f * (float)link - 0.45f) * (setting->grid.globe ? 2.5f : 1));
    at = setting_step(setting, at, setting_random_heading(setting, at, own, 0), link ? 0.25f * radius_m : 0);
    float age = (float)link;
    VolcanoKind kind = link == 0 && random_unit(own, 10) < 0.5f ? CALDERA : SHIELD;
    return (Volcano){at, kind, radius_m / (1 + 0.45f * age), 1 / (1 + 0.75f * age), 1 / (1 + 1.2f * age), own};
}

Volcano volcano_cone(const GeologyParams *params, uint64_t seed) {
    Volcano cone = {.kind = random_unit(seed, -1) < 0.25f ? CALDERA : CONE, .seed = seed};
    cone.radius_m = params->volcano_size * params->range_width_m * random_between(seed, -2, 0.35f, 0.55f);
    cone.height = random_between(seed, -3, 0.35f, 0.6f);
    cone.youth = random_between(seed, -4, 0.5f, 1);
    return cone;
}

static Volcano arc_cone(const Setting *setting, const Geology *geology, uint64_t seed) {
    const GeologyParams *params = setting->params;
    Volcano cone = volcano_cone(params, seed);
    float best = -FLT_MAX;
    for (int32_t candidate = 0; candidate < ARC_CANDIDATES; candidate++) {
        Vec3 at = setting_random_place(setting, seed, candidate, 0.75f);
        Border border = plates_nearest_border(setting, at);
        bool rides = setting->plates[border.plate].density < setting->plates[border.other].density;
        float inland_m = border.closing < 0 ? 0 : (rides ? 0.5f : -0.5f) * params->range_width_m;
        at = setting_step(setting, at, border.toward, border.other == border.plate ? 0 : border.distance_m - inland_m);
        float score = max_f(border.closing, -0.5f * border.closing) + min_f(landmasses_nearness(setting, at), 0.3f);
        for (int32_t other = 0; other < geology->volcano_count; other++) {
            const Volcano *near = &geology->volcanoes[other];
            score -= 3 * bell(vec_length(vec_sub(at, near->at)) / (cone.radius_m + near->radius_m));
        }
        cone.at = score > best ? at : cone.at;
        best = max_f(score, best);
    }
    return cone;
}

typedef struct Edifices {
    Setting *setting;
    const Geology *geology;
} Edifices;

/* Dykes stretch a volcano along rift zones, and one flank has slid away. */
static void add_edifice(Setting *setting, const Volcano *volcano, int32_t row) {
    Vec3 rift = setting_random_heading(setting, volcano->at, volcano->seed, 20);
    Vec3 scar = setting_random_heading(setting, volcano->at, volcano->seed, 21);
    float reach_m2 = square_f(1.8f * volcano->radius_m);
    for (int32_t cell = row * setting->grid.width, end = cell + setting->grid.width; cell < end; cell++) {
        Vec3 away = vec_sub(places_at(setting->places, cell), volcano->at);
        if (vec_dot(away, away) >= reach_m2) {
            continue;
        }
        Vec3 heading = vec_unit(away);
        float along = vec_dot(heading, rift);
        float radii = vec_length(away) / volcano->radius_m / (0.8f + 0.6f * square_f(along * along) + 0.15f * along);
        float outer = max_f(1 - radii / 1.15f, 0);
        float shape = volcano->kind == CONE ? outer * outer : outer * (outer * (1.9f - outer) + 0.1f);
        float slid = smoothstep(0.72f, 0.9f, vec_dot(heading, scar)) * smoothstep(0.1f, 0.25f, radii);
        setting->edifice[cell] = max_f(setting->edifice[cell], volcano->height * shape * (1 - 0.55f * slid));
        setting->lava[cell] = max_f(setting->lava[cell], smoothstep(0, 0.3f, outer));
        setting->fresh[cell] =
            max_f(setting->fresh[cell], volcano->youth * smoothstep(0, 0.3f, outer) * (1 - 0.6f * slid));
    }
}

static void edifices_row(const void *arguments, int32_t row) {
    const Edifices *edifices = arguments;
    const Grid *grid = &edifices->setting->grid;
    Vec3 middle = grid_place(grid, 0, (float)row);
    for (int32_t i = 0; i < edifices->geology->volcano_count; i++) {
        const Volcano *volcano = &edifices->geology->volcanoes[i];
        float rows_away_m = abs_f(grid->globe ? middle.z - volcano->at.z : middle.y - volcano->at.y);
        if (rows_away_m < 2 * volcano->radius_m + edifices->setting->landmass_radius_m) {
            add_edifice(edifices->setting, volcano, row);
        }
    }
}

/* From the plain layout to the place on the map that the warp carries there. */
static Vec3 unwarped(const Setting *setting, Vec3 target) {
    Vec3 at = target;
    for (int32_t turn = 0; turn < 24; turn++) {
        float col, row;
        grid_locate(&setting->grid, at, &col, &row);
        Vec3 warped = {field_sample(&setting->grid, setting->places.x, col, row),
                       field_sample(&setting->grid, setting->places.y, col, row),
                       setting->places.z ? field_sample(&setting->grid, setting->places.z, col, row) : 0};
        at = setting_step(setting, at, vec_sub(target, warped), 0.4f);
    }
    return at;
}

void volcanoes_raise(Job *job, Setting *setting, Geology *geology) {
    for (int32_t i = 0; i < setting->params->volcanoes; i++) {
        int32_t link = i % VOLCANOES_PER_HOTSPOT;
        geology->volcanoes[i] =
            link < CHAIN_LENGTH ? hotspot_shield(setting, i / VOLCANOES_PER_HOTSPOT, link)
                                : arc_cone(setting, geology, hash_index(hash_text(setting->params->seed, "arcs"), i));
        geology->volcano_count++;
    }
    setting->edifice = FIELD_ZEROED(job, &setting->grid);
    setting->lava = FIELD_ZEROED(job, &setting->grid);
    setting->fresh = FIELD_ZEROED(job, &setting->grid);
    parallel_each(job, setting->grid.height, 4 * setting->grid.width, edifices_row, &(Edifices){setting, geology});
    for (int32_t i = 0; job_ok(job) && i < geology->volcano_count; i++) {
        geology->volcanoes[i].at = unwarped(setting, geology->volcanoes[i].at);
    }
}

typedef struct Vent {
    Vec3 at;
    float radius_m, cone_m, pit_m; /* a cone this high, with a pit this deep in it */
    float pit_share;
    uint32_t seed;
} Vent;

static void add_vent(const Grid *grid, const Vent *vent, float *elevation_m) {
    float centre_col, centre_row;
    grid_locate(grid, vent->at, &centre_col, &centre_row);
    float ground_m = field_sample(grid, elevation_m, centre_col, centre_row);
    int32_t rows = round_i(min_f(1.4f * vent->radius_m / (float)grid->row_m, (float)grid->height)) + 1;
    for (int32_t row = max_i(round_i(centre_row) - rows, 0);
         ground_m > 0 && row <= min_i(round_i(centre_row) + rows, grid->height - 1); row++) {
        int32_t cols =
            round_i(min_f(1.4f * vent->radius_m / grid_east_m(grid, row), 0.5f * (float)grid->width - 2)) + 1;
        for (int32_t col = round_i(centre_col) - cols; col <= round_i(centre_col) + cols; col++) {
            if (!grid->globe && col != grid_col(grid, col)) {
                continue;
            }
            Vec3 away = vec_scale(vec_sub(grid_place(grid, (float)col, (float)row), vent->at), 1 / vent->radius_m);
            float radii = vec_length(away) * (1 + 0.08f * noise_3d(vent->seed, 2 * away.x, 2 * away.y, 2 * away.z));
            float *here_m = &elevation_m[grid_index(grid, col, row)], outer = max_f(1 - radii, 0);
            float rim_m = vent->cone_m * outer * sqrtf(outer);
            float floor_m = max_f(ground_m + vent->cone_m * 0.6f - vent->pit_m, 0.3f * ground_m);
            float inside = smoothstep(vent->pit_share, 0.6f * vent->pit_share, radii);
            *here_m = lerp_f(*here_m + rim_m, min_f(floor_m + 0.05f * vent->pit_m * radii, *here_m + rim_m), inside);
        }
    }
}

void volcano_add_summits(Job *job, const Grid *grid, const Geology *geology, float relief_m, float *elevation_m) {
    for (int32_t i = 0; job_ok(job) && i < geology->volcano_count; i++) {
        const Volcano *volcano = &geology->volcanoes[i];
        float height_m = volcano->height * relief_m, radius_m = volcano->radius_m;
        for (int32_t cone = 0; volcano->youth > 0.4f && cone < CINDER_CONES; cone++) {
            uint64_t own = hash_index(volcano->seed, 40 + cone);
            Vec3 up = grid->globe ? vec_unit(volcano->at) : (Vec3){0, 0, 1};
            Vec3 rift = vec_unit(vec_cross(up, random_direction(volcano->seed, 20)));
            Vec3 offset = vec_add(vec_scale(rift, random_between(own, 10, -0.95f, 0.95f)),
                                  vec_scale(vec_cross(up, random_direction(own, 0)), 0.25f));
            float size = random_between(own, 11, 0.03f, 0.06f), cone_m = min_f(0.4f * size * radius_m, 0.1f * height_m);
            Vent vent = {vec_add(volcano->at, vec_scale(offset, radius_m)),
                         size * radius_m,
                         cone_m,
                         0.3f * cone_m,
                         0.33f,
                         (uint32_t)own};
            add_vent(grid, &vent, elevation_m);
        }
        Vent summit = {volcano->at, 0.2f * radius_m, 0.1f * height_m, 0.08f * height_m, 0.33f, (uint32_t)volcano->seed};
        if (volcano->kind == CALDERA) {
            summit = (Vent){volcano->at, 0.3f * radius_m, 0.1f * height_m, 0.33f * height_m, 0.6f, summit.seed};
        }
        if (volcano->youth > 0.4f) {
            add_vent(grid, &summit, elevation_m);
        }
    }
}
