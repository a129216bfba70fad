/* NumPy's .npy, versions 1 to 3: a Python dictionary, then the samples. */
#include "read/reader.h"

enum { MAX_HEADER_BYTES = 4096, MAX_AXES = 8 };

/* What follows `'key':`, or an empty text. */
static const char *value_of(const char *header, const char *key) {
    const char *at = strstr(header, key);
    at = at ? strchr(at, ':') : NULL;
    return at ? at + 1 + strspn(at + 1, " ") : "";
}

static bool read_type(Reader *reader, const char *text, SampleType *type) {
    if (strlen(text) >= 5 && strchr("<>|=", text[1]) && text[4] == text[0]) {
        *type = (SampleType){(char)(text[2] == 'b' ? 'u' : text[2]), text[3] - '0', text[1] == '>'};
    }
    return sample_type_is_known(*type) ||
           read_fail(reader, "the array does not hold plain numbers. Save it with .astype('float32').");
}

/* Axes of length 1 are dropped, so that (1, rows, columns) and (rows, columns, 1) both pass. */
static bool read_shape(Reader *reader, const char *text) {
    double lengths[MAX_AXES] = {0};
    int32_t axes = 0, kept = 0;
    for (const char *at = text + (*text == '('); axes < MAX_AXES && *at >= '0' && *at <= '9'; axes++) {
        char *end;
        lengths[kept] = (double)strtoull(at, &end, 10);
        kept += lengths[kept] != 1;
        at = end + strspn(end, "L, ");
    }
    if (kept != 2) {
        return read_fail(reader, "the array has %d dimensions, where a heightmap has 2. Save one of (rows, columns).",
                         kept);
    }
    return read_set_size(reader, lengths[1], lengths[0]);
}

bool read_npy(Reader *reader) {
    HeightFile *file = reader->file;
    file->format = "NumPy";
    const uint8_t *bytes = reader->bytes;
    size_t start = reader->count > 6 && bytes[6] >= 2 ? 12 : 10, length = 0;
    for (size_t at = start; reader->count >= start && at > 8; at--) {
        length = length << 8 | bytes[at - 1];
    }
    if (reader->count < start || length > reader->count - start) {
        return read_fail(reader, "the NumPy file is truncated: it ends within its header. " COPY_AGAIN);
    }
    char header[MAX_HEADER_BYTES] = "";
    memcpy(header, bytes + start, length < sizeof header ? length : sizeof header - 1);
    SampleType type = {0};
    if (!read_type(reader, value_of(header, "descr"), &type) || !read_shape(reader, value_of(header, "shape"))) {
        return false;
    }
    size_t each = (size_t)type.bytes, width = (size_t)file->width, height = (size_t)file->height;
    double needed_bytes = (double)(start + length) + (double)file_cells(file) * (double)each;
    if (needed_bytes > (double)reader->count) {
        return read_fail_short(reader, needed_bytes);
    }
    if (!read_allocate(reader)) {
        return false;
    }
    bool by_columns = *value_of(header, "fortran_order") == 'T';
    for (size_t row = 0; row < height; row++) {
        samples_decode(type, bytes + start + length + row * each * (by_columns ? 1 : width),
                       each * (by_columns ? height : 1), width, file->values + row * width);
    }
    if (value_of(header, "descr")[2] == 'b') {
        file->white = 1;
    } else {
        numbers_to_heights(reader, &(Raster){.type = type});
    }
    return true;
}
