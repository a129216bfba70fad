/* What each landmass's margins are today. Floor dives under those that lead, and under those where a terrane has come
 * in. Where the slab rolls back it draws the trench out to sea in a bow, which leaves an island arc with a basin behind
 * (Uyeda and Kanamori 1979). */
#include "geology/drift/drift.h"

#include "base/field.h"

enum { MOST_ARCS = 8, ARC_CANDIDATES = 40 };

#define ARC_RADIUS_M (1750 * KM)
#define ROLLBACK_M (850 * KM)

static float activity_bias(const Drift *drift) {
    static const float OF_TECTONICS[] = {
        [ANY_TECTONICS] = 0.5f, [ACTIVE_MARGIN] = 0.2f, [COLLISION] = -0.9f, [RIFT] = -2};
    return OF_TECTONICS[drift->tectonics] + clamp_f(drift->params->mountains - EARTH_UPLAND, -0.3f, 0.5f);
}

/* Also leaves in `east` and `south` the heading out to sea. */
static void find_active_margins(Job *job, const Drift *drift, int32_t index, float *east, float *south) {
    const Block *block = &drift->blocks[index];
    const Grid *sheet = &block->sheet;
    float *active = block->fields[SHEET_ACTIVE], *rifted = block->fields[SHEET_RIFTED];
    field_copy(job, sheet, block->fields[SHEET_SMOOTH_M], active);
    field_blur(job, sheet, active, 0.25f * block->radius_m);
    field_gradient(job, sheet, active, east, south);
    const float *chance =
        noise_field(job, sheet, (Noise){hash_text(block->seed, "slabs"), 1.5f * block->radius_m, 2, 0.4f});
    Vec3 course = vec_unit(vec_cross(rotated(rotation_inverse(block_today(block)), block->spin), ZENITH));
    Lobe docks[MOST_TERRANES];
    int32_t dock_count = 0;
    for (const Block *other = drift->blocks + drift->landmasses; other < drift->blocks + drift->block_count; other++) {
        if (other->host == index && other->shortening_m > 0 && other->docked_my < 30) {
            Vec3 place = block_sheet_place(drift, block, DRIFT_STEPS, other->centre);
            docks[dock_count++] = (Lobe){place, 2 * other->radius_m};
        }
    }
    float bias = activity_bias(drift);
    for (int32_t row = 0, i = 0; job_ok(job) && row < sheet->height; row++) {
        for (int32_t col = 0; col < sheet->width; col++, i++) {
            Vec3 out = vec_unit((Vec3){-east[i], -south[i], 0}), place = grid_place(sheet, (float)col, (float)row);
            float leading = vec_dot(out, course) + 0.3f * chance[i] + bias;
            for (const Lobe *dock = docks; dock < docks + dock_count; dock++) {
                leading += 2 * bell(vec_length(vec_sub(place, dock->centre)) / dock->radius_m);
            }
            /* No slab is left to dive in a gulf or a trapped sea. */
            float enclosed =
                smoothstep(0.1f, 0.22f, (active[i] - block->fields[SHEET_SMOOTH_M][i]) / block->radius_m + 0.06f);
            active[i] = smoothstep(0.05f, 0.55f, leading) * (1 - rifted[i]) * (1 - enclosed);
            east[i] = out.x;
            south[i] = out.y;
        }
    }
    field_blur(job, sheet, active, 0.08f * block->radius_m);
}

static bool is_open_ocean(const Drift *drift, const Block *block, Vec3 place, float clear_m) {
    Vec3 at = rotated(block_today(block), plane_to_sphere(place, drift->sphere_m));
    bool is_open = true;
    for (const Block *other = drift->blocks; other < drift->blocks + drift->block_count; other++) {
        is_open =
            is_open && sheet_value(other, SHEET_SMOOTH_M, block_sheet_place(drift, other, DRIFT_STEPS, at)) < -clear_m;
    }
    return is_open;
}

/* The slab rolls back on one side of a landmass, and leaves the other to a cordillera. */
static int32_t place_arcs(const Drift *drift, const Block *block, const float *east, const float *south, Lobe *arcs) {
    float size = square_f(drift->size);
    Vec3 side = random_heading(ZENITH, block->seed, 30);
    int32_t count = 0;
    for (int32_t i = 0; i < ARC_CANDIDATES && count < MOST_ARCS && block->rim_points; i++) {
        uint64_t own = hash_index(block->seed, 200 + i);
        Vec3 place = sphere_to_plane(block->rim[hash_index(own, 0) % (uint64_t)block->rim_points], drift->sphere_m);
        float col, row, radius_m = size * ARC_RADIUS_M * random_between(own, 1, 0.65f, 1.35f);
        float rollback_m = min_f(size * ROLLBACK_M * random_between(own, 2, 0.6f, 1.5f), 0.7f * radius_m);
        grid_locate(&block->sheet, place, &col, &row);
        int32_t cell = grid_index(&block->sheet, round_i(col), round_i(row));
        Vec3 out = {east[cell], south[cell], 0};
        Lobe arc = {vec_add(place, vec_scale(out, rollback_m - radius_m)), radius_m};
        bool fits = block->fields[SHEET_ACTIVE][cell] > 0.7f && vec_dot(out, side) > 0.1f &&
                    is_open_ocean(drift, block, vec_add(place, vec_scale(out, rollback_m)), 0.5f * rollback_m);
        for (const Lobe *other = arcs; other < arcs + count; other++) {
            fits = fits && vec_length(vec_sub(arc.centre, other->centre)) > 0.5f * (radius_m + other->radius_m);
        }
        if (fits) {
            arcs[count++] = arc;
        }
    }
    return count;
}

static void draw_trench(Job *job, const Drift *drift, Block *block, const float *east, const float *south) {
    const Grid *sheet = &block->sheet;
    Lobe arcs[MOST_ARCS];
    int32_t count = job_ok(job) && !drift->params->land.values ? place_arcs(drift, block, east, south, arcs) : 0;
    for (int32_t row = 0, i = 0; job_ok(job) && row < sheet->height; row++) {
        for (int32_t col = 0; col < sheet->width; col++, i++) {
            Vec3 place = grid_place(sheet, (float)col, (float)row);
            float behind_m = block->fields[SHEET_SMOOTH_M][i] + FOREARC_M;
            for (const Lobe *arc = arcs; arc < arcs + count; arc++) {
                behind_m = smooth_max(behind_m, arc->radius_m - vec_length(vec_sub(place, arc->centre)), FOREARC_M);
            }
            block->fields[SHEET_BEHIND_M][i] = behind_m;
        }
    }
}

/* The next landmass to part begins as a dome with a rift valley along it. */
static void start_rift(Job *job, const Drift *drift, Block *block, int32_t index) {
    bool is_wanted = drift->tectonics == RIFT
                         ? index == 0
                         : drift->map->globe && (index == 1 || random_unit(block->seed, 40) < 0.25f);
    if (!is_wanted) {
        return;
    }
    const Grid *sheet = &block->sheet;
    Places places = places_of(job, sheet);
    places_warp(job, sheet, places, (Noise){hash_text(block->seed, "rift"), 0.5f * block->radius_m, 3, 0.45f},
                0.06f * block->radius_m);
    Vec3 across = random_heading(ZENITH, block->seed, 21), along = vec_cross(ZENITH, across);
    Vec3 middle = vec_scale(vec_add(across, along), block->radius_m * random_between(block->seed, 44, 0.1f, 0.4f));
    float half_length_m = min_f(1.2f * block->radius_m, 2200 * KM);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(sheet); i++) {
        Vec3 away = vec_sub(places_at(places, i), middle);
        block->fields[SHEET_RIFT_ACROSS_M][i] = vec_dot(away, across);
        block->fields[SHEET_RIFT][i] =
            smoothstep(1.2f, 0.5f, abs_f(vec_dot(away, along)) / half_length_m) * (1 - block->fields[SHEET_ACTIVE][i]);
    }
}

void margins_classify(Job *job, Drift *drift) {
    for (int32_t i = 0; job_ok(job) && i < drift->block_count; i++) {
        Block *block = &drift->blocks[i];
        ScratchMark mark = scratch_mark(job);
        if (i < drift->landmasses) {
            float *east = FIELD(job, &block->sheet), *south = FIELD(job, &block->sheet);
            find_active_margins(job, drift, i, east, south);
            draw_trench(job, drift, block, east, south);
            start_rift(job, drift, block, i);
        } else {
            field_copy(job, &block->sheet, block->fields[SHEET_SMOOTH_M], block->fields[SHEET_BEHIND_M]);
        }
        scratch_release(job, mark);
        block_pack(job, block);
    }
}
