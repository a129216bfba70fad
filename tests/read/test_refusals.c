/* A bad file gets a message that names the cause. */
#include "reading.h"

static Buffer good_file(int32_t format) {
    switch (format) {
    case 0:
        return write_png(PNG_COLOR_TYPE_GRAY, 16, false, COLS, grey_16);
    case 1:
        return write_jpeg(1, false, 1);
    case 2:
        return write_tiff((TiffSpelling){"wl", "<f4", COMPRESSION_LZW, .tiled = false});
    case 3:
        return write_npy("<f4", false, 1, "(21, 37)");
    case 4:
        return write_asc(ASC_HEADER, "%.2f ", COLS, "\n");
    default:
        return write_raw(">i2", 1201, 1201, 0);
    }
}

static void a_cut_anywhere_is_called_truncated(void **state) {
    (void)state;
    for (int32_t format = 0; format < 6; format++) {
        for (size_t percent = 5; percent < 100; percent += 7) {
            Buffer buffer = good_file(format);
            buffer.count = buffer.count * percent / 100;
            assert_refused(buffer, format == 5 ? "N00E000.hgt" : "", PLAIN, "truncated");
        }
    }
}

static Buffer patched(Buffer buffer, const char *before, size_t skip, const char *type, double width, double height) {
    for (buffer.at = 0; memcmp(buffer.bytes + buffer.at, before, strlen(before)) != 0;) {
        buffer.at++;
    }
    buffer.at += skip;
    put_sample(&buffer, type, width);
    put_sample(&buffer, type, height);
    return buffer;
}

/* The width and the height are a directory's first two entries. */
static Buffer tiff_claiming(uint16_t side) {
    Buffer buffer = good_file(2);
    uint32_t directory;
    memcpy(&directory, buffer.bytes + 4, sizeof directory);
    memcpy(buffer.bytes + directory + 10, &side, sizeof side);
    memcpy(buffer.bytes + directory + 22, &side, sizeof side);
    return buffer;
}

static void a_huge_size_is_refused_on_sight(void **state) {
    (void)state;
    assert_refused(patched(good_file(0), "IHDR", 4, ">u4", 2e9, 2e9), "", PLAIN, "damaged");
    assert_refused(patched(good_file(1), "\xff\xc0", 5, ">u2", 65000, 65000), "", PLAIN, "too large");
    assert_refused(patched(good_file(1), "\xff\xc0", 5, ">u2", 16000, 16000), "", PLAIN, "truncated");
    assert_refused(tiff_claiming(60000), "", PLAIN, "too large");
    assert_refused(tiff_claiming(16000), "", PLAIN, "truncated");
    assert_refused(write_npy("<f4", false, 1, "(99999999999999999999, 9)"), "", PLAIN, "too large");
    assert_refused(write_npy("<f4", false, 1, "(16000, 16000)"), "", PLAIN, "header is wrong");
    assert_refused(text_buffer("ncols 99999\nnrows 99999\ncellsize 1\n1"), "", PLAIN, "no map can have");
    assert_refused(text_buffer("ncols 16000\nnrows 16000\ncellsize 1\n1"), "", PLAIN, "truncated");
    assert_refused(good_file(0), "", (ReadOptions){.max_cells = 100}, "memory");
}

static void a_raw_file_of_unclear_size_asks_for_it(void **state) {
    (void)state;
    assert_refused(write_raw("<u2", COLS, ROWS, 0), "a.raw", PLAIN, "--size");
    assert_refused(write_raw("<f4", 32, 32, 0), "a.raw", PLAIN, "--size 64x64 for 8 bits or --size 32x32 for 32");
    assert_refused(write_raw("<u2", 32, 32, 0), "a.r16", (ReadOptions){.raw_width = 33, .raw_height = 33}, "33 x 33");
    HeightFile file = parsed(write_raw("<u2", 16, 1024, 0), "a.r16", PLAIN);
    assert_non_null(strstr(file.notes[1], "may be wrong"));
    height_file_free(&file);
}

static void mistakes_are_named(void **state) {
    (void)state;
    const char *cases[][2] = {{"", "empty"},
                              {"PK\3\4....", "archive"},
                              {"Dear reader", "known format"},
                              {"<VRTDataset rasterXSize=\"9\">", "gdal_translate"},
                              {"ncols 2\nnrows 1\n1 2", "lacks cellsize"},
                              {"x y z\n0 0 1m\n1 0 2", "line 2: \"1m\""},
                              {"0 0 1\n1 0 2\n0 1\n1 1 4", "line 3 has 2 numbers"},
                              {"0 0 1\n3.3 0.7 2\n1.9 0.1 3\n0.2 4 4", "gdal_grid"},
                              {"ncols 2\n1 2", "lacks nrows"},
                              {"ncols two\nnrows 1\ncellsize 1\n1 2", "line 1: ncols needs a number"},
                              {"ncols -2\nnrows 1\ncellsize 1\n1 2", "no map can have"},
                              {"ncols 2\r\nnrows 1 cellsize 1\r\n1 2m", "line 3: \"2m\""},
                              {"ncols 2\nnrows 1\ncellsize 1\n999.5 1,200", "ambiguous"},
                              {"ncols 2\nnrows 1\ncellsize 1.0000000000000\n1 2 3", "too long"},
                              {"ncols 2\nnrows 1\ncellsize 1\nnodata_value 1\n1 1", "no data"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_refused(text_buffer(cases[i][0]), "", PLAIN, cases[i][1]);
    }
    assert_refused(write_npy("<c8", false, 1, "(21, 37)"), "", PLAIN, "plain numbers");
    assert_refused(write_npy("<f4", false, 1, "(3, 7, 37)"), "", PLAIN, "3 dimensions");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_anywhere_is_called_truncated),
        cmocka_unit_test(a_huge_size_is_refused_on_sight),
        cmocka_unit_test(a_raw_file_of_unclear_size_asks_for_it),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
