/* Soil from climate, life, relief and parent rock (Jenny 1941). */
#include "life/site.h"

#define STRIPPED_SLOPE 1.2f
#define STONY_DEPTH_M 0.2f
#define ROOTING_DEPTH_M 0.8f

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

Soil soil_of(const Site *site, const Biome *biome) {
    if (biome->soil) {
        return (Soil)(biome->soil - 1);
    }
    if (soil_depth_m(site) < STONY_DEPTH_M) {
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

/* The climate's part is the Miami model of plant growth (Lieth 1975), as a share of what good farmland needs. */
float soil_fertility(Soil soil, float depth_m, float temperature_c, float precipitation_mm) {
    static const float NUTRIENTS[SOIL_COUNT] = {
        [SOIL_STONY] = 0.3f,    [SOIL_SAND] = 0.1f,        [SOIL_DESERT] = 0.45f, [SOIL_SALINE] = 0.05f,
        [SOIL_BLACK_EARTH] = 1, [SOIL_BROWN_EARTH] = 0.8f, [SOIL_PODZOL] = 0.35f, [SOIL_RED_EARTH] = 0.45f,
        [SOIL_LIMY] = 0.7f,     [SOIL_VOLCANIC] = 0.95f,   [SOIL_ALLUVIAL] = 1,   [SOIL_GLEY] = 0.35f,
        [SOIL_PEAT] = 0.15f,    [SOIL_PERMAFROST] = 0.1f};
    float by_warmth = 1 / (1 + exp_f(1.315f - 0.119f * temperature_c));
    float watered_mm = precipitation_mm + (soil == SOIL_ALLUVIAL ? 500.0f : 0); /* its river floods it */
    float growth = min_f(min_f(by_warmth, 1 - exp_f(-0.000664f * watered_mm)) / 0.4f, 1);
    return NUTRIENTS[soil] * sqrtf(clamp_f(depth_m / ROOTING_DEPTH_M, 0, 1)) * max_f(growth, 0);
}
