/* The climate's parts, against answers that are known. */
#include "climate/sunlight.h"
#include "climate/transport.h"
#include "lands.h"

/* A year that peaks in July: its rain too, if `summer_rain` is positive. */
static Year sine_year(float mean_c, float amplitude_c, float total_mm, float summer_rain) {
    Year year;
    for (int32_t month = 0; month < MONTHS; month++) {
        float season = -cos_f((float)month * 2 * PI_F / MONTHS);
        year.temperature_c[month] = mean_c + amplitude_c * season;
        year.rain_mm[month] = total_mm / MONTHS * (1 + summer_rain * season);
    }
    return year;
}

static void koppen_classes_follow_their_rules_in_both_hemispheres(void **state) {
    (void)state;
    const struct {
        float mean_c, amplitude_c, total_mm, summer_rain;
        Koppen expected;
    } cases[] = {{26, 1, 2400, 0.2f, KOPPEN_Af},  {26, 2, 2400, 0.9f, KOPPEN_Am},   {26, 3, 1000, 0.95f, KOPPEN_Aw},
                 {25, 3, 1000, -0.9f, KOPPEN_As}, {24, 9, 100, 0, KOPPEN_BWh},      {9, 15, 100, 0, KOPPEN_BWk},
                 {25, 4, 700, 0.9f, KOPPEN_BSh},  {8, 13, 290, 0, KOPPEN_BSk},      {8, 13, 310, 0, KOPPEN_Dfb},
                 {16, 8, 600, -0.8f, KOPPEN_Csa}, {19, 8, 1300, 0.9f, KOPPEN_Cwa},  {10, 7, 700, 0, KOPPEN_Cfb},
                 {5, 5.5f, 900, 0, KOPPEN_Cfc},   {9, 11.9f, 900, 0, KOPPEN_Cfb},   {9, 15, 700, 0.9f, KOPPEN_Dwa},
                 {-4, 18, 400, 0.3f, KOPPEN_Dfc}, {-12, 29, 250, 0.3f, KOPPEN_Dfd}, {-8, 14, 10, 0, KOPPEN_ET},
                 {-30, 15, 100, 0, KOPPEN_EF}};
    for (int32_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        float north = i % 2 ? -1 : 1;
        Year year = sine_year(cases[i / 2].mean_c, north * cases[i / 2].amplitude_c, cases[i / 2].total_mm,
                              north * cases[i / 2].summer_rain);
        assert_int_equal(koppen_of(&year), cases[i / 2].expected);
    }
}

static void sunlight_averages_to_one_over_the_globe(void **state) {
    (void)state;
    for (int32_t tilt_deg = 0; tilt_deg <= 90; tilt_deg += 30) {
        float sum = 0, sun[MONTHS];
        for (int32_t band = 0; band < 200; band++) { /* of equal area */
            sum += monthly_sun(asin_f(((float)band + 0.5f) / 100 - 1), (float)tilt_deg, 0, sun) / 200;
        }
        assert_between(sum, 0.997, 1.003);
    }
    assert_between(daily_sun(0, 0), 4 / PI - 1e-4, 4 / PI + 1e-4);
    assert_between(daily_sun(1.4f, -0.4f), 0, 1e-4); /* the polar night */
}

static void transport_moves_a_puff_at_the_winds_speed_across_the_seam(void **state) {
    (void)state;
    Job job;
    job_begin(&job, NULL);
    Grid grid = grid_globe(64, 64e5);
    Transport transport = transport_new(&job, &grid);
    float *open = FIELD(&job, &grid), *puff = FIELD_ZEROED(&job, &grid);
    for (int32_t i = 0; i < grid_cells(&grid); i++) {
        open[i] = 1;
        transport.east_m_s[i] = 2 * grid_east_m(&grid, i / 64);
        transport.north_m_s[i] = 0;
        transport.mixing_m2_s[i] = 3e9f;
    }
    transport.open = open;
    transport.step_s = 1;
    transport_plan(&job, &transport);
    puff[15 * 64 + 62] = 1 / grid_east_m(&grid, 15);
    for (int32_t step = 0; step < 3; step++) {
        transport_step(&job, &transport, puff);
    }
    double mass = 0, moved = 0;
    for (int32_t i = 0; i < grid_cells(&grid); i++) {
        assert_true(puff[i] >= 0);
        mass += puff[i] * grid_east_m(&grid, i / 64);
        moved += (double)puff[i] * grid_east_m(&grid, i / 64) * (wrap_i(i % 64 - 62 + 12, 64) - 12);
    }
    assert_between(mass, 0.999, 1.001);
    assert_between(moved, 5.98, 6.02);
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
}

static void water_and_snow_balance_as_measured(void **state) {
    (void)state;
    assert_between(yearly_runoff_mm(1000, 500), 540, 580); /* Budyko's 56%, 31% and 11% */
    assert_between(yearly_runoff_mm(1000, 1000), 280, 320);
    assert_between(yearly_runoff_mm(1000, 2000), 90, 120);
    assert_true(yearly_runoff_mm(0, 5) == 0);
    Weather tropics = {26, 2000, {.warmest_c = 1, .coldest_c = -1, .sun = 1.2f}};
    assert_between(potential_evaporation_mm(&tropics), 1400, 1800);
    Weather alps = {-7, 1800, {.warmest_c = 8, .coldest_c = -8}},
            siberia = {-12, 250, {.warmest_c = 26, .coldest_c = -26}};
    assert_true(snow_surplus_mm(&alps) > 0 && snow_surplus_mm(&siberia) < 0);
    Year mild = sine_year(11, 6, 900, 0), snowy = sine_year(2, 15, 600, 0), arctic = sine_year(-17, 17, 150, 0);
    assert_int_equal(snow_months(climate_rules(), &mild) + ice_months(climate_rules(), &mild, false), 0);
    assert_between(snow_months(climate_rules(), &snowy), 4, 7);
    assert_int_equal(ice_months(climate_rules(), &arctic, false), 12);
}

static void small_streams_of_dry_lands_are_seasonal(void **state) {
    (void)state;
    Year wet = sine_year(10, 7, 1000, 0), steppe = sine_year(18, 9, 350, -0.8f), desert = sine_year(24, 9, 40, 0);
    assert_int_equal(flow_months(climate_rules(), &wet, 0.02f, 1e6f), 12);
    assert_between(flow_months(climate_rules(), &steppe, 0.05f, 5e7f), 3, 8);
    assert_between(flow_months(climate_rules(), &desert, 0.01f, 1e9f), 1, 2);
    assert_int_equal(flow_months(climate_rules(), &desert, 2800, 3e12f), 12); /* a Nile */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(koppen_classes_follow_their_rules_in_both_hemispheres),
        cmocka_unit_test(sunlight_averages_to_one_over_the_globe),
        cmocka_unit_test(transport_moves_a_puff_at_the_winds_speed_across_the_seam),
        cmocka_unit_test(water_and_snow_balance_as_measured),
        cmocka_unit_test(small_streams_of_dry_lands_are_seasonal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
