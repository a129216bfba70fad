/* Binary numbers of any type as floats, and the values that stand for "no data". */
#include "read/reader.h"

#include <float.h>

bool sample_type_is_known(SampleType type) {
    bool is_wide = type.bytes == 2 || type.bytes == 4 || type.bytes == 8;
    return type.kind == 'f' ? is_wide : (type.kind == 'u' || type.kind == 'i') && (is_wide || type.bytes == 1);
}

/* Infinities, and the values near FLT_MAX that GIS programs write, all mean "no data". */
float sample_from_double(double value) { return fabs(value) < 1e30 ? (float)value : NAN; }

static inline double half_float(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023);
    double size = exponent == 31 ? NAN : exponent ? ldexp(fraction + 1024, exponent - 25) : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

static inline double sample_value(char kind, int32_t bytes, uint64_t bits) {
    if (kind != 'f') {
        uint64_t sign = (uint64_t)1 << (8 * bytes - 1);
        return kind == 'i' && bits & sign ? -(double)((~bits & (sign - 1)) + 1) : (double)bits;
    }
    if (bytes == 2) {
        return half_float(bits);
    }
    uint32_t low_bits = (uint32_t)bits;
    float narrow;
    double wide;
    memcpy(&narrow, &low_bits, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return bytes == 4 ? narrow : wide;
}

static inline void decode_run(SampleType type, int32_t bytes, const uint8_t *from, size_t stride_bytes, size_t count,
                              float *to) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        for (int32_t byte = 0; byte < bytes; byte++) {
            bits = bits << 8 | from[i * stride_bytes + (size_t)(type.big_endian ? byte : bytes - 1 - byte)];
        }
        to[i] = sample_from_double(sample_value(type.kind, bytes, bits));
    }
}

void samples_decode(SampleType type, const uint8_t *from, size_t stride_bytes, size_t count, float *to) {
    /* A constant width lets the compiler unroll each case. */
    if (type.bytes == 1) {
        decode_run(type, 1, from, stride_bytes, count, to);
    } else if (type.bytes == 2) {
        decode_run(type, 2, from, stride_bytes, count, to);
    } else if (type.bytes == 4) {
        decode_run(type, 4, from, stride_bytes, count, to);
    } else {
        decode_run(type, 8, from, stride_bytes, count, to);
    }
}

void samples_range(const HeightFile *file, float *least, float *most) {
    float low = FLT_MAX, high = -FLT_MAX;
    for (size_t i = 0, cells = file_cells(file); i < cells; i++) {
        low = file->values[i] < low ? file->values[i] : low;
        high = file->values[i] > high ? file->values[i] : high;
    }
    *least = low;
    *most = high;
}

void samples_mark_missing(HeightFile *file, float nodata) {
    for (size_t i = 0, cells = file_cells(file); i < cells; i++) {
        file->values[i] = file->values[i] == nodata ? NAN : file->values[i];
    }
}

/* A customary marker counts only if it stands apart from all else, for an ocean trench may be 9999 m deep. */
void samples_mark_usual_missing(Reader *reader) {
    static const float MARKERS[] = {-999999, -99999, -32768, -32767, -9999, 32767, 65535};
    const float apart_m = 500;
    HeightFile *file = reader->file;
    float least, most;
    samples_range(file, &least, &most);
    for (size_t m = 0; m < sizeof MARKERS / sizeof MARKERS[0]; m++) {
        float marker = MARKERS[m], apart = marker < 0 ? apart_m : marker - HIGHEST_GROUND_M;
        bool stands_apart = marker == least || marker == most;
        for (size_t i = 0, cells = file_cells(file); stands_apart && i < cells; i++) {
            stands_apart = file->values[i] == marker || !(fabsf(file->values[i] - marker) < apart);
        }
        if (stands_apart) {
            samples_mark_missing(file, marker);
            samples_range(file, &least, &most);
            read_note(reader, "Took %.0f to mean \"no data\", although the file does not say so.", marker);
        }
    }
}
