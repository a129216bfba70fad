/* Volcanoes on drifting plates. A hotspot stays put while its plate slides over it, and leaves a chain that ages and
 * sinks (Wilson 1963). The other volcanoes stand on arcs and rifts. */
#include "geology/drift/drift.h"

#include "base/field.h"

enum { CHAIN_SEAMOUNTS = 22, CONE_CANDIDATES = 600 };

#define SEAMOUNT_SPACING 2.3f /* in radii */

/* The `link`th from the hotspot. The chain bends where its plate once changed course. */
static Volcano chain_volcano(const Drift *drift, int32_t chain, int32_t link) {
    const GeologyParams *params = drift->params;
    uint64_t seed = hash_index(hash_text(drift->seed, "hotspots"), chain), own = hash_index(seed, 10 + link);
    float within_m = drift->map->globe ? FAR_M : 0.4f * drift->scale * grid_span_m(drift->map), col, row;
    Vec3 at = drift_random_place(drift, seed, 0, within_m);
    grid_locate(&drift->plate_grid, drift_to_map(drift, at), &col, &row);
    Vec3 spin = drift->plates[drift->floor_plate[grid_index(&drift->plate_grid, round_i(col), round_i(row))]].spin;
    Vec3 heading = vec_unit(vec_cross(spin, at));
    float radius_m = params->volcano_size * params->range_width_m, age = (float)link;
    float out_m = drift->scale * radius_m * SEAMOUNT_SPACING * (age + random_between(own, 11, -0.3f, 0.3f));
    float turned = random_between(seed, 5, -0.9f, 0.9f) * max_f(1 - 0.55f * CHAIN_SEAMOUNTS / max_f(age, 1), 0);
    turned += random_between(own, 12, -0.3f, 0.3f) / max_f(age, 1);
    heading = rotated(rotation_about(vec_scale(at, turned)), heading);
    VolcanoKind kind = link == 0 && random_unit(own, 10) < 0.5f ? CALDERA : SHIELD;
    return (Volcano){drift_to_map(drift, rotated(drift_step(drift, at, heading, out_m), at)),
                     kind,
                     radius_m * random_between(own, 13, 0.75f, 1.15f),
                     0.55f / (1 + 0.75f * age),
                     1 / (1 + 1.2f * age),
                     own};
}

static Volcano cone_volcano(const Setting *setting, const Geology *geology, uint64_t seed) {
    Volcano cone = volcano_cone(setting->params, seed);
    const Grid *grid = &setting->grid;
    float best = -FLT_MAX;
    cone.height *= 0.6f; /* it stands on a belt that is high already */
    for (int32_t candidate = 0; candidate < CONE_CANDIDATES; candidate++) {
        Vec3 at = setting_random_place(setting, seed, candidate, 0.85f);
        float col, row;
        grid_locate(grid, at, &col, &row);
        float score = field_sample(grid, setting->arc, col, row) + 0.8f * field_sample(grid, setting->rift, col, row) +
                      0.1f * field_sample(grid, setting->old_range, col, row) +
                      0.3f * (float)(field_sample(grid, geology->raised_m, col, row) > 0);
        for (int32_t other = 0; score > best && other < geology->volcano_count; other++) {
            score -= bell(vec_length(vec_sub(at, geology->volcanoes[other].at)) / (4 * cone.radius_m));
        }
        cone.at = score > best ? at : cone.at;
        best = max_f(score, best);
    }
    return cone;
}

void hotspots_place(const Drift *drift, const Setting *setting, Geology *geology) {
    for (int32_t i = 0; i < drift->params->volcanoes; i++) {
        int32_t link = i % VOLCANOES_PER_HOTSPOT;
        geology->volcanoes[i] = link < CHAIN_LENGTH
                                    ? chain_volcano(drift, i / VOLCANOES_PER_HOTSPOT, link)
                                    : cone_volcano(setting, geology, hash_index(hash_text(drift->seed, "arcs"), i));
        geology->volcano_count++;
    }
}

/* On the sea floor it first builds up to the surface, from which it sinks by `sunk_m` as it ages. */
static void build_volcano(const Drift *drift, const Volcano *volcano, float sunk_m, const Grid *grid, float *raised_m,
                          float *lava) {
    float centre_col, centre_row, radius_m = max_f(volcano->radius_m, 0.8f * (float)grid->row_m);
    grid_locate(grid, volcano->at, &centre_col, &centre_row);
    float rise_m = volcano->height * drift->params->relief_m * square_f(volcano->radius_m / radius_m);
    int32_t rows = round_i(min_f(2 * radius_m / (float)grid->row_m, (float)grid->height)) + 1;
    for (int32_t row = max_i(round_i(centre_row) - rows, 0); row <= min_i(round_i(centre_row) + rows, grid->height - 1);
         row++) {
        int32_t cols = round_i(min_f(2 * radius_m / grid_east_m(grid, row), 0.5f * (float)grid->width - 2)) + 1;
        for (int32_t col = round_i(centre_col) - cols; col <= round_i(centre_col) + cols; col++) {
            if (!grid->globe && col != grid_col(grid, col)) {
                continue;
            }
            Vec3 away = vec_scale(vec_sub(grid_place(grid, (float)col, (float)row), volcano->at), 1 / radius_m);
            float radii =
                vec_length(away) * (1 + 0.2f * noise_3d((uint32_t)volcano->seed, away.x, away.y, away.z) +
                                    0.1f * noise_3d((uint32_t)volcano->seed + 1, 3 * away.x, 3 * away.y, 3 * away.z));
            float room = drift->frame_m > 0 ? smoothstep(0.05f, 0.2f, frame_room(grid, col, row)) : 1;
            int32_t i = grid_index(grid, col, row);
            raised_m[i] += room * (max_f(-sunk_m - raised_m[i], 0) * smoothstep(1.9f, 0.5f, radii) +
                                   rise_m * square_f(max_f(1 - radii, 0)));
            if (lava) {
                lava[i] = max_f(lava[i], smoothstep(1.6f, 0.9f, radii));
            }
        }
    }
}

void hotspots_raise(const Drift *drift, const Geology *geology, const Grid *grid, float *raised_m, float *lava) {
    for (int32_t i = 0; i < geology->volcano_count; i++) {
        build_volcano(drift, &geology->volcanoes[i], 0, grid, raised_m, lava);
        for (int32_t link = CHAIN_LENGTH; i % VOLCANOES_PER_HOTSPOT == CHAIN_LENGTH - 1 && link < CHAIN_SEAMOUNTS;
             link++) {
            Volcano seamount = chain_volcano(drift, i / VOLCANOES_PER_HOTSPOT, link);
            float sunk = 0.11f * sqrtf((float)(link - CHAIN_LENGTH)) * random_between(seamount.seed, 14, 0.2f, 1.5f);
            build_volcano(drift, &seamount, sunk * drift->params->sea_depth_m, grid, raised_m, lava);
        }
    }
}
