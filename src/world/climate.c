#include "world/climate.h"

ClimateSettings world_climate_settings(const cuesta_world *world) {
    ClimateSettings settings = climate_default_settings();
    settings.tilt_deg = world_setting(world, SET_AXIAL_TILT);
    settings.warming_c = world_setting(world, SET_WARMING);
    settings.rain_factor = world_setting(world, SET_RAIN);
    settings.latitude_deg = world_setting(world, SET_LATITUDE);
    settings.wind_from_deg = world_setting(world, SET_WIND_FROM);
    return settings;
}

bool world_climate(const cuesta_world *world, Climate *climate) {
    *climate = (Climate){
        .map = world->grid, .settings = world_climate_settings(world), .cells = world->kept[KEPT_CLIMATE].records};
    return kept_grid(world, KEPT_CLIMATE, &climate->coarse) && world->layers[LAYER_TEMPERATURE] &&
           world->layers[LAYER_PRECIPITATION];
}

bool world_country(const cuesta_world *world, Country *country) {
    void *const *layers = world->layers;
    *country = (Country){.biomes = world->biomes,
                         .seed = world_stream(world, "life"),
                         .elevation_m = layers[LAYER_ELEVATION],
                         .temperature_c = layers[LAYER_TEMPERATURE],
                         .precipitation_mm = layers[LAYER_PRECIPITATION],
                         .catchment_m2 = layers[LAYER_DRAINAGE_AREA],
                         .discharge_m3_s = layers[LAYER_DISCHARGE],
                         .water = layers[LAYER_WATER],
                         .rock = layers[LAYER_ROCK],
                         .landform = layers[LAYER_LANDFORM]};
    return country->elevation_m && country->catchment_m2 && country->discharge_m3_s && country->water &&
           world_climate(world, &country->climate);
}
