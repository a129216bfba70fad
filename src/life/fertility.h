/* What a soil gives to crops. A saved world is read by this formula, so it never changes; its constants may, since each
 * world carries its own. */
#ifndef CUESTA_LIFE_FERTILITY_H
#define CUESTA_LIFE_FERTILITY_H

#include "base/maths.h"

enum { MOST_SOILS = 32 };

typedef struct SoilRules {
    float nutrients[MOST_SOILS], flood_mm[MOST_SOILS]; /* by Soil; a river's floods count as rain */
    float rooting_depth_m;
    float growth_offset, growth_per_c, growth_per_mm; /* the Miami model of plant growth (Lieth 1975) */
    float farmland_growth;                            /* the share of its greatest that good farmland needs */
    float sea_g_l, salt_lake_g_l, saline_soil_g_l;
} SoilRules;

/* From 0 to 1: the soil's nutrients and depth, and the climate's warmth and rain. */
INLINE float soil_fertility(const SoilRules *rules, int32_t soil, float depth_m, float temperature_c,
                            float precipitation_mm) {
    float by_warmth = 1 / (1 + exp_f(rules->growth_offset - rules->growth_per_c * temperature_c));
    float by_water = 1 - exp_f(-rules->growth_per_mm * (precipitation_mm + rules->flood_mm[soil]));
    float growth = min_f(min_f(by_warmth, by_water) / rules->farmland_growth, 1);
    return rules->nutrients[soil] * sqrtf(clamp_f(depth_m / rules->rooting_depth_m, 0, 1)) * max_f(growth, 0);
}

#endif
