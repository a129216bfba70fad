/* One place, described as JSON. */
#include "formats/common/export.h"

#include "derive/layers.h"
#include "derive/rock.h"

#define NEAR_CAVE_M 500.0
enum { COLUMN_STEPS = 400, MOST_BEDS = 8 };

static void write_layer_value(Json *json, const char *key, const cuesta_layer_info *info, const void *values,
                              size_t index) {
    if (info->legend) {
        json_text(json, key, info->legend[((const uint8_t *)values)[index]].name);
    } else if (info->type == CUESTA_FLOAT32) {
        char brief[32];
        double value = 0;
        text_format(brief, sizeof brief, "%.6g", ((const float *)values)[index]);
        text_to_number(brief, &value);
        json_number(json, key, value);
    } else {
        json_number(json, key,
                    info->type == CUESTA_INT32 ? ((const int32_t *)values)[index] : ((const uint8_t *)values)[index]);
    }
}

static void write_layer_values(Json *json, const cuesta_world *world, Window sample) {
    Job *job = json->stream->job;
    for (LayerId id = 0; id < LAYER_COUNT; id++) {
        ScratchMark mark = scratch_mark(job);
        const cuesta_layer_info *info = world_layer_info(world, id);
        const void *values = world_layer_window(job, world, id, sample);
        if (values && job_ok(job) && info->planes == 1) {
            write_layer_value(json, info->name, info, values, 0);
        } else if (values && job_ok(job)) {
            json_open(json, info->name, '[');
            for (int32_t plane = 0; plane < info->planes; plane++) {
                write_layer_value(json, NULL, info, values, (size_t)plane);
            }
            json_close(json, ']');
        }
        scratch_release(job, mark);
    }
    const uint8_t *headings = flow_headings(job, world, sample);
    if (headings && job_ok(job)) {
        json_text(json, "flow_direction", flow_heading_name(*headings));
    }
}

static void write_rock_column(Json *json, const cuesta_world *world, cuesta_point at) {
    RockColumn column;
    bool is_known = rock_column_at(world, at.x_m, at.y_m, &column);
    const char *above = NULL, *ore_above = NULL;
    json_open(json, "rock_column", '[');
    for (int32_t step = 0, beds = 0; is_known && step < COLUMN_STEPS && beds < MOST_BEDS; step++) {
        double depth_m = world->settings[SET_BED] * MOST_BEDS * step / COLUMN_STEPS;
        Rock kind = rock_at_height(world, column, (float)(at.z_m - depth_m));
        const char *rock = layer_info(LAYER_ROCK)->legend[kind].name,
                   *ore = ore_at(world, kind, at.x_m, at.y_m, at.z_m - depth_m);
        if (rock != above || ore != ore_above) {
            json_open(json, NULL, '{');
            json_metres(json, "from_depth_m", depth_m);
            json_text(json, "rock", rock);
            if (ore) {
                json_text(json, "ore", ore);
            }
            json_close(json, '}');
            beds++;
        }
        above = rock;
        ore_above = ore;
    }
    json_close(json, ']');
}

/* On the ground. */
static double apart_on_map_m(const cuesta_world *world, cuesta_point a, cuesta_point b) {
    const Grid *grid = &world->grid;
    double scale = world->about.ground_cell_m > 0 ? world->about.ground_cell_m / grid->cell_m : 1;
    if (grid->globe) {
        return vec_length(vec_sub(grid_place(grid, world_col(world, a.x_m), world_row(world, a.y_m)),
                                  grid_place(grid, world_col(world, b.x_m), world_row(world, b.y_m))));
    }
    return scale * sqrt((a.x_m - b.x_m) * (a.x_m - b.x_m) + (a.y_m - b.y_m) * (a.y_m - b.y_m));
}

/* The point of a feature that is nearest a place; its width_m is replaced by the distance to its edge. */
static cuesta_point nearest_of_feature(const cuesta_world *world, FeatureId kind, int32_t index, cuesta_point at) {
    int32_t count;
    const cuesta_point *points = feature_points(world, kind, index, &count);
    cuesta_point nearest = {0, 0, 0, 1e30f};
    for (int32_t i = 0; i < count; i++) {
        float away_m = (float)max_d(apart_on_map_m(world, at, points[i]) - points[i].width_m / 2, 0);
        nearest =
            away_m < nearest.width_m ? (cuesta_point){points[i].x_m, points[i].y_m, points[i].z_m, away_m} : nearest;
    }
    return nearest;
}

/* Those with an entrance within a short walk or a cell, and the passages right underneath. */
static void write_caves_near(Json *json, const cuesta_world *world, cuesta_point at) {
    json_open(json, "caves", '[');
    for (int32_t cave = 0; cave < feature_count(world, FEATURE_CAVES); cave++) {
        cuesta_point entrance = nearest_of_feature(world, FEATURE_CAVES, cave, at);
        if (entrance.width_m <= max_d(NEAR_CAVE_M, world->grid.cell_m)) {
            json_open(json, NULL, '{');
            json_precise(json, "id", feature_id(world, FEATURE_CAVES, cave));
            json_text(json, "name", column_text(world, CAVES_NAME, cave));
            json_text(json, "kind", column_text(world, CAVES_KIND, cave));
            json_metres(json, "x_m", entrance.x_m);
            json_metres(json, "y_m", entrance.y_m);
            json_metres(json, "distance_m", entrance.width_m);
            json_close(json, '}');
        }
    }
    json_close(json, ']');
    json_open(json, "passages", '[');
    for (int32_t passage = 0; passage < feature_count(world, FEATURE_PASSAGES); passage++) {
        cuesta_point floor = nearest_of_feature(world, FEATURE_PASSAGES, passage, at);
        if (floor.width_m <= max_d(1, world->about.ground_cell_m / 2)) {
            json_open(json, NULL, '{');
            write_feature_fields(json, world, FEATURE_PASSAGES, passage);
            json_metres(json, "floor_depth_m", at.z_m - floor.z_m);
            json_close(json, '}');
        }
    }
    json_close(json, ']');
}

static void write_place(Stream *stream, const cuesta_world *world, int32_t cell) {
    int32_t col = cell % world->grid.width, row = cell / world->grid.width;
    cuesta_point at = world_point(world, col, row, ((const float *)world->layers[LAYER_ELEVATION])[cell]);
    Json json = json_on(stream, 1);
    json_open(&json, NULL, '{');
    json_metres(&json, "x_m", at.x_m);
    json_metres(&json, "y_m", at.y_m);
    json_number(&json, "col", col);
    json_number(&json, "row", row);
    write_layer_values(&json, world, (Window){col, row, col, row});
    write_rock_column(&json, world, at);
    write_caves_near(&json, world, at);
    json_close(&json, '}');
}

static void describe_place(Stream *stream, const cuesta_world *world, double x_m, double y_m) {
    const Grid *grid = &world->grid;
    double col = (x_m - world->about.origin_m[0]) / grid->cell_m, row = (y_m - world->about.origin_m[1]) / grid->row_m;
    bool across = grid->globe ? abs_d(col) < 1e6 : col >= -0.5 && col <= grid->width - 0.5;
    if (across && row >= -0.5 && row <= grid->height - 0.5) {
        write_place(stream, world, world_cell(world, x_m, y_m));
    } else {
        cuesta_point first = world_point(world, 0, 0, 0),
                     last = world_point(world, grid->width - 1, grid->height - 1, 0);
        job_fail(stream->job, CUESTA_BAD_ARGUMENT,
                 "%g,%g is off the map, which runs from %g,%g to %g,%g (metres east, south)", x_m, y_m, first.x_m,
                 first.y_m, last.x_m, last.y_m);
    }
}

cuesta_status cuesta_world_place_json(const cuesta_world *world, double x_m, double y_m, const cuesta_host *host,
                                      cuesta_write write, void *user, cuesta_error *error) {
    Job job;
    if (world_job_begin(&job, host, world)) {
        Stream stream;
        stream_open(&stream, &job, write, user);
        describe_place(&stream, world, x_m, y_m);
    }
    return job_end(&job, error);
}
