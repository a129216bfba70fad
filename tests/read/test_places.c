/* Scale, latitude and position come from the file. Lengths of a degree are those of the WGS 84 ellipsoid. */
#include "reading.h"

static HeightFile placed(uint16_t epsg, double west, double north, double step_x, double step_y, bool point) {
    TiffSpelling how = {"wl",         "<i2",          .epsg = epsg,     .point = point,
                        .west = west, .north = north, .step_x = step_x, .step_y = step_y};
    return parsed(write_tiff(how), "", PLAIN);
}

static void degrees_get_their_true_metric(void **state) {
    (void)state;
    HeightFile file = placed(4326, 10, 60.0105, 0.002, 0.001, false);
    assert_true(file.has_latitude && file.place.in_degrees && file.circumference_m == 0);
    assert_near(file.latitude_deg, 60, 1e-6);
    assert_near(file.cell_m, 2 * 55.800, 0.01);
    assert_near(file.row_m, 111.412, 0.01);
    height_file_free(&file);
    file = placed(4326, -180, 90, 360.0 / COLS, 180.0 / ROWS, false);
    assert_near(file.circumference_m, 40075017, 1);
    height_file_free(&file);
}

static void projections_give_a_latitude(void **state) {
    (void)state;
    const struct {
        uint16_t epsg;
        double west, north, latitude_deg, cell_m;
    } places[] = {{32631, 448252, 5411935, 48.86, 10},  /* Paris */
                  {32756, 334900, 6252290, -33.86, 10}, /* Sydney */
                  {27700, 216670, 771280, 56.80, 10},   /* Ben Nevis */
                  {3857, 0, 8399738, 60, 5}};
    for (int32_t i = 0; i < 4; i++) {
        HeightFile file = placed(places[i].epsg, places[i].west, places[i].north, 10, 10, false);
        assert_near(file.latitude_deg, places[i].latitude_deg, 0.01);
        assert_near(file.cell_m, places[i].cell_m, 0.001);
        height_file_free(&file);
    }
    HeightFile unknown = placed(32767, 0, 0, 10, 10, false);
    assert_true(!unknown.has_latitude && unknown.cell_m == 10);
    height_file_free(&unknown);
}

static void corners_are_outer_and_north_is_up(void **state) {
    (void)state;
    HeightFile file = placed(32631, 1000, 2000, 10, 20, true);
    assert_true(file.place.west == 995 && file.place.north == 2010 && file.place.tags.keys[11] == 1);
    assert_ground(file, 0);
}

static void srtm_lies_where_its_name_says(void **state) {
    (void)state;
    HeightFile file = parsed(write_raw(">i2", 1201, 1201, -500), "N10E010/s61w072.HGT", PLAIN);
    assert_near(file.latitude_deg, -60.5, 1e-9);
    assert_near(file.place.west, -72 - 0.5 / 1200, 1e-9);
    assert_near(file.cell_m / file.row_m, cos(60.5 / 57.29578), 0.002);
    assert_ground(file, -500);
}

static void tiles_lie_where_their_path_says(void **state) {
    (void)state;
    HeightFile file = parsed(write_png(PNG_COLOR_TYPE_RGB, 8, false, ROWS, terrarium), "t/10/531/364.png", PLAIN);
    assert_near(file.latitude_deg, 45.95, 0.01); /* by Mont Blanc */
    assert_near(file.cell_m * ROWS, 27210, 20);
    height_file_free(&file);
}

static void ascii_grids_may_be_in_degrees(void **state) {
    (void)state;
    const char *header = "ncols 37 nrows 21 xllcorner 7 yllcorner 45 cellsize 0.000833333\n";
    HeightFile file = parsed(write_asc(header, "%g ", COLS, "\n"), "", PLAIN);
    assert_near(file.row_m, 92.61, 0.01);
    height_file_free(&file);
    file = parsed(write_asc("ncols 37 nrows 21 xllcorner 0 yllcorner 0 cellsize 0.25\n", "%g ", 1, ""), "", PLAIN);
    assert_true(file.cell_m == 0.25);
    height_file_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(degrees_get_their_true_metric),     cmocka_unit_test(projections_give_a_latitude),
        cmocka_unit_test(corners_are_outer_and_north_is_up), cmocka_unit_test(srtm_lies_where_its_name_says),
        cmocka_unit_test(tiles_lie_where_their_path_says),   cmocka_unit_test(ascii_grids_may_be_in_degrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
