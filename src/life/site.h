/* What decides the soil and the biome of one place. These are pure functions of a point, in units that do not depend on
 * the size of a cell, so a region may call them at any resolution. */
#ifndef CUESTA_LIFE_SITE_H
#define CUESTA_LIFE_SITE_H

#include "climate/weather.h"
#include "life/biomes.h"
#include "life/fertility.h"
#include "life/ground.h"
#include "life/soils.h"

#define SOIL_CODE(code, name, colour) SOIL_##code,
typedef enum Soil { SOILS(SOIL_CODE) SOIL_COUNT } Soil;
#undef SOIL_CODE

#define HILLSLOPE_M 100.0f

/* A cell wider than a hillslope hides steeper ground, since relief grows only as the root of distance. */
INLINE float hillside_slope(float slope, float cell_m) { return slope * sqrtf(max_f(cell_m / HILLSLOPE_M, 1)); }

/* The wetness index as a hillside feels it, at any size of cell: about 4 on a ridge, 7 on a slope and 12 in a marsh.
 * `slope` is from hillside_slope(). Beyond 2 km of upslope length, water runs in channels and wets nothing more. */
INLINE float hillside_wetness(float catchment_m2, float cell_m, float slope) {
    float upslope_m = catchment_m2 / cell_m * min_f(0.8f * HILLSLOPE_M / cell_m, 1);
    return wetness_index(clamp_f(upslope_m, 15, 2000), slope);
}

/* What the bedrock weathers to. */
typedef enum Parent { PARENT_LOAMY, PARENT_SANDY, PARENT_LIMY, PARENT_VOLCANIC } Parent;

typedef enum Cover { COVER_LAND, COVER_SEA, COVER_LAKE, COVER_PLAYA, COVER_DELTA } Cover;

typedef struct Site {
    Weather weather;
    Cover cover;
    Parent parent;
    float height_m;
    float slope;      /* rise over run, over a hillslope's length or less: see hillside_slope() */
    float sun;        /* 1 on level ground */
    float wetness;    /* see hillside_wetness() */
    float sea_m;      /* the distance to it */
    float sediment_m; /* what rivers have laid down; 0 if unknown */
    float variation;  /* smooth noise of standard deviation 1, for all that is not modelled */

    /* For a recipe's rules: its place on the world's map, and the world's seed for life. */
    const Grid *map;
    float col, row;
    uint64_t seed;
} Site;

INLINE float usual_patch_m(const Grid *map) { return min_f(grid_span_m(map) / 14, 600e3f); }

/* These give a code in the table. Close up, `slope` is that between samples, and `is_dune` says that one was raised. */
uint8_t biome_of(const Biomes *biomes, const Site *site);
uint8_t biome_close_up(const Biomes *biomes, const Site *site, float slope, bool is_dune);
uint8_t biome_of_mild_sea(const Biomes *biomes); /* unless the table has a rule for the sea */

float soil_depth_m(const Site *site); /* unless the soil turns out to be none */
Soil soil_of(const Site *site, const Biome *biome, float depth_m);

/* Those that new worlds get. */
const SoilRules *soil_rules(void);

/* Rain over what the ground could evaporate, allowing for sun and seepage: under 0.2 is desert, over 1 is humid. */
INLINE float site_moisture(const Site *site) {
    float moisture = site->weather.precipitation_mm / (potential_evaporation_mm(&site->weather) * site->sun);
    float seepage = clamp_f(site->wetness - 7, -3, 4) * 0.07f * smoothstep(0.3f, 0.7f, moisture); /* none in deserts */
    return moisture * max_f(1 + seepage + 0.05f * site->variation, 0);
}

#endif
