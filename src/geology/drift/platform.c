/* The quiet crust: the ocean's floor, the margins, and the plains and worn hills of the continents. */
#include "geology/drift/surface.h"

#define SHELF_EDGE_M (-150.0f)
#define PLATFORM_M 410.0f  /* the height of a continent's interior over its shelf's edge */
#define RISE_M (650 * KM)  /* how far a passive margin's mud spreads over the floor */
#define THICKEST_M 5000.0f /* of sediment */

INLINE void lay_floor(const Run *run, int32_t unused) {
    (void)unused;
    const Grain *grain = &run->grain;
    Columns *columns = run->columns;
    EACH_LANE (i) {
        /* Floor sinks as it cools (Stein and Stein 1992). */
        float age_my = max_f(columns->floor_age_my[i], 0), rough = grain->rough[i];
        float depth_m = select_f(age_my < 20, 2600 + 365 * sqrtf(age_my), 5651 - 2473 * exp_f(-0.0278f * age_my));
        float flood_basalt = smoothstep(1.5f, 2.9f, grain->massif[i] + 0.35f * rough);
        float seamount = max_f(rough + 0.4f * grain->vigour[i] - 2.1f, 0);
        depth_m -= 170 * grain->swell[i] + 135 * rough + 1800 * flood_basalt + 1700 * min_f(seamount, 1.5f);

        /* The basin behind an arc is young, and strewn with slivers that it has torn from the continent. */
        float active = run->nearest.of[SHEET_ACTIVE][i];
        float back_arc = active * smoothstep(0, 250 * KM, run->nearest.of[SHEET_BEHIND_M][i]);
        float sliver = smoothstep(0.2f, 1.1f, grain->coast[i] + 0.4f * grain->girth[i] + 0.15f * rough);
        depth_m = lerp_f(max_f(depth_m, 300), lerp_f(3300, -110, sliver) - 150 * rough, back_arc);
        columns->floor_age_my[i] = lerp_f(age_my, 15, back_arc);

        float rise = (1 - active) * square_f(clamp_f(1 + columns->inside_m[i] / RISE_M, 0, 1));
        columns->sediment_m[i] = THICKEST_M * rise;
        columns->base_m[i] = -lerp_f(depth_m, min_f(depth_m, 2500), rise);
        columns->orogeny_my[i] = NEVER_FOLDED_MY;
    }
}
VECTORISE(lay_floor)

/* Stretched crust at the margin lies low. Inland, the mantle holds up broad swells and lets basins sag. */
INLINE void lay_continent(const Run *run, int32_t unused) {
    (void)unused;
    const Grain *grain = &run->grain;
    const Zone zone = run->zone;
    Columns *columns = run->columns;
    float iced = smoothstep(900, 300, zone.snow_line_m);
    EACH_LANE (i) {
        float inside_m = max_f(columns->inside_m[i], 0), inland = 1 - exp_f(-inside_m / coastal_plain_m(run, i));
        float coast = grain->coast[i], rough = grain->rough[i], swell = grain->swell[i] + 0.15f * coast;
        float tableland = smoothstep(0.65f, 1.15f, swell) * smoothstep(0.3f, 0.8f, inland);
        float swell_m = 135 * swell * (0.3f + 0.7f * inland) + (40 * coast + 15 * rough) * (1 - 0.4f * inland);
        /* Ice has pressed the land down and left it ragged, so that the sea runs in among many islands. */
        swell_m += iced * (55 * coast + 38 * rough - 70) * smoothstep(1.25f, 0.85f, inland);
        float land_m = SHELF_EDGE_M + zone.lowland * (PLATFORM_M * inland + swell_m + 480 * tableland);
        float continental = smoothstep(-110 * KM - zone.cell_m, 10 * KM, columns->inside_m[i]);
        float basin = smoothstep(0.3f, -1.3f, swell - 1 + inland), hilly = smoothstep(-0.3f, 1, swell) * inland;
        columns->base_m[i] = lerp_f(columns->base_m[i], land_m, continental);
        columns->sediment_m[i] = lerp_f(columns->sediment_m[i], 0.8f * THICKEST_M * basin, continental);
        columns->relief_m[i] = continental * (25 + 120 * hilly + 1300 * tableland * (1 - tableland));

        /* The shoulder of an old rift stands as a great escarpment. */
        float ashore = smoothstep(40 * KM, 220 * KM, inside_m),
              fresh = exp_f(-run->parted_my[i] / 200 - inside_m / (420 * KM));
        float shoulder_m =
            2600 * run->nearest.of[SHEET_RIFTED][i] * ashore * fresh * smoothstep(-0.4f, 1.2f, grain->vigour[i]);
        add_range(run, i, shoulder_m * (1 + 0.16f * rough), 0.7f * shoulder_m, NEVER_FOLDED_MY);

        float massif = massif_tendency(grain->massif[i], grain->swell[i]) + 0.16f * rough - zone.massif_foot;
        massif = smoothstep(0, 1.5f, massif) * smoothstep(0, 120 * KM, inside_m);
        add_range(run, i, 680 * massif * max_f(1 + 0.3f * coast + 0.2f * rough, 0.1f), 650 * massif, NEVER_FOLDED_MY);
    }
}
VECTORISE(lay_continent)

typedef struct OldBelt {
    const Run *run;
    Lanes folds;
} OldBelt;

INLINE void raise_old_belt(const OldBelt *old, int32_t unused) {
    (void)unused;
    const Run *run = old->run;
    EACH_LANE (i) {
        float suture = run->nearest.of[SHEET_OLD_BELT][i] * smoothstep(-30 * KM, 130 * KM, run->columns->inside_m[i]);
        float worn = suture * exp_f(0.3f * run->grain.vigour[i]);
        add_range(run, i, 1350 * worn * (1 + 0.16f * old->folds[i] + 0.14f * run->grain.rough[i]), 900 * worn,
                  SUTURE_AGE_MY);
        run->columns->old_range[i] = suture;
    }
}
VECTORISE(raise_old_belt)

void run_lay_platform(const Run *run) {
    VECTORISED(run->job, lay_floor)(run, 0);
    if (!any_lane_above(run->columns->inside_m, -110 * KM - run->zone.cell_m)) {
        return;
    }
    VECTORISED(run->job, lay_continent)(run, 0);
    if (any_lane_above(run->nearest.of[SHEET_OLD_BELT], 1e-3f)) {
        OldBelt old = {.run = run};
        Lanes across_m;
        EACH_LANE (i) {
            across_m[i] = SUTURE_M * run->nearest.of[SHEET_OLD_BELT][i];
        }
        run_fold(run, &run->nearest, across_m, 1, old.folds);
        VECTORISED(run->job, raise_old_belt)(&old, 0);
    }
}
