/* features.json in an engine's axes and units. A place is {x, y, z}, which each engine's JSON reader takes as a vector.
 */
#include "formats/engines/kit.h"

#include "meshes/scenery.h"

/* To the millimetre, before any change of unit. */
static double in_whole_millimetres(double metres) {
    return abs_d(metres) < 1e12 ? (double)(long long)(metres * 1000 + (metres < 0 ? -0.5 : 0.5)) / 1000 : metres;
}

static void write_engine_place(Json *json, const Kit *kit, const char *key, cuesta_point point) {
    const MeshSource *land = &kit->land;
    const double *origin_m = land->world->about.origin_m;
    EngineVector place =
        kit_place(kit, in_whole_millimetres((point.x_m - origin_m[0]) * land->scale),
                  in_whole_millimetres((point.y_m - origin_m[1]) * land->scale), in_whole_millimetres(point.z_m));
    json_open(json, key, '{');
    json_tidy(json, "x", place.x);
    json_tidy(json, "y", place.y);
    json_tidy(json, "z", place.z);
    json_close(json, '}');
}

static void write_engine_length(Json *json, const Kit *kit, const char *key, double length_m) {
    json_tidy(json, key, in_whole_millimetres(length_m) * kit->units_per_m);
}

/* The yaw turns a model that faces the engine's forward axis, +X in Unreal and otherwise +Z, to face as the door does.
 */
static void write_building_stance(Json *json, const Kit *kit, int32_t index, const cuesta_point *corners) {
    Stance stance;
    if (!building_stance(&kit->land, index, &stance)) {
        return;
    }
    float east = stance.facing.x, south = stance.facing.z;
    float yaw_rad = kit->axes == AXES_Y_SOUTH_Z_UP ? atan2_f(south, east)
                                                   : atan2_f(east, kit->axes == AXES_Y_UP_Z_NORTH ? -south : south);
    for (int32_t i = 2; i > 0; i--) {
        write_engine_place(json, kit, i == 2 ? "at" : "door",
                           (cuesta_point){(corners[0].x_m + corners[i].x_m) / 2, (corners[0].y_m + corners[i].y_m) / 2,
                                          corners[0].z_m, 0});
    }
    json_metres(json, "yaw_deg", yaw_rad / RADIANS_PER_DEGREE);
    write_engine_length(json, kit, "front", stance.front_m);
    write_engine_length(json, kit, "depth", stance.depth_m);
    json_flag(json, "is_own", landscape_holds(&kit->land, stance.middle));
}

static void write_engine_geometry(Json *json, const Kit *kit, FeatureId kind, int32_t index) {
    int32_t count;
    const cuesta_point *points = feature_points(kit->land.world, kind, index, &count);
    FeatureShape shape = feature_kind(kind)->shape;
    if (shape == SHAPE_SPOT) {
        write_engine_place(json, kit, "at", count ? *points : (cuesta_point){0, 0, 0, 0});
        return;
    }
    if (kind == FEATURE_BUILDINGS) {
        write_building_stance(json, kit, index, points);
    }
    json_open(json, shape == SHAPE_OUTLINE ? "footprint" : shape == SHAPE_ENTRANCES ? "entrances" : "points", '[');
    for (int32_t i = 0; i < count; i++) {
        write_engine_place(json, kit, NULL, points[i]);
    }
    json_close(json, ']');
    if (count > 0 && (shape == SHAPE_RIBBON || points[0].width_m > 0)) {
        json_open(json, "widths", '[');
        for (int32_t i = 0; i < count; i++) {
            write_engine_length(json, kit, NULL, points[i].width_m);
        }
        json_close(json, ']');
    }
}

void kit_write_features(const Kit *kit) {
    const cuesta_world *world = kit->land.world;
    Json json = json_on(export_file(kit->export, "features.json"), 2);
    json_open(&json, NULL, '{');
    for (FeatureId kind = 0; kind < FEATURE_COUNT; kind++) {
        json_open(&json, feature_kind(kind)->name, '[');
        for (int32_t index = 0; job_ok(kit->land.job) && index < feature_count(world, kind); index++) {
            json_open(&json, NULL, '{');
            write_feature_fields(&json, world, kind, index);
            write_engine_geometry(&json, kit, kind, index);
            json_close(&json, '}');
        }
        json_close(&json, ']');
    }
    json_close(&json, '}');
}
