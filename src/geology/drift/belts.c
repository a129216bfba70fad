/* Where the crust is at work today: trenches, arcs and cordilleras, collisions, and rifts. */
#include "geology/drift/surface.h"

#define PLATEAU_M 4600.0f /* over its foreland: all that hot, doubled crust can bear */
#define TRENCH_M 2400.0f  /* under the floor round it */
#define BELT_HALF_LIFE_MY 45.0f

typedef struct Belt {
    const Run *run;
    const Under *under, *struck; /* the second, by a terrane */
    Lanes across_m, folds, great_folds;
} Belt;

INLINE void open_rift(const Belt *belt, int32_t unused) {
    (void)unused;
    const Run *run = belt->run;
    Columns *columns = run->columns;
    float dome_m = min_f(480 * KM, 0.35f * belt->under->block->radius_m);
    EACH_LANE (i) {
        float strength = belt->under->of[SHEET_RIFT][i] * smoothstep(-100 * KM, 150 * KM, columns->inside_m[i]);
        float across_m = belt->under->of[SHEET_RIFT_ACROSS_M][i];
        float shoulders = strength * band(run, across_m, 130 * KM) * (1 + 0.25f * run->grain.rough[i]);
        float dome = strength * bell(across_m / dome_m) * exp_f(0.25f * run->grain.vigour[i]);
        float graben = strength * smoothstep(0.25f, 0.7f, band(run, across_m, 38 * KM));
        add_range(run, i, 1000 * dome + 1250 * shoulders, 1700 * shoulders, NEVER_FOLDED_MY);
        columns->sag_m[i] += graben * (1750 + 480 * run->grain.coast[i]);
        columns->rift[i] = max_f(columns->rift[i], strength * band(run, across_m, 70 * KM));
        columns->convergence[i] -= shoulders;
    }
}
VECTORISE(open_rift)

/* A trench, and some 200 km behind it an arc, which on thin crust is a chain of islands. */
INLINE void subduct(const Belt *belt, int32_t unused) {
    (void)unused;
    const Run *run = belt->run;
    const Grain *grain = &run->grain;
    Columns *columns = run->columns;
    EACH_LANE (i) {
        float behind_m = belt->under->of[SHEET_BEHIND_M][i], active = belt->under->of[SHEET_ACTIVE][i];
        float diving =
            active * smoothstep(-100 * KM, -450 * KM, run->terrane_m[i]) * smoothstep(0, -3500, columns->base_m[i]);
        float bent_m = 250 * bell((behind_m + 170 * KM) / (110 * KM)) - TRENCH_M * band(run, behind_m, 52 * KM);
        float base_m = columns->base_m[i] + diving * bent_m;
        columns->convergence[i] +=
            active * bell((behind_m - 200 * KM) / (380 * KM)) * smoothstep(-MARGIN_REACH_M, -400 * KM, behind_m);

        float mature = smoothstep(-0.7f, 0.9f, grain->girth[i]),
              off_arc_m = behind_m - lerp_f(170 * KM, 230 * KM, mature);
        float pile = smoothstep(0.1f, 0.8f, active * band(run, off_arc_m, lerp_f(70 * KM, 150 * KM, mature)));
        float crest_m = lerp_f(-850, 0, mature) + 380 * grain->coast[i] + 430 * grain->rough[i];
        float arc = active * band(run, off_arc_m, 60 * KM), peaks_m = arc * max_f(450 + crest_m + 350 * mature, 0);
        columns->base_m[i] = max_f(base_m, lerp_f(base_m, min_f(crest_m, 150), pile));
        columns->arc[i] = max_f(columns->arc[i], arc);
        add_range(run, i, peaks_m, min_f(1.4f * peaks_m, 1800), 0);
    }
}
VECTORISE(subduct)

/* A range along the arc and another along the thrust front, with a high plain between them where they lie far apart.
 * Where the slab runs flat under the continent, it breaks a wide upland behind them into basins and ranges. */
INLINE void raise_cordillera(const Belt *belt, int32_t unused) {
    (void)unused;
    const Run *run = belt->run;
    const Under *under = belt->under;
    Columns *columns = run->columns;
    float widest_slab_m = min_f(950 * KM, 0.3f * under->block->radius_m) * min_f(run->zone.breadth, 1.2f);
    float ramp_m = min_f(2200 * KM, 1.2f * under->block->radius_m);
    EACH_LANE (i) {
        float girth = run->grain.girth[i], coast = run->grain.coast[i], rough = run->grain.rough[i];
        float behind_m = under->of[SHEET_BEHIND_M][i], rollback_m = behind_m - FOREARC_M - under->of[SHEET_SMOOTH_M][i];
        float strength = square_f(under->of[SHEET_ACTIVE][i]) * smoothstep(220 * KM, 20 * KM, rollback_m);
        float breadth = run->zone.breadth * exp_f(0.33f * girth + 0.15f * run->grain.massif[i]);
        float back_m = 130 * KM + 230 * KM * min_f(breadth, 2.6f), beyond_m = behind_m - back_m;
        float height_m =
            strength * min_f(2450 * exp_f(0.27f * run->grain.vigour[i] + 0.2f * girth + 0.1f * coast), 4100);
        float front = smoothstep(90 * KM, 230 * KM, behind_m), within = front * smoothstep(80 * KM, -90 * KM, beyond_m);
        float altiplano = smoothstep(250 * KM, 330 * KM, behind_m) * smoothstep(-80 * KM, -180 * KM, beyond_m);
        float rugged = 1 - 0.7f * altiplano,
              shape = 1 - 0.12f * altiplano + rugged * (0.19f * belt->folds[i] + 0.14f * rough);
        add_range(run, i, height_m * within * shape, min_f(0.8f * height_m, 2100) * sqrtf(within) * rugged, 0);

        float flat_slab_m = widest_slab_m * smoothstep(0.4f, -0.9f, girth);
        float broken = strength * front * smoothstep(flat_slab_m + 200 * KM, 0.6f * flat_slab_m - 50 * KM, beyond_m);
        float ranges = smoothstep(-0.3f, 1.6f, 0.8f * belt->folds[i] + 0.45f * rough + 0.3f * coast);
        add_range(run, i, broken * (300 + 1500 * ranges), broken * (350 + 1000 * ranges), 30);
        columns->belt[i] = max_f(columns->belt[i], max_f(within * strength, 0.6f * broken));

        /* Its waste builds a ramp that tilts the continent, and sends great rivers to the far coast. */
        columns->apron_m[i] += run->zone.upland * 330 * strength * front * square_f(smoothstep(ramp_m, 0, beyond_m));
    }
}
VECTORISE(raise_cordillera)

/* Where two crusts overlap they float twice as high: a plateau, with a range along each rim. */
INLINE void collide(const Belt *belt, int32_t unused) {
    (void)unused;
    const Run *run = belt->run;
    const Block *terrane = belt->under->block;
    Columns *columns = run->columns;
    float age_my = terrane->docked_my, left = exp2_f(-age_my / BELT_HALF_LIFE_MY), far_m = collision_reach_m(terrane);
    float reach_m = min_f(700 * KM, 0.8f * terrane->radius_m);
    float least_half_m = min_f(115 * KM * run->zone.breadth, 0.3f * terrane->radius_m);
    EACH_LANE (i) {
        float over_m = belt->under->of[SHEET_SMOOTH_M][i], overlap_m = over_m + belt->struck->of[SHEET_SMOOTH_M][i];
        float across_m = belt->across_m[i], rough = run->grain.rough[i], folds = belt->folds[i];
        float squeezed = smoothstep(-reach_m, 0.3f * reach_m, overlap_m);
        float half_width_m = smooth_max(overlap_m / 2 + 40 * KM, least_half_m, least_half_m) *
                             exp_f(0.16f * run->grain.girth[i] + 0.13f * run->grain.massif[i]);
        float within_m = half_width_m - abs_f(across_m), outside_m = min_f(within_m, 0);
        float height_m = left * squeezed * lerp_f(2700, PLATEAU_M, smoothstep(0, 650 * KM, overlap_m));
        float within = smoothstep(-0.55f * least_half_m, 0.7f * least_half_m, within_m);
        float top = smoothstep(110 * KM, 230 * KM, within_m), rugged = 1 - 0.78f * top * left;
        float shape = within * (1 - 0.07f * top + rugged * (0.15f * folds + 0.13f * rough));

        /* The push carries far into the land behind, and raises ranges between unbroken blocks, as in the Tian Shan. */
        float behind = smoothstep(-100 * KM, 100 * KM, across_m);
        float strained = behind * smoothstep(-far_m, -0.5f * far_m, over_m) * bell(outside_m / (0.55f * far_m));
        float outliers = 0.58f * strained * smoothstep(0, 1.6f, belt->great_folds[i] + 0.25f * rough + 0.2f * folds);
        float ashore =
            smoothstep(-120 * KM, 60 * KM, max_f(columns->inside_m[i], min_f(within_m, overlap_m + 250 * KM)));
        float base_m = max_f(columns->base_m[i], lerp_f(columns->base_m[i], 100, ashore * within * squeezed));
        add_range(run, i, height_m * ashore * max_f(shape, outliers),
                  min_f(0.65f * height_m, 2500) * ashore * max_f(sqrtf(within) * rugged, outliers), age_my);
        columns->apron_m[i] += run->zone.upland * 0.17f * height_m * strained * ashore * (1 - within);
        columns->belt[i] = max_f(columns->belt[i], within * squeezed * sqrtf(left));
        columns->convergence[i] += left * squeezed * bell(outside_m / (250 * KM));

        /* Its weight bends the other plate down, and rivers fill the hollow, as on the Ganges. */
        float foreland = (1 - behind) * left * squeezed * bell((within_m + 170 * KM) / (170 * KM));
        columns->base_m[i] = lerp_f(base_m, min_f(base_m, 60), foreland);
        columns->sediment_m[i] = max_f(columns->sediment_m[i], 5000 * foreland);
        columns->relief_m[i] *= 1 - foreland * (1 - within);
    }
}
VECTORISE(collide)

static void raise_margin(Belt *belt) {
    const Under *under = belt->under;
    const Job *job = belt->run->job;
    if (any_lane_above(under->of[SHEET_ACTIVE], 1e-3f)) {
        VECTORISED(job, subduct)(belt, 0);
        if (any_lane_above(under->of[SHEET_SMOOTH_M], -220 * KM)) {
            run_fold(belt->run, under, under->of[SHEET_BEHIND_M], 1, belt->folds);
            VECTORISED(job, raise_cordillera)(belt, 0);
        }
    }
    if (any_lane_above(under->of[SHEET_RIFT], 0)) {
        VECTORISED(job, open_rift)(belt, 0);
    }
}

static void raise_collision(Belt *belt) {
    Lanes overlap_m;
    EACH_LANE (i) {
        belt->across_m[i] = (belt->struck->of[SHEET_SMOOTH_M][i] - belt->under->of[SHEET_SMOOTH_M][i]) / 2;
        overlap_m[i] = belt->struck->of[SHEET_SMOOTH_M][i] + belt->under->of[SHEET_SMOOTH_M][i];
    }
    if (any_lane_above(overlap_m, -700 * KM)) {
        run_fold(belt->run, belt->under, belt->across_m, 1, belt->folds);
        run_fold(belt->run, belt->under, belt->across_m, 2.6f, belt->great_folds);
        VECTORISED(belt->run->job, collide)(belt, 0);
    }
}

void run_raise_belts(const Run *run) {
    Belt belt = {.run = run};
    for (belt.under = run->near; belt.under < run->near + run->near_count; belt.under++) {
        if (!belt.under->is_terrane) {
            raise_margin(&belt);
        }
        for (belt.struck = run->near; belt.under->block->shortening_m > 0 && belt.struck < belt.under; belt.struck++) {
            raise_collision(&belt);
        }
    }
}
