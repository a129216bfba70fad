/* One terrain gives the same heights in every ordinary spelling. */
#include "reading.h"

static void tiff_in_every_layout(void **state) {
    (void)state;
    const char *modes[] = {"wl", "wb", "wl8", "wb8"}, *types[] = {"<i2", "<u2", "<i4", "<f4", "<f8"};
    const int compressions[] = {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_PACKBITS};
    for (int32_t i = 0; i < 4 * 5 * 4 * 2 * 2; i++) {
        TiffSpelling how = {modes[i % 4],        types[i / 4 % 5], compressions[i / 20 % 4],
                            .tiled = i / 80 % 2, .epsg = 32611,    .step_x = 30,
                            .step_y = 30};
        if (i / 160 && (how.compression == COMPRESSION_LZW || how.compression == COMPRESSION_ADOBE_DEFLATE)) {
            /* libtiff 4.5 cannot itself write the floating-point predictor big-endian. */
            how.predictor = how.type[1] == 'f' && how.mode[1] == 'l' ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL;
        }
        HeightFile file = parsed(write_tiff(how), "misnamed.png", PLAIN);
        assert_true(file.width == COLS && file.white == 0 && file.cell_m == 30);
        assert_ground(file, 0);
    }
}

static void tiff_nodata_in_every_spelling(void **state) {
    (void)state;
    const char *markers[] = {"nan", "-9999", "0", "-3.4028234663852886e+38", "-3.39999999999999996e+38"};
    for (int32_t i = 0; i < 5; i++) {
        HeightFile file = parsed(write_tiff((TiffSpelling){"wl", "<f4", .nodata = markers[i]}), "", PLAIN);
        assert_true(isnan(file.values[0]));
        file.values[0] = (float)ground_m(0, 0);
        assert_ground(file, 0);
    }
}

static void tiff_scale_offset_and_feet(void **state) {
    (void)state;
    TiffSpelling how = {"wl", "<i2",
                        .metadata = "<GDALMetadata><Item name='OFFSET' sample='0' role='offset'>-5</Item>"
                                    "<Item name='SCALE' sample='0' role='scale'>0.5</Item>"
                                    "<Item name='UNITTYPE' sample='0' role='unittype'>ft</Item></GDALMetadata>"};
    HeightFile file = parsed(write_tiff(how), "", PLAIN);
    assert_near(file.values[3], (0.5 * ground_m(3, 0) - 5) * 0.3048, 1e-4);
    height_file_free(&file);
}

static Buffer replaced(Buffer buffer, char from, const char *to) {
    Buffer out = {0};
    for (size_t i = 0; i < buffer.count; i++) {
        bool matches = buffer.bytes[i] == (uint8_t)from;
        put_bytes(&out, matches ? (const void *)to : buffer.bytes + i, matches ? strlen(to) : 1);
    }
    free(buffer.bytes);
    return out;
}

static Buffer as_utf16(Buffer buffer, const char *type) {
    Buffer out = {0};
    put_sample(&out, type, 0xfeff);
    for (size_t i = 0; i < buffer.count; i++) {
        put_sample(&out, type, buffer.bytes[i]);
    }
    free(buffer.bytes);
    return out;
}

static Buffer plain_asc(const char *header) { return write_asc(header, "%.2f ", COLS, "\n"); }

static void ascii_grid_in_every_spelling(void **state) {
    (void)state;
    Buffer spellings[] = {
        plain_asc(ASC_HEADER),
        replaced(plain_asc(ASC_HEADER), '\n', "\r\n"),
        replaced(plain_asc(ASC_HEADER), '\n', "\r"),
        replaced(plain_asc(ASC_HEADER), '.', ","),
        replaced(plain_asc(ASC_HEADER), ' ', "\t"),
        replaced(plain_asc(ASC_HEADER), ' ', "\xc2\xa0"),
        replaced(plain_asc(ASC_HEADER), ' ', ","),
        replaced(replaced(plain_asc(ASC_HEADER), '.', ","), ' ', ";"),
        replaced(write_asc(ASC_HEADER, "%.9E ", 5, "\n"), '.', ","),
        as_utf16(plain_asc(ASC_HEADER), "<u2"),
        as_utf16(plain_asc(ASC_HEADER), ">u2"),
        plain_asc("\xef\xbb\xbf" ASC_HEADER),
        plain_asc("My survey\n\n# from 2019\n" ASC_HEADER "\n"),
        plain_asc("CellSize 12.5\n  NROWS  21\nYLLCENTER 7006.25\nNCols 37\nXLLCENTER 5006.25\n"),
        plain_asc("ncols 37.0\nnrows 21\nxllcorner 5e3\nyllcorner 7000\ndx 12.5\ndy 12.5\n"),
        write_asc(ASC_HEADER, "%.2f, ", COLS, "\n"),
        write_asc(ASC_HEADER, " %+.18e", 10, "\n"),
        write_asc(ASC_HEADER, "%g", 1, "\n"),
    };
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; i++) {
        HeightFile file = parsed(spellings[i], "grid.txt", PLAIN);
        assert_true(file.width == COLS && file.cell_m == 12.5 && file.row_m == 12.5 && !file.has_latitude);
        assert_true(file.place.west == 5000 && file.place.north == 7000 + 12.5 * ROWS);
        assert_ground(file, 0.25);
    }
}

static void ascii_grid_nodata(void **state) {
    (void)state;
    const char *texts[] = {
        "ncols 2 nrows 2 cellsize 5 nodata_value 0\n0 1 2 3", "ncols 2 nrows 2 cellsize 5\n-9.999e3 1 2 3",
        "ncols 2 nrows 2 cellsize 5 nodata_value nan\nNaN 1 2 3", "ncols 2 nrows 2 cellsize 5\n-9999 -9800 2 3"};
    for (int32_t i = 0; i < 4; i++) {
        HeightFile file = parsed(text_buffer(texts[i]), "", PLAIN);
        assert_true(i == 3 ? file.values[0] == -9999 : isnan(file.values[0])); /* the last is an ocean trench */
        assert_true(file.values[3] == 3);
        height_file_free(&file);
    }
}

static void numpy_in_every_type_and_order(void **state) {
    (void)state;
    const char *types[] = {"<f4", ">f4", "<f8", ">f8", "<i2", ">i2", "<u2", "<i4", "<i8"};
    const char *shapes[] = {"(21, 37)", "(1, 21, 37)", "(21L, 37L, 1L)"};
    for (int32_t i = 0; i < 9 * 2 * 3; i++) {
        HeightFile file = parsed(write_npy(types[i % 9], i / 9 % 2, 1 + i / 18, shapes[i / 18]), "", PLAIN);
        assert_true(file.width == COLS && file.white == 0);
        assert_ground(file, 0);
    }
}

static void raw_in_either_byte_order(void **state) {
    (void)state;
    ReadOptions sized = {.raw_width = COLS, .raw_height = ROWS};
    assert_ground(parsed(write_raw("<u2", 33, 33, 0), "a.raw", PLAIN), 0);
    assert_ground(parsed(write_raw(">u2", 33, 33, 32000), "A.R16", PLAIN), 32000);
    assert_ground(parsed(write_raw("<i2", 32, 32, -900), "a.raw", PLAIN), -900);
    assert_ground(parsed(write_raw("<f4", 32, 32, 0.25), "a.r32", PLAIN), 0.25);
    assert_ground(parsed(write_raw(">f4", COLS, ROWS, 0), "a.bin", sized), 0);
    assert_ground(parsed(write_raw("<u2", 64, 32, 0), "a.r16", (ReadOptions){.globe = true}), 0);
    HeightFile file = parsed(write_raw("<u2", 33, 33, 0), "unity.raw", (ReadOptions){.flip = true});
    assert_true(file.white == 65535 && file.values[1] == (float)ground_m(1, 32));
    height_file_free(&file);
}

static Buffer raw_scaled(const char *type, double scale, double offset) {
    Buffer buffer = {0};
    for (int32_t i = 0; i < COLS * ROWS; i++) {
        put_sample(&buffer, type, ground_m(i % COLS, i / COLS) * scale + offset);
    }
    return buffer;
}

static void raw_of_wide_types(void **state) {
    (void)state;
    const struct {
        const char *type;
        double scale, offset, white;
    } cases[] = {{"<u4", 2345678, 0, 0x1p32}, {">u4", 2345678, 0, 0x1p32}, {"<u4", 345678, 0, 0x1p32}, {"<u4", 1, 0, 0},
                 {">i4", 1, -900, 0},         {"<i4", 1, -3000, 0},        {"<f8", 1, 0.25, 0},        {">f8", 1, 0, 0},
                 {"<f4", 1 / 1800.0, 0, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        Buffer buffer = raw_scaled(cases[i].type, cases[i].scale, cases[i].offset);
        HeightFile file = parsed(buffer, "a.raw", (ReadOptions){.raw_width = COLS, .raw_height = ROWS});
        assert_near(file.white, cases[i].white, 0);
        for (int32_t cell = 0; cell < COLS * ROWS; cell++) {
            assert_near((file.values[cell] - cases[i].offset) / cases[i].scale, ground_m(cell % COLS, cell / COLS),
                        1e-3);
        }
        height_file_free(&file);
    }
    assert_ground(parsed(write_raw("<i2", 32, 32, 0), "a.bin", (ReadOptions){.raw_type = {'i', 2, false}}), 0);
    assert_ground(parsed(write_raw("<f8", 32, 32, 0), "a.f64", PLAIN), 0);
}

static void xyz_in_every_spelling(void **state) {
    (void)state;
    const char *spellings[][2] = {{"", "%g %g %.2f\n"},
                                  {"X,Y,Z\r\n", "%g,%g,%.2f\r\n"},
                                  {"\xef\xbb\xbfMy survey of 2019\n\n\"east\";\"north\";\"height\"\n", "%g;%g;%.2f\n"},
                                  {"# points\n", "%g,\t%g,\t%e\r"},
                                  {"z y x\n", "%3$g %2$g %1$g\n"}};
    for (size_t i = 0; i < 2 * (sizeof spellings / sizeof spellings[0]); i++) {
        Buffer buffer = text_buffer(spellings[i / 2][0]);
        for (int32_t cell = 0; cell < COLS * ROWS; cell++) { /* every other list begins in the south */
            int32_t col = cell % COLS, row = i % 2 ? ROWS - 1 - cell / COLS : cell / COLS;
            put_format(&buffer, spellings[i / 2][1], 5000 + 12.5 * col, 7000 - 12.5 * row, ground_m(col, row) + 0.25);
        }
        HeightFile file = parsed(i == 5 ? replaced(buffer, '.', ",") : buffer, "points.txt", PLAIN);
        assert_true(file.width == COLS && file.cell_m == 12.5 && file.place.north == 7006.25);
        assert_ground(file, 0.25);
    }
}

static void bare_samples_may_begin_like_a_header(void **state) {
    (void)state;
    Buffer buffer = write_raw("<u2", 33, 33, 0);
    memcpy(buffer.bytes, (uint8_t[]){'I', 'I', '*', 0}, 4);
    HeightFile file = parsed(buffer, "a.r16", PLAIN);
    assert_true(file.width == 33 && file.values[1] == '*');
    height_file_free(&file);
}

static void assert_levels(HeightFile file, Channel level, double white, double tolerance) {
    assert_true(file.width == COLS && file.height == ROWS && file.white == white && !file.coloured);
    assert_true(file.step == (white == 255));
    for (int32_t i = 0; i < COLS * ROWS; i++) {
        assert_near(file.values[i], level(i % COLS, i / COLS, 0), tolerance);
    }
    height_file_free(&file);
}

static void grey_pictures_in_every_colour_type(void **state) {
    (void)state;
    const int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
    for (int32_t i = 0; i < 8; i++) {
        assert_levels(parsed(write_png(types[i / 2], 16, i % 2, COLS, grey_16), "", PLAIN), grey_16, 65535, 0);
        assert_levels(parsed(write_png(types[i / 2], 8, i % 2, COLS, grey_8), "", PLAIN), grey_8, 255, 0);
    }
    assert_levels(parsed(write_png(PNG_COLOR_TYPE_PALETTE, 8, true, COLS, grey_8), "", PLAIN), grey_8, 255, 0);
    assert_levels(parsed(write_jpeg(1, false, 1), "", PLAIN), grey_8, 255, 2);
    assert_levels(parsed(write_jpeg(3, true, 1), "", PLAIN), grey_8, 255, 2);
    assert_levels(parsed(write_tiff((TiffSpelling){"wl", "<u1", .rgb = false}), "", PLAIN), grey_8, 255, 0);
    assert_levels(parsed(write_tiff((TiffSpelling){"wb", "<u1", .rgb = true}), "", PLAIN), grey_8, 255, 0);
    HeightFile file = parsed(write_tiff((TiffSpelling){"wb", "<u2", .rgb = true}), "", PLAIN);
    assert_true(file.white == 65535);
    assert_ground(file, 0);
    for (int32_t bits = 1; bits <= 4; bits *= 2) {
        file = parsed(write_png(PNG_COLOR_TYPE_GRAY, bits, true, COLS, grey_8), "", PLAIN);
        assert_near(file.values[COLS * ROWS - 1], (grey_8(COLS - 1, ROWS - 1, 0) >> (8 - bits)) * file.step, 0);
        height_file_free(&file);
    }
}

static void photographs_are_turned_upright(void **state) {
    (void)state;
    /* Where the stored picture's first pixel belongs: 1 east, 2 south. */
    const int32_t corners[] = {0, 1, 3, 2, 0, 1, 3, 2};
    for (uint8_t turn = 1; turn <= 8; turn++) {
        HeightFile file = parsed(write_jpeg(1, false, turn), "", PLAIN);
        int32_t east = corners[turn - 1] & 1, south = corners[turn - 1] >> 1;
        assert_int_equal(file.width, turn >= 5 ? ROWS : COLS);
        assert_near(file.values[south * (file.height - 1) * file.width + east * (file.width - 1)], grey_8(0, 0, 0), 2);
        height_file_free(&file);
    }
}

static int32_t painting(int32_t col, int32_t row, int32_t channel) {
    return channel == 3 ? 255 * (col > 0) : (7 * col + 11 * row + 90 * channel) % 256;
}

static int32_t terrain_rgb(int32_t col, int32_t row, int32_t channel) {
    return (ground_m(col, row) + 10000) * 10 >> (16 - 8 * channel) & 255;
}

static void colours_are_heights_only_in_a_tile(void **state) {
    (void)state;
    assert_ground(parsed(write_png(PNG_COLOR_TYPE_RGB, 8, false, COLS, terrarium), "", PLAIN), -699.75);
    assert_ground(parsed(write_png(PNG_COLOR_TYPE_RGB, 8, false, COLS, terrain_rgb), "", PLAIN), 0);
    HeightFile file = parsed(write_png(PNG_COLOR_TYPE_RGBA, 8, false, COLS, painting), "", PLAIN);
    assert_true(file.coloured && file.white == 255 && isnan(file.values[0]));
    assert_near(file.values[1], 0.299 * 7 + 0.587 * 97 + 0.114 * 187, 1e-4);
    height_file_set_range(&file, -100, 410, NAN);
    assert_near(file.values[1], 2 * (0.299 * 7 + 0.587 * 97 + 0.114 * 187) - 100, 1e-4);
    assert_near(file.step, 2, 1e-12);
    height_file_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiff_in_every_layout),
        cmocka_unit_test(tiff_nodata_in_every_spelling),
        cmocka_unit_test(tiff_scale_offset_and_feet),
        cmocka_unit_test(ascii_grid_in_every_spelling),
        cmocka_unit_test(ascii_grid_nodata),
        cmocka_unit_test(numpy_in_every_type_and_order),
        cmocka_unit_test(raw_in_either_byte_order),
        cmocka_unit_test(raw_of_wide_types),
        cmocka_unit_test(xyz_in_every_spelling),
        cmocka_unit_test(bare_samples_may_begin_like_a_header),
        cmocka_unit_test(grey_pictures_in_every_colour_type),
        cmocka_unit_test(photographs_are_turned_upright),
        cmocka_unit_test(colours_are_heights_only_in_a_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
