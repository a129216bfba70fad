#include "geology/setting.h"

#include "base/field.h"

typedef struct SeaFloor {
    const Setting *setting;
    Geology *geology;
    const float *inland_m, *age_m, *margin;
} SeaFloor;

INLINE void lay_floor_row(const SeaFloor *floor, int32_t row) {
    const Setting *setting = floor->setting;
    const Grid grid = setting->grid;
    const float *inland_m = floor->inland_m, *age_m = floor->age_m, *margin = floor->margin;
    const float *spreading = setting->spreading, *trench = setting->trench, *arc = setting->arc, *lava = setting->lava;
    float *raised_m = floor->geology->raised_m, *convergence = floor->geology->convergence;
    float width_m = setting->params->range_width_m, sea_depth_m = setting->params->sea_depth_m;
    float passive_shelf = lerp_f(0.25f, 0.11f, smoothstep(1e4f, 4e5f, width_m)); /* in range widths */
    float firmness = frame_firmness(setting->params, &grid), shelf_depth_m = min_f(0.25f * sea_depth_m, 130);
    float frame_depth_m = min_f(0.05f * setting->params->relief_m, sea_depth_m); /* no shoal may dry there */
    INDEPENDENT
    for (int32_t col = 0; col < grid.width; col++) {
        int32_t i = row * grid.width + col;
        float active = smoothstep(0.05f, 0.5f, convergence[i]), offshore_m = max_f(-inland_m[i], 0);
        float shelves = offshore_m / (width_m * lerp_f(passive_shelf, 0.04f, active) * exp_f(0.5f * margin[i]));
        float deep = 1 - 0.42f * exp_f(-age_m[i] / (2 * width_m)) - 0.16f * spreading[i] + 0.035f * margin[i];
        deep = (deep + 0.7f * trench[i]) * (1 - 0.6f * min_f(arc[i] + lava[i], 1));
        float off_shelf =
            smoothstep(0, (0.15f + 1.6f * passive_shelf) * width_m, offshore_m * (1 - 1 / max_f(shelves, 1)));
        float depth_m = lerp_f(shelf_depth_m * tanh_f(shelves), sea_depth_m * deep, off_shelf);
        depth_m = max_f(depth_m, firmness * smoothstep(0.12f, 0, frame_room(&grid, col, row)) * frame_depth_m);
        raised_m[i] = select_f(inland_m[i] > 0, raised_m[i], -depth_m);
    }
}
VECTORISE(lay_floor_row)

/* A shelf, wide on passive margins, then a floor that sinks as it cools away from its ridge (Parsons and Sclater 1977).
 */
void sea_floor_lay(Job *job, const Setting *setting, const float *inland_m, Geology *geology) {
    const Grid *grid = &setting->grid;
    const GeologyParams *params = setting->params;
    ScratchMark mark = scratch_mark(job);
    uint8_t *ridge = SCRATCH(job, uint8_t, grid_cells(grid));
    float *age_m = FIELD(job, grid), width_m = params->range_width_m;
    const float *margin = noise_field(job, grid, setting_noise(setting, "shelves", 2 * width_m, 4, 0.55f));
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        ridge[i] = setting->spreading[i] > 0.35f;
    }
    field_distance(job, grid, ridge, age_m);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        age_m[i] = min_f(age_m[i], 8 * width_m);
    }
    field_blur(job, grid, age_m, 0.3f * width_m);
    EACH_ROW(job, grid, lay_floor_row, (&(SeaFloor){setting, geology, inland_m, age_m, margin}));
    scratch_release(job, mark);
}
