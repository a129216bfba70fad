/* The surface over a whole grid, and on the geology's grid its causes too. */
#include "geology/drift/surface.h"

#include "base/field.h"

#define EARTH_LOWLAND 0.1f /* the settings that give Earth's heights */
#define EARTH_FLOOR_M 5600.0f
#define HIGHEST_M 6100.0f /* the mean height at which a range spreads under its own weight */
#define SHOAL_M 400.0f    /* the least depth at a flat map's edge */
#define BELTS_SHARE 0.12f /* of the land, which belts and escarpments make upland without any massif */

typedef struct Surveying {
    const Job *job;
    const Drift *drift;
    const Grid *grid;
    Sketched sketched;
    Calibration calibration;
    Places places;
    const float *grain[GRAINS], *floor_age_my;
    float *raised_m, *inside_m; /* the second may be NULL */
    Setting *setting;           /* NULL, unless the causes are wanted */
    Geology *geology;
} Surveying;

/* A run's cells. One that passes the end of its row repeats the last. */
typedef struct Cells {
    int32_t row, first_col, first, count;
    Lanes x, y, z;
    int32_t nearest[RUN_CELLS]; /* block, or -1 */
} Cells;

INLINE void read_lanes(const Cells *cells, const float *field, Lanes lanes) {
    if (cells->count == RUN_CELLS) {
        memcpy(lanes, field + cells->first, sizeof(Lanes));
    }
    for (int32_t i = 0; cells->count < RUN_CELLS && i < RUN_CELLS; i++) {
        lanes[i] = field[cells->first + min_i(i, cells->count - 1)];
    }
}

INLINE void read_under(const Drift *drift, const Cells *cells, const Run *run, Under *under) {
    Rotation to_block = rotation_inverse(block_today(under->block));
    const Grain *grain = &run->grain;
    float push_m = 0.33f * run->zone.cape_m, sphere_m = drift->sphere_m; /* no crust is as smooth as a sheet */
    EACH_LANE (i) {
        Vec3 place = sphere_to_plane(rotated(to_block, (Vec3){cells->x[i], cells->y[i], cells->z[i]}), sphere_m);
        under->x_m[i] = place.x + push_m * (grain->massif[i] + 0.3f * grain->rough[i]);
        under->y_m[i] = place.y + push_m * (grain->coast[i] - 0.5f * grain->vigour[i]);
    }
    const Grid sheet = under->block->sheet;
    int32_t cell[RUN_CELLS];
    Lanes across, down, beyond_m;
    EACH_LANE (i) {
        SheetSpot spot = spot_on_sheet(&sheet, (Vec3){under->x_m[i], under->y_m[i], 0});
        cell[i] = spot.cell;
        across[i] = spot.across;
        down[i] = spot.down;
        beyond_m[i] = spot.beyond_m;
    }
    float mixed[RUN_CELLS][SHEET_FIELDS];
    for (int32_t i = 0; i < RUN_CELLS; i++) {
        const float *north = under->block->packed + cell[i] * SHEET_FIELDS, *south = north + sheet.width * SHEET_FIELDS;
        INDEPENDENT
        for (int32_t field = 0; field < SHEET_FIELDS; field++) {
            mixed[i][field] = lerp_f(lerp_f(north[field], north[SHEET_FIELDS + field], across[i]),
                                     lerp_f(south[field], south[SHEET_FIELDS + field], across[i]), down[i]);
        }
    }
    for (int32_t field = 0; field < SHEET_FIELDS; field++) {
        EACH_LANE (i) {
            under->of[field][i] = mixed[i][field] - (float)(field <= SHEET_BEHIND_M) * beyond_m[i];
        }
    }
}

/* The trench shaves the capes off an active margin, and a collision off both its sides. */
INLINE void weigh_under(Cells *cells, Run *run, const Under *under, int32_t block) {
    int32_t is_nearest[RUN_CELLS];
    float parted_my = under->block->parted_my, past_terrane_m = under->is_terrane ? 0 : FAR_M;
    EACH_LANE (i) {
        float rough_m = under->of[SHEET_INSIDE_M][i] + run->zone.cape_m * run->grain.coast[i];
        float smooth_m = under->of[SHEET_SMOOTH_M][i];
        float shaved_m = min_f(max_f(rough_m, smooth_m - 30 * KM), under->of[SHEET_BEHIND_M][i] - FOREARC_M);
        float inside_m = lerp_f(rough_m, shaved_m, under->of[SHEET_ACTIVE][i]);
        is_nearest[i] = inside_m > run->columns->inside_m[i];
        run->columns->inside_m[i] = max_f(run->columns->inside_m[i], inside_m);
        run->terrane_m[i] = max_f(run->terrane_m[i], smooth_m - past_terrane_m);
        run->parted_my[i] = select_f(is_nearest[i], parted_my, run->parted_my[i]);
        run->nearest.x_m[i] = select_f(is_nearest[i], under->x_m[i], run->nearest.x_m[i]);
        run->nearest.y_m[i] = select_f(is_nearest[i], under->y_m[i], run->nearest.y_m[i]);
        cells->nearest[i] += is_nearest[i] * (block - cells->nearest[i]);
    }
    for (int32_t field = SHEET_BEHIND_M; field <= SHEET_OLD_BELT; field++) {
        EACH_LANE (i) {
            run->nearest.of[field][i] = select_f(is_nearest[i], under->of[field][i], run->nearest.of[field][i]);
        }
    }
}

INLINE void find_blocks(const Surveying *survey, Cells *cells, Run *run) {
    const Drift *drift = survey->drift;
    Vec3 middle = {cells->x[RUN_CELLS / 2], cells->y[RUN_CELLS / 2], cells->z[RUN_CELLS / 2]};
    float slack_m =
        0.5f * RUN_CELLS * drift->scale * grid_east_m(survey->grid, cells->row) + survey->calibration.spread_m;
    run->near_count = 0;
    for (int32_t i = 0; i < drift->block_count && run->near_count < MOST_NEAR; i++) {
        const Block *block = &drift->blocks[i];
        float reach_m = max_f(MARGIN_REACH_M, collision_reach_m(block)) + slack_m;
        if (drift_apart_m(drift, middle, block->centre) < 0.5f * (float)grid_width_m(&block->sheet) + reach_m &&
            sheet_value(block, SHEET_BEHIND_M, block_sheet_place(drift, block, DRIFT_STEPS, middle)) > -reach_m) {
            Under *under = &run->near[run->near_count++];
            under->block = block;
            under->is_terrane = i >= drift->landmasses;
            read_under(drift, cells, run, under);
            weigh_under(cells, run, under, i);
        }
    }
}

/* The user's coast, or else the blocks' own, kept back from the edge of a flat map. */
INLINE void place_the_coast(const Surveying *survey, const Cells *cells, const Run *run) {
    float *inside_m = run->columns->inside_m, frame_m = survey->drift->frame_m;
    if (survey->sketched.inland_m) {
        read_lanes(cells, survey->sketched.inland_m, inside_m);
        EACH_LANE (i) {
            float shelf_m = coastal_plain_m(run, i) * clamp_f(0.35f + 0.12f * run->grain.coast[i], 0.1f, 1);
            inside_m[i] = inside_m[i] * survey->drift->scale + shelf_m * (1 - 0.9f * run->nearest.of[SHEET_ACTIVE][i]);
        }
        return;
    }
    const Grid grid = *survey->grid;
    EACH_LANE (i) {
        float room = frame_room(&grid, cells->first_col + i, cells->row) *
                     exp_f(0.35f * run->grain.girth[i] + 0.2f * run->grain.massif[i]);
        inside_m[i] += survey->calibration.crust_growth_m - frame_m * square_f(clamp_f(1 - room / 0.36f, 0, 1));
    }
}

INLINE void paint_ranges(const Surveying *survey, const Cells *cells, const Run *run) {
    Columns *columns = run->columns;
    read_lanes(cells, survey->sketched.uplift, columns->belt);
    EACH_LANE (i) {
        columns->belt[i] = clamp_f(columns->belt[i], 0, 1) * smoothstep(0, 150 * KM, columns->inside_m[i]);
        columns->range_m[i] = EARTH_RELIEF_M * columns->belt[i] * (0.85f + 0.08f * run->grain.rough[i]);
        columns->relief_m[i] = 40 + min_f(0.6f * columns->range_m[i], 2300);
        columns->orogeny_my[i] = select_f(columns->belt[i] > 0.1f, 0, NEVER_FOLDED_MY);
        columns->apron_m[i] = columns->sag_m[i] = 0;
    }
}

INLINE void sum_heights(const Surveying *survey, const Cells *cells, const Columns *columns, Lanes heights_m) {
    const GeologyParams *params = survey->drift->params;
    const Grid grid = *survey->grid;
    float above = params->relief_m / EARTH_RELIEF_M, below = params->sea_depth_m / EARTH_FLOOR_M;
    float firmness = frame_firmness(params, &grid);
    EACH_LANE (i) {
        float height_m = columns->base_m[i] + columns->apron_m[i] + columns->range_m[i] - columns->sag_m[i];
        float at_edge = firmness * smoothstep(0.12f, 0.01f, frame_room(&grid, cells->first_col + i, cells->row));
        height_m = smooth_min(lerp_f(height_m, min_f(height_m, -SHOAL_M), at_edge), HIGHEST_M, 0.3f * HIGHEST_M);
        heights_m[i] = height_m * select_f(height_m > 0, above, below);
    }
}

static void record_causes(const Surveying *survey, const Cells *cells, const Run *run, int32_t lane) {
    const Drift *drift = survey->drift;
    const Columns *columns = run->columns;
    Setting *setting = survey->setting;
    Geology *geology = survey->geology;
    int32_t i = cells->first + lane, block = cells->nearest[lane];
    float vertical = drift->params->relief_m / EARTH_RELIEF_M, inside_m = columns->inside_m[lane];
    float oceanic = smoothstep(0, -300 * KM, inside_m), range_m = columns->range_m[lane];
    setting->crust[i] = clamp_f(inside_m / (600 * KM), -1, 1);
    setting->belt[i] = columns->belt[lane];
    setting->old_range[i] = columns->old_range[lane];
    setting->arc[i] = columns->arc[lane];
    setting->rift[i] = columns->rift[lane];
    geology->range_m[i] = vertical * range_m;
    geology->upland[i] = range_m / (0.85f * EARTH_RELIEF_M);
    geology->young_sag_m[i] = vertical * (600 * columns->rift[lane] + 900 * oceanic); /* a trapped sea stays deep */
    geology->convergence[i] =
        0.9f * tanh_f(1.4f * (columns->convergence[lane] - oceanic * bell(columns->floor_age_my[lane] / 9)));

    /* Ice gathers where snow outlasts the summer, and flows on in lobes into warmer land. */
    float summits_m = max_f(survey->raised_m[i], 0) + 0.5f * vertical * columns->relief_m[lane];
    Crust *crust = &geology->crust[i];
    *crust =
        (Crust){.age_my = columns->floor_age_my[lane],
                .relief_m = vertical * columns->relief_m[lane],
                .orogeny_my = columns->orogeny_my[lane],
                .sediment_m = columns->sediment_m[lane] * smoothstep(600, 0, range_m),
                .past_ice = smoothstep(-600, 0, summits_m - run->zone.snow_line_m + 180 * run->grain.vigour[lane])};
    bool is_continental = block >= 0 && inside_m > -100 * KM,
         is_carried = is_continental || (block >= 0 && setting->arc[i] > 0.2f);
    if (is_continental) {
        Vec3 place = {run->nearest.x_m[lane], run->nearest.y_m[lane], 0};
        crust->age_my = lerp_f(max_f(sheet_value(&drift->blocks[block], SHEET_AGE_MY, place), SUTURE_AGE_MY),
                               100 + crust->orogeny_my / 10, min_f(setting->belt[i], 1));
    }
    geology->block[i] = (uint8_t)(is_carried ? block + 1 : 0);
    for (const Under *under = run->near; !is_carried && under < run->near + run->near_count; under++) {
        block = under->of[SHEET_BEHIND_M][lane] > 0 ? (int32_t)(under->block - drift->blocks) : block;
        is_carried = under->of[SHEET_BEHIND_M][lane] > 0;
    }
    geology->plate[i] = is_carried ? ocean_plate_of_block(drift, block) : ocean_plate_at(drift, survey->grid, i);
}

INLINE void begin_run(const Surveying *survey, Cells *cells, Run *run) {
    const Drift *drift = survey->drift;
    memset(run->columns, 0, sizeof *run->columns);
    memset(&run->nearest, 0, sizeof run->nearest);
    read_lanes(cells, survey->floor_age_my, run->columns->floor_age_my);
    float *const lanes[GRAINS] = {run->grain.swell,  run->grain.girth, run->grain.vigour,
                                  run->grain.massif, run->grain.coast, run->grain.rough};
    for (int32_t grain = 0; grain < GRAINS; grain++) {
        read_lanes(cells, survey->grain[grain], lanes[grain]);
    }
    read_lanes(cells, survey->places.x, cells->x);
    read_lanes(cells, survey->places.y, cells->y);
    read_lanes(cells, survey->places.z ? survey->places.z : survey->places.x, cells->z);
    float radius_m = drift->sphere_m / drift->scale;
    bool is_flat = !survey->grid->globe;
    EACH_LANE (i) {
        Vec3 lifted = plane_to_sphere((Vec3){cells->x[i], cells->y[i], 0}, radius_m);
        cells->x[i] = select_f(is_flat, lifted.x, cells->x[i] / radius_m);
        cells->y[i] = select_f(is_flat, lifted.y, cells->y[i] / radius_m);
        cells->z[i] = select_f(is_flat, lifted.z, cells->z[i] / radius_m);
        cells->nearest[i] = -1;
        run->columns->inside_m[i] = run->terrane_m[i] = -4 * drift->sphere_m;
        run->parted_my[i] = 0;
    }
}

static Zone zone_of(const Surveying *survey, int32_t row) {
    const Drift *drift = survey->drift;
    const GeologyParams *params = drift->params;
    return (Zone){.cell_m = drift->scale * (float)survey->grid->row_m,
                  .snow_line_m = snow_line_m(drift_latitude_rad(drift, survey->grid, row), params->ice_age_c),
                  .cape_m = 138 * KM * drift->size * min_f(params->coast_roughness, 2),
                  .coastal_plain_m = 270 * KM * drift->size,
                  .massif_foot = survey->calibration.massif_foot,
                  .lowland = params->lowland / EARTH_LOWLAND,
                  .upland = min_f(params->mountains / 0.15f, 1),
                  .breadth = sqrtf(drift->size * max_f(params->mountains, 0.1f) / EARTH_UPLAND)};
}

INLINE void survey_row(const Surveying *survey, int32_t row) {
    Columns columns;
    Run run = {.job = survey->job, .zone = zone_of(survey, row), .columns = &columns};
    for (int32_t col = 0, width = survey->grid->width; col < width; col += RUN_CELLS) {
        Cells cells = {
            .row = row, .first_col = col, .first = row * width + col, .count = min_i(width - col, RUN_CELLS)};
        begin_run(survey, &cells, &run);
        find_blocks(survey, &cells, &run);
        place_the_coast(survey, &cells, &run);
        run_lay_platform(&run);
        run_raise_belts(&run);
        if (survey->sketched.uplift) {
            paint_ranges(survey, &cells, &run);
        }
        Lanes heights_m;
        sum_heights(survey, &cells, &columns, heights_m);
        memcpy(survey->raised_m + cells.first, heights_m, sizeof(float) * (size_t)cells.count);
        if (survey->inside_m) {
            memcpy(survey->inside_m + cells.first, columns.inside_m, sizeof(float) * (size_t)cells.count);
        }
        for (int32_t lane = 0; survey->setting && lane < cells.count; lane++) {
            record_causes(survey, &cells, &run, lane);
        }
    }
}
VECTORISE(survey_row)

static Surveying begin_survey(Job *job, const Drift *drift, const Grid *grid) {
    float radius_m = drift->crust_radius_m;
    const Noise grains[GRAINS] = {
        [GRAIN_SWELL] = {0, min_f(2300 * KM, 1.1f * radius_m), 3, 0.5f},
        [GRAIN_GIRTH] = {0, min_f(1700 * KM, radius_m), 3, 0.45f},
        [GRAIN_VIGOUR] = {0, min_f(1500 * KM, radius_m), 3, 0.55f},
        [GRAIN_MASSIF] = {0, min_f(1120 * KM, 0.55f * radius_m), 3, 0.75f},
        [GRAIN_COAST] = {0, min_f(560 * KM, 0.35f * radius_m), 8, 0.66f},
        [GRAIN_ROUGH] = {0, 150 * KM, 7, 0.74f},
    };
    Surveying survey = {.job = job, .drift = drift, .grid = grid, .places = places_of(job, grid)};
    for (int32_t i = 0; i < GRAINS; i++) {
        Noise noise = {hash_index(hash_text(drift->seed, "grain"), i), grains[i].wavelength_m / drift->scale,
                       grains[i].octaves, grains[i].gain};
        survey.grain[i] = noise_field(job, grid, noise);
    }
    survey.floor_age_my = field_resampled(job, &drift->age_grid, drift->floor_age_my, grid);
    return survey;
}

static float share_above_sea(const Grid *grid, const float *raised_m) {
    double above_m = 0, all_m = 0;
    for (int32_t row = 0; row < grid->height; row++) {
        int32_t above = 0;
        for (int32_t i = row * grid->width, end = i + grid->width; i < end; i++) {
            above += raised_m[i] > 0;
        }
        above_m += (double)grid_east_m(grid, row) * above;
        all_m += (double)grid_east_m(grid, row) * grid->width;
    }
    return (float)(above_m / all_m);
}

/* Crust is added or taken at every margin alike, until the sea at 0 covers its share. */
Calibration surface_calibrate(Job *job, const Drift *drift, const Grid *grid) {
    ScratchMark mark = scratch_mark(job);
    Surveying survey = begin_survey(job, drift, grid);
    Calibration *found = &survey.calibration;
    survey.raised_m = FIELD(job, grid);
    survey.inside_m = FIELD(job, grid);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        survey.raised_m[i] = massif_tendency(survey.grain[GRAIN_MASSIF][i], survey.grain[GRAIN_SWELL][i]);
    }
    float hilly = clamp_f(1.45f * (drift->params->mountains - BELTS_SHARE), 0, 1);
    found->massif_foot = field_quantile(job, grid, survey.raised_m, 1 - hilly) - 0.5f * square_f(hilly);
    found->spread_m = drift->params->land_fraction > 0.45f || !grid->globe ? drift->crust_radius_m : 0;
    for (int32_t round = 0; round < 3 && !drift->params->land.values && job_ok(job); round++) {
        EACH_ROW(job, grid, survey_row, &survey);
        float dry = job_ok(job) ? share_above_sea(grid, survey.raised_m) : 0;
        float more_m = field_quantile(job, grid, survey.inside_m, 1 - dry) -
                       field_quantile(job, grid, survey.inside_m, 1 - drift->params->land_fraction);
        found->crust_growth_m = clamp_f(found->crust_growth_m + more_m, -drift->sphere_m, 5 * drift->sphere_m);
        found->spread_m = max_f(found->crust_growth_m, 0);
    }
    scratch_release(job, mark);
    return *found;
}

void surface_raise(Job *job, const Drift *drift, const Grid *grid, Sketched sketched, Calibration calibration,
                   Setting *setting, Geology *geology, float *raised_m) {
    ScratchMark mark = scratch_mark(job);
    Surveying survey = begin_survey(job, drift, grid);
    survey.sketched = sketched;
    survey.calibration = calibration;
    survey.setting = setting;
    survey.geology = geology;
    survey.raised_m = raised_m;
    parallel_each(job, grid->height, 4 * grid->width, VECTORISED(job, survey_row), &survey);
    scratch_release(job, mark);
}
