#include "meshes/landscape.h"

#define LEAST_GROUND_SCALE 0.001
#define FARTHEST_PLACE_M 1e5 /* where a float's steps near a centimetre */

MeshSource mesh_source_of(Job *job, const cuesta_world *world, const double given_anchor_m[2], double given_scale,
                          bool may_be_sphere) {
    const Grid *map = &world->grid;
    const double *origin_m = world->about.origin_m;
    MeshSource land = {.job = job, .world = world, .is_sphere = may_be_sphere && map->globe};
    land.is_region = world->about.ground_cell_m > 0;
    land.scale = land.is_region ? clamp_d(world->about.ground_cell_m / map->cell_m, LEAST_GROUND_SCALE, 1) : 1;
    const double *anchor_m = given_scale != 0 ? given_anchor_m : origin_m;
    if (given_scale != 0 && !(given_scale >= LEAST_GROUND_SCALE && given_scale <= 1 && abs_d(anchor_m[0]) < 1e10 &&
                              abs_d(anchor_m[1]) < 1e10)) {
        job_fail(land.job, CUESTA_BAD_ARGUMENT,
                 "tiles cannot have a ground_scale of %g about %g,%g: give %g to 1, and a place on the map",
                 given_scale, anchor_m[0], anchor_m[1], LEAST_GROUND_SCALE);
    } else if (given_scale != 0 && land.is_region) {
        land.scale = given_scale;
    }
    bool is_far = max_d(abs_d(anchor_m[0]), abs_d(anchor_m[1])) > FARTHEST_PLACE_M;
    land.east_m = (origin_m[0] - (is_far ? anchor_m[0] : 0)) * land.scale;
    land.south_m = (origin_m[1] - (is_far ? anchor_m[1] : 0)) * land.scale;
    land.width_m = (map->width - !land.is_sphere) * map->cell_m * land.scale;
    land.length_m = (map->height - 1) * map->row_m * land.scale;
    return land;
}

Grid landscape_grid(const MeshSource *land, int32_t width, int32_t height) {
    return (Grid){width, height, false, land->width_m / (width - 1), land->length_m / (height - 1)};
}

Grid landscape_grid_within(const MeshSource *land, int32_t most_doublings, int32_t most) {
    enum { LONGEST_SIDE = 8192 }; /* of a texture that nearly every graphics card takes */
    int64_t across = (int64_t)(land->world->grid.width - !land->is_sphere) << most_doublings,
            down = (int64_t)(land->world->grid.height - 1) << most_doublings;
    while ((across + 1) * (down + 1) > most || across >= LONGEST_SIDE || down >= LONGEST_SIDE) {
        across = (across + 1) / 2;
        down = (down + 1) / 2;
    }
    return landscape_grid(land, (int32_t)across + 1, (int32_t)down + 1);
}

Vec3 landscape_local(const MeshSource *land, cuesta_point point) {
    const double *origin_m = land->world->about.origin_m;
    return (Vec3){(float)clamp_d((point.x_m - origin_m[0]) * land->scale, -1e9, 1e9), clamp_f(point.z_m, -1e9f, 1e9f),
                  (float)clamp_d((point.y_m - origin_m[1]) * land->scale, -1e9, 1e9)};
}

/* The first and last rows are drawn on to the poles, and the last column on to the first, which closes the sphere. */
Vec3 landscape_bend(const MeshSource *land, Vec3 local) {
    if (!land->is_sphere) {
        return local;
    }
    const Grid *map = &land->world->grid;
    double row = local.z / map->row_m, radius_m = grid_radius_m(map) + local.y;
    double from_pole = row < 0.01 ? 0 : row > map->height - 1.01 ? PI : PI * (row + 0.5) / map->height;
    double laps = clamp_d(local.x / land->width_m, -9, 9);
    double longitude = 2 * PI * ((abs_d(laps - 1) < 2e-7 ? 0 : laps) + 0.5 / map->width) - PI;
    double out_m = radius_m * sin_d(from_pole);
    return (Vec3){(float)(out_m * sin_d(longitude)), (float)(radius_m * cos_d(from_pole)),
                  (float)(out_m * cos_d(longitude))};
}

bool landscape_holds(const MeshSource *land, Vec3 local) {
    return land->is_sphere || (local.x >= 0 && local.z >= 0 && local.x < land->width_m && local.z < land->length_m);
}

/* Whole numbers find the place, so that a sample which falls on one of the world's takes exactly its value. */
static Straddle *straddle_axis(Job *job, int32_t samples, int32_t sources, bool wraps) {
    Straddle *all = SCRATCH(job, Straddle, samples);
    for (int32_t i = 0; all && i < samples; i++) {
        int64_t reach = (int64_t)i * (sources - !wraps);
        int32_t first = (int32_t)(reach / (samples - 1)), rest = (int32_t)(reach % (samples - 1));
        all[i] = (Straddle){first % sources, (first + (rest > 0)) % sources, (float)rest / (float)(samples - 1)};
    }
    return all;
}

Sampling landscape_sampling(const MeshSource *land, const Grid *grid) {
    const Grid *map = &land->world->grid;
    Sampling sampling = {straddle_axis(land->job, grid->width, map->width, land->is_sphere), NULL, map->width};
    sampling.down = straddle_axis(land->job, grid->height, map->height, false);
    return sampling;
}

float *landscape_heights(const MeshSource *land, const Grid *grid) {
    const float *elevation_m = land->world->layers[LAYER_ELEVATION];
    float *height_m = SCRATCH(land->job, float, grid_cells(grid));
    Sampling sampling = landscape_sampling(land, grid);
    for (int32_t row = 0, i = 0; job_ok(land->job) && row < grid->height; row++) {
        Straddle down = sampling.down[row];
        const float *north = elevation_m + down.first * sampling.stride,
                    *south = elevation_m + down.second * sampling.stride;
        for (int32_t col = 0; col < grid->width; col++, i++) {
            Straddle at = sampling.across[col];
            height_m[i] = lerp_f(lerp_f(north[at.first], north[at.second], at.share),
                                 lerp_f(south[at.first], south[at.second], at.share), down.share);
        }
    }
    return height_m;
}

uint8_t *landscape_voids(const MeshSource *land, const Grid *grid) {
    const uint8_t *outside = land->world->layers[LAYER_VOID];
    if (!outside) {
        return NULL;
    }
    uint8_t *voids = SCRATCH(land->job, uint8_t, grid_cells(grid));
    Sampling sampling = landscape_sampling(land, grid);
    for (int32_t row = 0, i = 0; job_ok(land->job) && row < grid->height; row++) {
        for (int32_t col = 0; col < grid->width; col++, i++) {
            voids[i] = outside[sampling_nearest(sampling, col, row)] ? 255 : 0;
        }
    }
    return voids;
}

Vec3 line_rightward(const MeshSource *land, const cuesta_point *points, int32_t count, int32_t index) {
    Vec3 from = landscape_local(land, points[max_i(index - 1, 0)]),
         to = landscape_local(land, points[min_i(index + 1, count - 1)]);
    return vec_unit((Vec3){from.z - to.z, 0, to.x - from.x});
}
