/* What the files of this folder share. A function that fails returns false after read_fail(). */
#ifndef CUESTA_CLI_READ_READER_H
#define CUESTA_CLI_READ_READER_H

#include "read/height_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define READ_PRINTF __attribute__((format(printf, 2, 3)))
#else
#define READ_PRINTF
#endif

#define HIGHEST_GROUND_M 9000.0f /* on Earth */
#define COPY_AGAIN "Download or export it again."

typedef struct Reader {
    const uint8_t *bytes;
    size_t count;
    const char *name;
    ReadOptions options;
    HeightFile *file;
    cuesta_error *error;
} Reader;

/* Keeps the first failure only. */
READ_PRINTF bool read_fail(Reader *reader, const char *format, ...);
READ_PRINTF void read_note(Reader *reader, const char *format, ...);

/* Refuses a size past the limits. Call it before anything is allocated on a header's word. */
bool read_set_size(Reader *reader, double width, double height);
bool read_allocate(Reader *reader);
bool read_fail_short(Reader *reader, double needed_bytes);
bool name_ends(const char *name, const char *lower_case_ending);

static inline size_t file_cells(const HeightFile *file) { return (size_t)file->width * (size_t)file->height; }

/* turn.c: the swap comes first, and only it can run out of memory. */
typedef struct Turn {
    bool swaps_axes, mirrors_cols, mirrors_rows;
} Turn;

bool read_turn(Reader *reader, Turn turn);
Turn exif_turn(int32_t orientation);

/* samples.c: binary numbers. */
bool sample_type_is_known(SampleType type);
void samples_decode(SampleType type, const uint8_t *from, size_t stride_bytes, size_t count, float *to);
float sample_from_double(double value);
void samples_range(const HeightFile *file, float *least, float *most);
void samples_mark_missing(HeightFile *file, float nodata);
void samples_mark_usual_missing(Reader *reader);

/* units.c: turns the file's numbers into metres, or finds that they are levels. Only the raster's words are read. */
void numbers_to_heights(Reader *reader, const Raster *raster);
bool raster_states_heights(const Raster *raster);

/* picture.c and sketch.c */
void picture_to_heights(Reader *reader, const Raster *raster);
int32_t stored_white(const Raster *raster);
void picture_pixel(const Raster *raster, size_t index, int32_t rgba[4]);
bool sketch_by_blueness(const Raster *raster, HeightFile *file);

/* place.c and ground.c */
#define EARTH_RADIUS_M 6378137.0
#define RADIAN_DEG 57.29577951308232

bool raster_is_placed(const Raster *raster);
bool place_raster(Reader *reader, const Raster *raster);
void place_from_tile_name(Reader *reader);

/* Sets the cell, the latitude and whether the map is a globe, from a transform like the raster's. */
void ground_measure(HeightFile *file, const double transform[6], const RasterSystem *system, const char *own_ground);

bool read_npy(Reader *reader);
bool read_raw(Reader *reader);

#endif
