/* The layers that follow from the ground's shape and from its soil. */
#include "derive/request.h"

#include "life/ground.h"
#include "life/site.h"

void derive_from_slope(const Request *request) {
    const cuesta_world *world = request->world;
    Job *job = request->job;
    GroundWindow ground = {&world->grid, world->layers[LAYER_ELEVATION], request->window};
    switch (request->layer) {
    case LAYER_SLOPE:
        ground_slope(job, ground, request->values, NULL);
        break;
    case LAYER_ASPECT:
        ground_slope(job, ground, NULL, request->values);
        break;
    case LAYER_SUN:
        ground_sun(job, ground, (Sky){world_setting(world, SET_LATITUDE), world_setting(world, SET_AXIAL_TILT)},
                   request->values);
        break;
    default:
        ground_wetness(job, ground, world->layers[LAYER_DRAINAGE_AREA], request->values);
    }
}

/* Typical of each kind of water: salt gathers wherever water leaves only by evaporating. */
static float salinity_g_l(const Request *request, const SoilRules *rules, int32_t across, int32_t down) {
    int32_t cell = request_cell(request, across, down);
    uint8_t water = request_water(request, across, down);
    if (water == WATER_SEA || (water == WATER_LAKE && request_drainage(request, across, down).ends)) {
        return water == WATER_SEA ? rules->sea_g_l : rules->salt_lake_g_l;
    }
    bool is_saline = water == WATER_LAND && ((const uint8_t *)request->world->layers[LAYER_SOIL])[cell] == SOIL_SALINE;
    return max_f(world_biome(request->world, cell)->salinity_g_l, is_saline ? rules->saline_soil_g_l : 0);
}

static void from_soil_row(const void *arguments, int32_t down) {
    const Request *request = arguments;
    void *const *layers = request->world->layers;
    const SoilRules *rules = request->world->kept[KEPT_SOIL_RULES].records;
    const uint8_t *soil = layers[LAYER_SOIL];
    const float *depth_m = layers[LAYER_SOIL_DEPTH], *temperature_c = layers[LAYER_TEMPERATURE],
                *precipitation_mm = layers[LAYER_PRECIPITATION];
    for (int32_t across = 0, width = window_width(request->window); across < width; across++) {
        int32_t i = request_cell(request, across, down);
        ((float *)request->values)[down * width + across] =
            request->layer == LAYER_SALINITY
                ? salinity_g_l(request, rules, across, down)
                : soil_fertility(rules, soil[i], depth_m[i], temperature_c[i], precipitation_mm[i]);
    }
}

void derive_from_soil(const Request *request) { request_rows(request, 4, from_soil_row, request); }
