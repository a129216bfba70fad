#include "climate/weather.h"

#include "base/parallel.h"

const ClimateRules *climate_rules(void) {
    static const ClimateRules RULES = {.all_snow_c = -2,
                                       .all_rain_c = 4,
                                       .melt_mm_per_degree_day = MELT_MM_PER_DEGREE_DAY,
                                       .thaw_spread_c = 3,
                                       .lying_snow_mm = 5,
                                       .sea_ice_air_c = SEA_ICE_AIR_C,
                                       .lake_ice_offset_c = 3,
                                       .ice_growth_m2_per_c = 0.018f,
                                       .ice_melt_m_per_c = 0.1f,
                                       .sea_freezes_c = SEA_FREEZES_C,
                                       .freezing_spread_c = 5,
                                       .wet_month_mm_per_c = 2,
                                       .coolest_month_c = 5,
                                       .runoff_mm_per_month = 60,
                                       .months_per_doubling = 1.2f};
    return &RULES;
}

typedef struct WaterBalance {
    const Climate *climate;
    const float *temperature_c, *precipitation_mm;
    float *runoff_mm, *lake_evaporation_mm;
    uint8_t *ice;
} WaterBalance;

INLINE void water_balance_row(const WaterBalance *shared, int32_t row) {
    const WaterBalance balance = *shared;
    const Climate climate = *balance.climate;
    int32_t start = row * climate.map.width, end = start + climate.map.width;
    for (int32_t i = start; i < end; i++) {
        Weather weather =
            weather_at(&climate, (float)(i - start), (float)row, balance.temperature_c[i], balance.precipitation_mm[i]);
        balance.ice[i] = is_under_ice(weather);
        balance.runoff_mm[i] = potential_evaporation_mm(&weather);
    }
    INDEPENDENT
    for (int32_t i = start; i < end; i++) {
        float potential_mm = balance.runoff_mm[i];
        balance.lake_evaporation_mm[i] =
            lake_evaporation_mm(balance.precipitation_mm[i], potential_mm) - balance.precipitation_mm[i];
        balance.runoff_mm[i] = yearly_runoff_mm(balance.precipitation_mm[i], potential_mm);
    }
}
VECTORISE(water_balance_row)

void climate_water_balance(Job *job, const Climate *climate, const float *temperature_c, const float *precipitation_mm,
                           float *runoff_mm, float *lake_evaporation, uint8_t *ice) {
    EACH_ROW(job, &climate->map, water_balance_row,
             (&(WaterBalance){climate, temperature_c, precipitation_mm, runoff_mm, lake_evaporation, ice}));
}
