/* Writes a few good files for the fuzzer of one format to start from: make_seeds FORMAT FOLDER. */
#include "../read/writers.h"
#include "raster_header.h"

static const char *wanted_format, *folder;

/* `extra` follows the file, as fuzz_readers.c expects it. */
static void seed(const char *format, Buffer buffer, const char *extra) {
    static int32_t count;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed%d", folder, count++);
    FILE *stream = strcmp(format, wanted_format) == 0 ? fopen(path, "wb") : NULL;
    if (stream) {
        fwrite(buffer.bytes, 1, buffer.count, stream);
        fprintf(stream, "@@%s%c", extra, 0);
        fclose(stream);
    }
    free(buffer.bytes);
}

static Buffer raster(Header header, Channel level) {
    Buffer buffer = {0};
    int32_t channels = header.channels + 1;
    put_bytes(&buffer, &header, sizeof header);
    for (int32_t i = 0; i < header.width * header.height * channels; i++) {
        put_sample(&buffer, header.type ? "<u2" : "<u1",
                   level(i / channels % header.width, i / channels / header.width, i % channels));
    }
    return buffer;
}

int main(int count, char **arguments) {
    if (count != 3) {
        return 2;
    }
    wanted_format = arguments[1];
    folder = arguments[2];
    seed("text", write_asc(ASC_HEADER, "%.2f ", COLS, "\r\n"), "");
    seed("text", write_asc("\xef\xbb\xbfNCOLS 37\nNROWS 21\nXLLCENTER 1,5\ndx 0,001\ndy 0,002\n", "%e;", 9, "\n"), "");
    Buffer small = {0};
    put_format(&small, "ncols 3 nrows 2 cellsize 1 # note\n1,5 -9999 nan\n1d2 0 \xe2\x88\x92"
                       "4\n");
    seed("text", small, "");
    Buffer points = {0};
    put_format(&points, "A title\nx;y;z\n0;0;1,5\n1;0;2\n0;1;NA\n1;1;4\n");
    seed("text", points, "");
    seed("npy", write_npy("<f4", false, 1, "(21, 37)"), "");
    seed("npy", write_npy(">i2", true, 2, "(1, 21, 37)"), "");
    seed("raw", write_raw("<u2", 9, 9, 0), "a.raw");
    seed("raw", write_raw(">f4", 8, 8, 0), "a.r32");
    seed("raster", raster((Header){8, 8, .channels = 3, .flags = 1}, terrarium), "3/4/5.png");
    seed("raster", raster((Header){9, 7, .orientation = 6, .flags = 3}, grey_8), "");
    seed("raster", raster((Header){9, 5, 4, .system = 1, .transform = {-202.5, 45, 0, 112.5, 0, -45}}, grey_16), "ft");
    seed("raster", raster((Header){8, 4, 4, .system = 2, .scale = 2, .transform = {0, 0, 30, 9e5, 30, 0}}, grey_16),
         "cell_m=9 row_m=9 latitude_deg=5 step=30 rows=8 placed=0 equator_m=9e6");
    return 0;
}
