/* Soil from climate, life, relief and parent rock (Jenny 1941). */
#include "life/site.h"

#define STRIPPED_SLOPE 1.2f
#define STONY_DEPTH_M 0.2f

/* Rock weathers faster where warm and wet; soil creeps off steep ground and gathers in hollows (Heimsath et al. 1997).
 */
float soil_depth_m(const Site *site) {
    const Weather *weather = &site->weather;
    if (site->cover == COVER_SEA || site->cover == COVER_LAKE) {
        return 0;
    }
    float wet = weather->precipitation_mm / (weather->precipitation_mm + 600);
    float weathered_m = 0.25f + 1.2f * wet * exp_f(0.05f * (clamp_f(weather->temperature_c, -30, 30) - 8));
    float kept = square_f(max_f(1 - site->slope / STRIPPED_SLOPE, 0));
    float gathered = 1 + 0.15f * clamp_f(site->wetness - 6, -3, 6) + 0.1f * clamp_f(site->variation, -3, 3);
    return kept * (weathered_m * gathered * (site->parent == PARENT_LIMY ? 0.6f : 1) + min_f(site->sediment_m, 3));
}

static Soil zonal_soil(const Site *site, const Biome *biome) {
    float moisture = site_moisture(site), mean_c = site->weather.temperature_c;
    if (biome_is(biome, IS_DESERT) || moisture < 0.3f) {
        return site->wetness + 0.5f * site->variation > 12.5f ? SOIL_SALINE : SOIL_DESERT;
    }
    if (site->parent == PARENT_VOLCANIC || site->parent == PARENT_LIMY) {
        return site->parent == PARENT_VOLCANIC ? SOIL_VOLCANIC : SOIL_LIMY;
    }
    if (mean_c + 0.3f * site->variation > 17) {
        return moisture > 0.55f ? SOIL_RED_EARTH : SOIL_BROWN_EARTH;
    }
    if (biome_is(biome, IS_STEPPE) && moisture > 0.42f && moisture < 0.9f) {
        return SOIL_BLACK_EARTH;
    }
    bool leached = moisture > (site->parent == PARENT_SANDY ? 1.7f : 2.8f);
    return leached || biome_is(biome, IS_ACID) ? SOIL_PODZOL : SOIL_BROWN_EARTH;
}

Soil soil_of(const Site *site, const Biome *biome, float depth_m) {
    if (biome->soil) {
        return (Soil)(biome->soil - 1);
    }
    if (depth_m < STONY_DEPTH_M) {
        return SOIL_STONY;
    }
    if (site->weather.temperature_c + 0.3f * site->variation < -6) {
        return SOIL_PERMAFROST;
    }
    bool watered = site->weather.precipitation_mm > 300;
    if (watered && site->slope < 0.05f && (site->sediment_m > 1 || site->wetness > 11.5f)) {
        return SOIL_ALLUVIAL;
    }
    return zonal_soil(site, biome);
}

const SoilRules *soil_rules(void) {
    _Static_assert((int)SOIL_COUNT <= (int)MOST_SOILS, "each soil has its place in the rules");
    static const SoilRules RULES = {.nutrients = {[SOIL_STONY] = 0.3f,
                                                  [SOIL_SAND] = 0.1f,
                                                  [SOIL_DESERT] = 0.45f,
                                                  [SOIL_SALINE] = 0.05f,
                                                  [SOIL_BLACK_EARTH] = 1,
                                                  [SOIL_BROWN_EARTH] = 0.8f,
                                                  [SOIL_PODZOL] = 0.35f,
                                                  [SOIL_RED_EARTH] = 0.45f,
                                                  [SOIL_LIMY] = 0.7f,
                                                  [SOIL_VOLCANIC] = 0.95f,
                                                  [SOIL_ALLUVIAL] = 1,
                                                  [SOIL_GLEY] = 0.35f,
                                                  [SOIL_PEAT] = 0.15f,
                                                  [SOIL_PERMAFROST] = 0.1f},
                                    .flood_mm = {[SOIL_ALLUVIAL] = 500},
                                    .rooting_depth_m = 0.8f,
                                    .growth_offset = 1.315f,
                                    .growth_per_c = 0.119f,
                                    .growth_per_mm = 0.000664f,
                                    .farmland_growth = 0.4f,
                                    .sea_g_l = 35,
                                    .salt_lake_g_l = 120,
                                    .saline_soil_g_l = 10};
    return &RULES;
}
