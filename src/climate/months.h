/* Counts of a year's months. A saved world is read by these formulas, so they never change; their constants may, since
 * each world carries its own. */
#ifndef CUESTA_CLIMATE_MONTHS_H
#define CUESTA_CLIMATE_MONTHS_H

#include "climate/year.h"

typedef struct ClimateRules {
    float all_snow_c, all_rain_c;
    float melt_mm_per_degree_day;
    float thaw_spread_c; /* of the days about a month's mean */
    float lying_snow_mm;

    float sea_ice_air_c;                         /* under which the sea freezes */
    float lake_ice_offset_c;                     /* fresh, shallow water freezes under this much milder air */
    float ice_growth_m2_per_c, ice_melt_m_per_c; /* in a month */
    float sea_freezes_c, freezing_spread_c;      /* winter's ice stops the sea's mean from falling further */

    float wet_month_mm_per_c, coolest_month_c; /* Gaussen's rule */
    float runoff_mm_per_month;                 /* of flow that a catchment stores */
    float months_per_doubling;                 /* of a river's discharge */
} ClimateRules;

/* How many months of the year end with snow on the ground, and with ice on the water. */
int32_t snow_months(const ClimateRules *rules, const Year *year);
int32_t ice_months(const ClimateRules *rules, const Year *year, bool is_lake);

/* How many months a river runs: those that are wet where it is, and as many more as its catchment can carry it. */
int32_t flow_months(const ClimateRules *rules, const Year *year, float discharge_m3_s, float catchment_m2);

#endif
