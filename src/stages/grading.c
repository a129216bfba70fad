/* Erosion where the plates have drifted, and each cell holds the mean of its ridges and valleys. */
#include "stages/build.h"

#include "base/field.h"
#include "erosion/lowlands.h"

#define ICE_SCOUR_M 85.0f
#define DRY_HOLLOW_M 120.0f
#define LOWSTAND_M 100.0f /* at drowning=1 */

/* A basin stays a hollow where it sinks faster than it fills, and where it is too dry for a river to fill it. Ice digs
 * new ones in bare, low shields. */
static void find_hollows(Build *build, Grading *grading) {
    const Geology *geology = &build->geology;
    float *relief_m = FIELD(build->job, &geology->grid), *hollow_m = FIELD(build->job, &geology->grid);
    float *scour_m = FIELD(build->job, &geology->grid);
    for (int32_t i = 0; job_ok(build->job) && i < grid_cells(&geology->grid); i++) {
        const Crust *crust = &geology->crust[i];
        float dry = smoothstep(0.38f, 0.25f, grading->rain[i]) * (1 - crust->past_ice);
        float shield =
            smoothstep(3500, 1000, crust->sediment_m) * smoothstep(900, 400, crust->relief_m / grading->vertical);
        relief_m[i] = crust->relief_m;
        hollow_m[i] = geology->young_sag_m[i] + grading->vertical * DRY_HOLLOW_M * dry;
        scour_m[i] = grading->vertical * ICE_SCOUR_M * crust->past_ice * shield;
    }
    grading->relief_m = relief_m;
    grading->hollow_m = hollow_m;
    grading->scour_m = scour_m;
}

void grade_continents(Build *build, float *elevation_m, uint8_t *landform) {
    Job *job = build->job;
    const Geology *geology = &build->geology;
    if (build_setting(build, SET_EROSION) == 0) {
        return;
    }
    ScratchMark mark = scratch_mark(job);
    float vertical = build_setting(build, SET_RELIEF) / EARTH_RELIEF_M;
    Grading grading = {.seed = world_stream(build->world, "erosion"),
                       .source = geology->grid,
                       .rain = rough_rain(build),
                       .lowstand_m = LOWSTAND_M * vertical * build_setting(build, SET_DROWNING),
                       .scale = EARTH_BELT_M / build_setting(build, SET_RANGE_WIDTH),
                       .vertical = vertical,
                       .amount = build_setting(build, SET_EROSION),
                       .deposition = build_setting(build, SET_SEDIMENT)};
    find_hollows(build, &grading);
    Flow flow = flow_new(job, build->grid);
    float *area_m2 = FIELD(job, build->grid);
    grade_lowlands(job, &grading, &flow, elevation_m, area_m2, landform);
    build_deltas(job, &grading, &flow, area_m2, elevation_m, landform);
    scratch_release(job, mark);
}
