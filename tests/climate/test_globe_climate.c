/* A globe's climate has Earth's patterns on ground that is not Earth's, and favours no longitude or hemisphere. */
#include "lands.h"

enum { COLS = 144, ROWS = 72 };

static int32_t cell_at(float latitude_deg, float longitude_deg) {
    return floor_i((90 - latitude_deg) / 2.5f) * COLS + floor_i((longitude_deg + 180) / 2.5f);
}

static void raise_block(float *elevation_m, float south, float north, float west, float east, float height_m) {
    for (int32_t row = cell_at(north, 0) / COLS; row < cell_at(south, 0) / COLS; row++) {
        for (int32_t col = cell_at(0, west) % COLS; col < cell_at(0, east) % COLS; col++) {
            elevation_m[row * COLS + col] = height_m;
        }
    }
}

/* One low continent from pole to pole, nearly, and one in the north with a plateau. */
static float *two_continents(Job *job) {
    float *elevation_m = SCRATCH_ZEROED(job, float, COLS *ROWS);
    raise_block(elevation_m, -60, 65, -130, -80, 200);
    raise_block(elevation_m, -55, -35, -130, -122, 2200);
    raise_block(elevation_m, 12, 70, 20, 120, 200);
    raise_block(elevation_m, 28, 40, 60, 90, 4500);
    return elevation_m;
}

static Solved globe_of(Job *job, const float *elevation_m, float tilt_deg) {
    ClimateSettings settings = climate_default_settings();
    settings.tilt_deg = tilt_deg;
    return solved(job, grid_globe(COLS, 4e7), settings, elevation_m);
}

static void coasts_monsoons_and_shadows_are_like_earths(void **state) {
    (void)state;
    Job job;
    job_begin(&job, NULL);
    Solved globe = globe_of(&job, two_continents(&job), 23.44f);
    const ClimateCell *cells = globe.climate.cells;
    const float *rain_mm = globe.precipitation_mm;
    for (int32_t side = -1; side <= 1; side += 2) {
        float north = (float)side;
        assert_between(cells[cell_at(16 * north, -30)].wind_east_m_s, -9, -3); /* trades */
        assert_between(cells[cell_at(16 * north, -30)].wind_north_m_s * north, -5, -0.5);
        assert_between(cells[cell_at(48 * north, -30)].wind_east_m_s, 1.5, 11); /* westerlies */
        const ClimateCell *off_west = &cells[cell_at(26 * north, -133)], *off_east = &cells[cell_at(26 * north, -79)];
        assert_between(off_east->sea_c - off_west->sea_c, 2, 10);
        assert_between(off_east->current_north_m_s * north, 0.02, 1);
        assert_between(off_west->current_north_m_s * north, -1, -0.005);
        assert_between(rain_mm[cell_at(24 * north, -127)], 0, 300);
        assert_between(rain_mm[cell_at(26 * north, -82)], 550, 2500);
    }
    assert_between(rain_mm[cell_at(1, -100)], 1400, 4000);
    assert_between(rain_mm[cell_at(-46, -129)] / rain_mm[cell_at(-46, -118)], 2.5, 30);
    assert_between(cells[cell_at(56, 22)].seasons.coldest_c - cells[cell_at(56, 110)].seasons.coldest_c, 4, 30);
    const float *monsoon = cells[cell_at(21, 85)].rain_share;
    assert_between(monsoon[5] + monsoon[6] + monsoon[7] + monsoon[8], 0.55, 1);
    assert_between(rain_mm[cell_at(21, 85)], 600, 4000);
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
}

/* Land across the northern subtropics, with an ocean to its south and a limb across the equator in its west. */
static float *continent_with_limb(Job *job, float plateau_m) {
    float *elevation_m = SCRATCH_ZEROED(job, float, COLS *ROWS);
    raise_block(elevation_m, 15, 60, -150, -20, 200);
    raise_block(elevation_m, -25, 15, -150, -110, 200);
    raise_block(elevation_m, 28, 38, -75, -50, plateau_m);
    return elevation_m;
}

static float rain_between(const Solved *globe, int32_t cell, int32_t first_month, int32_t months) {
    Year year = year_of(globe, cell);
    float sum_mm = 0;
    for (int32_t month = first_month; month < first_month + months; month++) {
        sum_mm += year.rain_mm[month % MONTHS];
    }
    return sum_mm;
}

enum { FEBRUARY = 1, JUNE = 5, DECEMBER = 11 };

static void a_plateau_brings_a_monsoon_and_dries_the_land_to_its_west(void **state) {
    (void)state;
    Job job;
    job_begin(&job, NULL);
    Solved high = globe_of(&job, continent_with_limb(&job, 4500), 23.44f);
    Solved low = globe_of(&job, continent_with_limb(&job, 200), 23.44f);
    int32_t foot = cell_at(21, -64), west = cell_at(29, -92);
    assert_between(rain_between(&high, foot, JUNE, 4), 700, 2500);
    assert_between(rain_between(&high, foot, JUNE, 4) / rain_between(&low, foot, JUNE, 4), 3, 50);
    assert_between(rain_between(&high, foot, FEBRUARY, 3), 0, 60);
    assert_between(high.precipitation_mm[west] / low.precipitation_mm[west], 0, 0.8);
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
}

static void the_coast_that_feeds_a_monsoon_is_dry_on_the_equator(void **state) {
    (void)state;
    Job job;
    job_begin(&job, NULL);
    Solved high = globe_of(&job, continent_with_limb(&job, 4500), 23.44f);
    Solved low = globe_of(&job, continent_with_limb(&job, 200), 23.44f);
    int32_t coast = cell_at(4, -112), interior = cell_at(4, -135);
    assert_between(high.precipitation_mm[coast], 100, 700);
    assert_between(low.precipitation_mm[coast], 1400, 4000);
    assert_between(high.precipitation_mm[interior], 1000, 4000);
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
}

static void subtropical_summers_are_dry_on_a_west_coast_and_wet_on_an_east_coast(void **state) {
    (void)state;
    Job job;
    job_begin(&job, NULL);
    Solved globe = globe_of(&job, continent_with_limb(&job, 200), 23.44f);
    int32_t west = cell_at(38, -149), east = cell_at(33, -24);
    assert_between(rain_between(&globe, west, JUNE, 3) / rain_between(&globe, west, DECEMBER, 3), 0, 0.3);
    assert_between(rain_between(&globe, east, JUNE, 3) / rain_between(&globe, east, DECEMBER, 3), 1, 10);
    Year year = year_of(&globe, west);
    assert_in_range(koppen_of(&year), KOPPEN_Csa, KOPPEN_Csb);
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
}

static int32_t rolled_and_flipped(int32_t cell) { return (ROWS - 1 - cell / COLS) * COLS + (cell + 61) % COLS; }

static void rolled_and_flipped_ground_has_the_same_climate(void **state) {
    (void)state;
    Job job;
    job_begin(&job, NULL);
    float *elevation_m = two_continents(&job), *moved_m = SCRATCH(&job, float, COLS *ROWS);
    for (int32_t i = 0; i < COLS * ROWS; i++) {
        moved_m[rolled_and_flipped(i)] = elevation_m[i];
    }
    Solved globe = globe_of(&job, elevation_m, 23.44f), moved = globe_of(&job, moved_m, 23.44f);
    for (int32_t i = 0; i < COLS * ROWS; i++) {
        Year here = year_of(&globe, i), there = year_of(&moved, rolled_and_flipped(i));
        for (int32_t month = 0; month < MONTHS; month++) {
            assert_between(here.temperature_c[month] - there.temperature_c[(month + 6) % MONTHS], -0.1, 0.1);
            assert_between((here.rain_mm[month] + 5) / (there.rain_mm[(month + 6) % MONTHS] + 5), 0.98, 1.02);
        }
    }
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
}

static void no_tilt_gives_no_seasons(void **state) {
    (void)state;
    Job job;
    job_begin(&job, NULL);
    Solved globe = globe_of(&job, two_continents(&job), 0);
    for (int32_t i = 0; i < COLS * ROWS; i++) {
        Year year = year_of(&globe, i);
        for (int32_t month = 1; month < MONTHS; month++) {
            assert_true(year.temperature_c[month] == year.temperature_c[0] && year.rain_mm[month] == year.rain_mm[0]);
        }
    }
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
}

static void a_planet_with_no_sea_has_no_rain(void **state) {
    (void)state;
    Job job;
    job_begin(&job, NULL);
    float *elevation_m = two_continents(&job);
    for (int32_t i = 0; i < COLS * ROWS; i++) {
        elevation_m[i] += 10;
    }
    Solved globe = globe_of(&job, elevation_m, 23.44f);
    double sum_mm = 0;
    for (int32_t i = 0; i < COLS * ROWS; i++) {
        assert_between(globe.temperature_c[i], -80, 50);
        sum_mm += globe.precipitation_mm[i];
    }
    assert_between(sum_mm / (COLS * ROWS), 0, 100);
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coasts_monsoons_and_shadows_are_like_earths),
        cmocka_unit_test(a_plateau_brings_a_monsoon_and_dries_the_land_to_its_west),
        cmocka_unit_test(the_coast_that_feeds_a_monsoon_is_dry_on_the_equator),
        cmocka_unit_test(subtropical_summers_are_dry_on_a_west_coast_and_wet_on_an_east_coast),
        cmocka_unit_test(rolled_and_flipped_ground_has_the_same_climate),
        cmocka_unit_test(no_tilt_gives_no_seasons),
        cmocka_unit_test(a_planet_with_no_sea_has_no_rain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
