#include "climate/months.h"

int32_t snow_months(const ClimateRules *rules, const Year *year) {
    float pack_mm = 0;
    int32_t months = 0;
    for (int32_t step = 0; step < 2 * MONTHS; step++) { /* the first year only builds the pack */
        float air_c = year->temperature_c[step % MONTHS];
        float snow_mm = smoothstep(rules->all_rain_c, rules->all_snow_c, air_c) * year->rain_mm[step % MONTHS];
        float melt_mm = rules->melt_mm_per_degree_day * DAYS_A_MONTH * smooth_max(air_c, 0, rules->thaw_spread_c);
        pack_mm = max_f(pack_mm + snow_mm - melt_mm, 0);
        months += step >= MONTHS && pack_mm > rules->lying_snow_mm;
    }
    return months;
}

int32_t ice_months(const ClimateRules *rules, const Year *year, bool is_lake) {
    float ice_m = 0, offset_c = is_lake ? rules->lake_ice_offset_c : 0;
    int32_t months = 0;
    for (int32_t step = 0; step < 2 * MONTHS; step++) { /* ice grows as the root of the frost (Stefan 1891) */
        float frost_c = rules->sea_ice_air_c - (year->temperature_c[step % MONTHS] - offset_c);
        ice_m = frost_c > 0 ? sqrtf(square_f(ice_m) + rules->ice_growth_m2_per_c * frost_c)
                            : max_f(ice_m + rules->ice_melt_m_per_c * frost_c, 0);
        months += step >= MONTHS && ice_m > 0;
    }
    return months;
}

int32_t flow_months(const ClimateRules *rules, const Year *year, float discharge_m3_s, float catchment_m2) {
    float wet_months = 0;
    for (int32_t month = 0; month < MONTHS; month++) {
        float dry_mm = rules->wet_month_mm_per_c * max_f(year->temperature_c[month], rules->coolest_month_c);
        wet_months += year->rain_mm[month] > dry_mm ? 1.0f : 0;
    }
    float depth_mm = discharge_m3_s * (1000 * SECONDS_A_DAY * DAYS_A_YEAR) / max_f(catchment_m2, 1);
    float carried_months =
        depth_mm / rules->runoff_mm_per_month + rules->months_per_doubling * log2_f(1 + discharge_m3_s);
    return discharge_m3_s > 0 ? round_i(clamp_f(wet_months + carried_months, 1, MONTHS)) : 0;
}
