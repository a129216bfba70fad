/* Biomes and soils, and the habitat layers that are worked out on request. */
#include "world/build.h"

#include "life/ground.h"
#include "world/climate.h"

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

static void classify_world(Job *job, const cuesta_world *world, Habitats out) {
    Country country;
    if (job_ok(job) && world_country(world, &country)) {
        ScratchMark mark = scratch_mark(job);
        SiteSurvey survey = survey_country(job, &country);
        survey_classify(job, &survey, out);
        scratch_release(job, mark);
    }
}

static void warn_of_idle_rules(const Build *build, const uint8_t *codes) {
    const Biomes *biomes = &build->world->biomes;
    for (int32_t code = 0; job_ok(build->job) && code < biomes->count; code++) {
        bool is_wanted = biomes->rows[code].rule.is_given || code >= BIOME_ROWS.built_in.count;
        if (is_wanted && !memchr(codes, code, (size_t)grid_cells(build->grid))) {
            world_warn(
                build->job, build->world, "the biome '%s' covers none of this world; %s", biomes->rows[code].name,
                biomes->rows[code].rule.is_given ? "widen its rule, or change the climate" : "give it a \"rule\"");
        }
    }
}

void stage_life(Build *build) {
    uint8_t *biome = world_add_layer(build->job, build->world, LAYER_BIOME);
    uint8_t *soil = world_add_layer(build->job, build->world, LAYER_SOIL);
    classify_world(build->job, build->world, (Habitats){.biome = biome, .soil = soil});
    figure_class_shares(build, LAYER_BIOME);
    warn_of_idle_rules(build, biome);
}

bool has_country(const cuesta_world *world) {
    Country country;
    return world->layers[LAYER_BIOME] && world->layers[LAYER_SOIL] && world->layers[LAYER_RECEIVER] &&
           world_country(world, &country);
}

bool has_ground(const cuesta_world *world) { return world->layers[LAYER_ELEVATION] != NULL; }

void derive_soil_depth(Job *job, const cuesta_world *world, void *values) {
    classify_world(job, world, (Habitats){.soil_depth_m = values});
}

void derive_fertility(Job *job, const cuesta_world *world, void *values) {
    classify_world(job, world, (Habitats){.fertility = values});
}

/* Typical of each kind of water: salt gathers wherever water leaves only by evaporating. */
static float salinity_g_l(uint8_t water, bool is_end, const Biome *biome, uint8_t soil) {
    if (water == WATER_SEA || (water == WATER_LAKE && is_end)) {
        return water == WATER_SEA ? 35 : 120;
    }
    return max_f(biome->salinity_g_l, water == WATER_LAND && soil == SOIL_SALINE ? 10 : 0);
}

void derive_salinity(Job *job, const cuesta_world *world, void *values) {
    const uint8_t *water = world->layers[LAYER_WATER], *biome = world->layers[LAYER_BIOME],
                  *soil = world->layers[LAYER_SOIL];
    const int32_t *receiver = world->layers[LAYER_RECEIVER];
    for (int32_t i = 0, cells = job_ok(job) ? grid_cells(&world->grid) : 0; i < cells; i++) {
        ((float *)values)[i] = salinity_g_l(water[i], receiver[i] == i, &world->biomes.rows[biome[i]], soil[i]);
    }
}

void derive_slope(Job *job, const cuesta_world *world, void *values) {
    ground_slope(job, &world->grid, world->layers[LAYER_ELEVATION], values, NULL);
}

void derive_aspect(Job *job, const cuesta_world *world, void *values) {
    ground_slope(job, &world->grid, world->layers[LAYER_ELEVATION], NULL, values);
}

void derive_sun(Job *job, const cuesta_world *world, void *values) {
    Sky sky = {world_setting(world, SET_LATITUDE), world_setting(world, SET_AXIAL_TILT)};
    ground_sun(job, &world->grid, world->layers[LAYER_ELEVATION], sky, values);
}

void derive_wetness(Job *job, const cuesta_world *world, void *values) {
    ground_wetness(job, &world->grid, world->layers[LAYER_ELEVATION], world->layers[LAYER_DRAINAGE_AREA], values);
}

void derive_water_distance(Job *job, const cuesta_world *world, void *values) {
    uint32_t kinds = 1 << WATER_SEA | 1 << WATER_LAKE | 1 << WATER_RIVER;
    distance_to_water(job, &world->grid, world->layers[LAYER_WATER], kinds, -1, values);
}
