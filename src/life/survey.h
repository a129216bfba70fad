/* Turns a finished map into a Site for each of its samples. */
#ifndef CUESTA_LIFE_SURVEY_H
#define CUESTA_LIFE_SURVEY_H

#include "base/noise.h"
#include "life/site.h"

/* Fields on the climate's map. `rock` holds Rock, `landform` Landform and `water` Water; those two and the discharge
 * may be NULL. */
typedef struct Country {
    Climate climate;
    Biomes biomes;
    uint64_t seed;
    const float *elevation_m, *temperature_c, *precipitation_mm, *catchment_m2, *discharge_m3_s;
    const uint8_t *water, *rock, *landform;
} Country;

typedef struct SiteSurvey {
    Country country;
    float *slope, *sun, *wetness, *sea_m, *variation;
    uint8_t *cover;
} SiteSurvey;

/* In scratch memory. */
SiteSurvey survey_country(Job *job, const Country *country);

/* Where the results go; each may be NULL. */
typedef struct Habitats {
    uint8_t *biome, *soil;
    float *soil_depth_m, *fertility;
} Habitats;

void survey_classify(Job *job, const SiteSurvey *survey, Habitats out);

/* The noise behind Site.variation, which a closer look at the map continues with more octaves. */
Noise variation_noise(const Grid *map, uint64_t seed);

Parent parent_of_rock(uint8_t rock);

/* field_distance(), with `none_m` where there is no source. */
void distance_or(Job *job, const Grid *grid, const uint8_t *source, float none_m, float *distance_m);

#endif
