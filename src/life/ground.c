#include "life/ground.h"

#include "base/parallel.h"
#include "climate/sunlight.h"

SunPath sun_path(float latitude_rad, float tilt_deg) {
    SunPath path;
    float sine = sin_f(latitude_rad), cosine = max_f(cos_f(latitude_rad), 1e-3f), total = 0;
    for (int32_t day = 0; day < SUN_DAYS; day++) { /* evenly from one solstice to the other */
        float rise = sin_f(tilt_deg * RADIANS_PER_DEGREE) * cos_f(((float)day + 0.5f) * PI_F / SUN_DAYS);
        float round = sqrtf(max_f(1 - rise * rise, 1e-6f));
        float sunset_rad = acos_f(clamp_f(-sine * rise / (cosine * round), -1, 1));
        for (int32_t hour = 0, place = day * SUN_HOURS; hour < SUN_HOURS; hour++, place++) {
            float from_noon_rad = sunset_rad * (2 * ((float)hour + 0.5f) / SUN_HOURS - 1);
            float noonward = round * cos_f(from_noon_rad), up = max_f(sine * rise + cosine * noonward, 0);
            float weight = sunset_rad * up / (up + 0.15f); /* the air dims a low sun */
            path.east[place] = -weight * round * sin_f(from_noon_rad);
            path.south[place] = weight * (sine * noonward - cosine * rise);
            path.up[place] = weight * up + 1e-4f; /* twilight, where the sun never clears the horizon */
            total += path.up[place];
        }
    }
    for (int32_t place = 0; place < SUN_PLACES; place++) {
        path.east[place] /= total;
        path.south[place] /= total;
        path.up[place] /= total;
    }
    return path;
}

typedef struct Slopes {
    GroundWindow ground;
    float *east, *south;
    Sky sky;
    const float *catchment_m2;
    float *first, *second; /* the results */
} Slopes;

static void over_slopes(Job *job, Slopes slopes, ItemWork work) {
    Window window = slopes.ground.window;
    ScratchMark mark = scratch_mark(job);
    slopes.east = SCRATCH(job, float, window_cells(window));
    slopes.south = SCRATCH(job, float, window_cells(window));
    window_gradient(job, slopes.ground.grid, window, slopes.ground.elevation_m, slopes.east, slopes.south);
    parallel_each(job, window_height(window), window_width(window), work, &slopes);
    scratch_release(job, mark);
}

INLINE void slope_angles_row(const Slopes *shared, int32_t down) {
    const Slopes slopes = *shared;
    int32_t width = window_width(slopes.ground.window), start = down * width, end = start + width;
    for (int32_t i = start; slopes.first && i < end; i++) {
        slopes.first[i] = slope_deg(slopes.east[i], slopes.south[i]);
    }
    for (int32_t i = start; slopes.second && i < end; i++) {
        slopes.second[i] = aspect_deg(slopes.east[i], slopes.south[i]);
    }
}
VECTORISE(slope_angles_row)

void ground_slope(Job *job, GroundWindow ground, float *degrees, float *facing_deg) {
    over_slopes(job, (Slopes){.ground = ground, .first = degrees, .second = facing_deg},
                VECTORISED(job, slope_angles_row));
}

INLINE void slope_sun_row(const Slopes *slopes, int32_t down) {
    GroundWindow ground = slopes->ground;
    int32_t width = window_width(ground.window), start = down * width, row = ground.window.north + down;
    SunPath path =
        sun_path(climate_latitude_rad(ground.grid, slopes->sky.latitude_deg, (float)row), slopes->sky.tilt_deg);
    slope_sun(&path, width, slopes->east + start, slopes->south + start, slopes->first + start);
}
VECTORISE(slope_sun_row)

void ground_sun(Job *job, GroundWindow ground, Sky sky, float *sun) {
    over_slopes(job, (Slopes){.ground = ground, .sky = sky, .first = sun}, VECTORISED(job, slope_sun_row));
}

INLINE void slope_wetness_row(const Slopes *shared, int32_t down) {
    const Slopes slopes = *shared;
    Window window = slopes.ground.window;
    int32_t width = window_width(window), start = down * width, row = window.north + down;
    const float *catchment_m2 = slopes.catchment_m2 + row * slopes.ground.grid->width + window.west;
    float cell_m = sqrtf(grid_cell_area_m2(slopes.ground.grid, row));
    for (int32_t i = start; i < start + width; i++) {
        float upslope_m = max_f(catchment_m2[i - start] / cell_m, cell_m);
        slopes.first[i] = wetness_index(upslope_m, hypot_f(slopes.east[i], slopes.south[i]));
    }
}
VECTORISE(slope_wetness_row)

void ground_wetness(Job *job, GroundWindow ground, const float *catchment_m2, float *wetness) {
    over_slopes(job, (Slopes){.ground = ground, .catchment_m2 = catchment_m2, .first = wetness},
                VECTORISED(job, slope_wetness_row));
}
