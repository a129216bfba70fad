/* Files of bare samples: RAW, r16 and r32. */
#include "read/reader.h"

/* How many times smoother another reading must be, to be believed over the usual one. */
static const double CLEARLY_SMOOTHER = 2;

/* The height of a map `aspect` times as wide that fills the file, or 0. */
static size_t fitting_height(size_t bytes, size_t sample_bytes, size_t aspect) {
    size_t side = (size_t)(sqrt((double)bytes / (double)(sample_bytes * aspect)) + 0.5);
    return side * side * aspect * sample_bytes == bytes ? side : 0;
}

/* The bytes in a sample that a name's ending gives, 0 if it leaves them open, or -1 if it is no RAW file's. */
static int32_t named_bytes(const char *name) {
    static const struct {
        const char *ending;
        int32_t bytes;
    } ENDINGS[] = {{".raw", 0}, {".r8", 1}, {".r16", 2}, {".r32", 4}, {".f32", 4}, {".r64", 8}, {".f64", 8}};
    for (size_t i = 0; i < sizeof ENDINGS / sizeof ENDINGS[0]; i++) {
        if (name_ends(name, ENDINGS[i].ending)) {
            return ENDINGS[i].bytes;
        }
    }
    return -1;
}

bool height_file_may_be_raw(const char *name, const ReadOptions *options) {
    return named_bytes(name) >= 0 || options->raw_width > 0 || options->raw_type.bytes > 0;
}

/* Returns the bytes in a sample, or 0 after a failure. */
static size_t find_layout(Reader *reader) {
    const ReadOptions *options = &reader->options;
    int32_t given = options->raw_type.bytes ? options->raw_type.bytes : named_bytes(reader->name);
    size_t named = given > 0 ? (size_t)given : 0;
    if (options->raw_width > 0) {
        if (!read_set_size(reader, options->raw_width, options->raw_height)) {
            return 0;
        }
        size_t cells = file_cells(reader->file), each = reader->count / cells;
        if (each * cells == reader->count &&
            (named ? each == named : each == 1 || each == 2 || each == 4 || each == 8)) {
            return each;
        }
        return read_fail(reader,
                         "its %.0f bytes do not make %d x %d samples, which take %.0f at %d bits. Correct --size, or "
                         "export the file again if it is truncated.",
                         (double)reader->count, options->raw_width, options->raw_height,
                         (double)(cells * (named ? named : 2)), named ? 8 * (int)named : 16);
    }
    size_t aspect = options->globe ? 2 : 1, fits = 0, each = 0, side = 0;
    char choices[160] = "";
    for (size_t bytes = 1; bytes <= (named ? named : 4); bytes *= 2) {
        size_t height = !named || bytes == named ? fitting_height(reader->count, bytes, aspect) : 0;
        if (height > 0) {
            size_t used = strlen(choices);
            snprintf(choices + used, sizeof choices - used, "%s--size %.0fx%.0f for %d bits", fits++ ? " or " : "",
                     (double)(aspect * height), (double)height, 8 * (int)bytes);
            each = bytes;
            side = height;
        }
    }
    if (fits == 0) {
        return read_fail(reader,
                         "a RAW file does not hold its size, and %.0f bytes make no %s map. Give the size with --size "
                         "WxH, or export the file again if it is truncated.",
                         (double)reader->count, options->globe ? "2:1" : "square");
    }
    if (fits > 1) {
        return read_fail(reader, "the size of this RAW file is ambiguous. Give %s, or any other --size WxH that fits.",
                         choices);
    }
    return read_set_size(reader, (double)(aspect * side), (double)side) ? each : 0;
}

static void decode_all(Reader *reader, SampleType type) {
    samples_decode(type, reader->bytes, (size_t)type.bytes, file_cells(reader->file), reader->file->values);
}

/* Whole numbers, and floats in the wrong byte order, come out as floats that are huge, minute or no numbers at all.
 * A run of one huge value only marks a gap. */
static bool could_be_floats(const HeightFile *file) {
    const float huge = 1e7f, minute = 1e-20f;
    size_t cells = file_cells(file), huge_cells = 0, minute_cells = 0, sized_cells = 0;
    bool has_number = false;
    for (size_t i = 0; i < cells; i++) {
        float size = fabsf(file->values[i]);
        huge_cells += size > huge && i > 0 && file->values[i] != file->values[i - 1];
        minute_cells += size > 0 && size < minute;
        sized_cells += size > 0;
        has_number |= !isnan(size);
    }
    return has_number && huge_cells <= cells / 50 && minute_cells <= sized_cells / 2;
}

/* Ground read the wrong way leaps from sample to sample. A leap to or from nodata counts as a large one. */
static double roughness(const HeightFile *file, SampleType type) {
    const float *values = file->values;
    double sum = 0, largest = type.kind == 'f' ? 65536 : ldexp(1, 8 * type.bytes);
    for (size_t i = 1, cells = file_cells(file); i < cells; i++) {
        double leap = fabs((double)values[i] - values[i - 1]);
        bool is_tiny = values[i] != 0 && fabsf(values[i]) < 1e-20f; /* a round float, backwards */
        sum += leap < largest && !is_tiny ? leap : isnan(values[i]) && isnan(values[i - 1]) ? 0 : largest;
    }
    return sum > 0 ? sum : largest * (double)file_cells(file); /* round doubles, backwards, are all 0 */
}

/* Of those kinds in either byte order; the earlier ones are the more usual. Its kind is 0 if none fits. */
static SampleType smoothest_type(Reader *reader, const char *kinds, int32_t bytes) {
    SampleType best = {0, bytes, false};
    double least = INFINITY;
    for (int32_t i = 0; kinds[i / 2]; i++) {
        SampleType type = {kinds[i / 2], bytes, i % 2};
        decode_all(reader, type);
        bool fits = type.kind != 'f' || reader->options.raw_type.kind || could_be_floats(reader->file);
        double rough = fits ? roughness(reader->file, type) : INFINITY;
        if (rough * CLEARLY_SMOOTHER < least) {
            best = type;
            least = rough;
        }
    }
    return best;
}

static SampleType find_type(Reader *reader, int32_t bytes) {
    const char given[] = {reader->options.raw_type.kind, 0};
    SampleType type = smoothest_type(reader, *given ? given : bytes >= 4 ? "f" : bytes == 2 ? "ui" : "u", bytes);
    if (type.kind) {
        return type;
    }
    /* A sea floor is as smooth without its sign, but then crowds the very top of the range. */
    type = smoothest_type(reader, "ui", bytes);
    float least, most;
    decode_all(reader, type);
    samples_range(reader->file, &least, &most);
    type.kind = (char)(least > 0.999 * ldexp(1, 8 * bytes) ? 'i' : type.kind);
    return type;
}

/* In ground, a sample lies far nearer its neighbour than a distant one; in samples of the wrong width it does not. */
static bool looks_like_noise(const HeightFile *file) {
    size_t cells = file_cells(file);
    double near = 0, far = 0;
    for (size_t i = 1; i < cells; i++) {
        double to_near = fabs((double)file->values[i] - file->values[i - 1]);
        double to_far = fabs((double)file->values[i] - file->values[(i + cells / 3) % cells]);
        near += isnan(to_near + to_far) ? 0 : to_near;
        far += isnan(to_near + to_far) ? 0 : to_far;
    }
    return near > 0.8 * far;
}

/* 256 x 1024 samples fill a file just as 512 x 512 do, but then the rows do not lie under each other. */
static bool rows_line_up(const HeightFile *file) {
    size_t width = (size_t)file->width;
    double along = 0, down = 0;
    for (size_t i = width, cells = file_cells(file); i < cells; i++) {
        double east = fabs((double)file->values[i] - file->values[i - 1]);
        double south = fabs((double)file->values[i] - file->values[i - width]);
        along += isnan(east + south) ? 0 : east;
        down += isnan(east + south) ? 0 : south;
    }
    return down <= 4 * along;
}

bool read_raw(Reader *reader) {
    HeightFile *file = reader->file;
    file->format = "RAW";
    size_t bytes = find_layout(reader);
    if (bytes == 0 || !read_allocate(reader)) {
        return false;
    }
    SampleType type = find_type(reader, (int32_t)bytes);
    decode_all(reader, type);
    read_note(reader, "Read %d x %d %s%d, %s-endian, %s row first; --size, --type and --flip change that.", file->width,
              file->height,
              type.kind == 'f'   ? "float"
              : type.kind == 'i' ? "int"
                                 : "uint",
              8 * type.bytes, type.big_endian ? "big" : "little", reader->options.flip ? "south" : "north");
    if (reader->options.raw_width == 0 && !rows_line_up(file)) {
        read_note(reader, "Warning: the rows do not line up, so this size may be wrong. Give it with --size WxH.");
    } else if (looks_like_noise(file)) {
        read_note(reader, "Warning: the samples look like noise, so this type may be wrong. Give it with --type.");
    }
    if (type.kind == 'u' && type.bytes == 2 && reader->options.unit_m == 0) {
        file->white = 65535;
    } else {
        numbers_to_heights(reader, &(Raster){.type = type});
    }
    return true;
}
