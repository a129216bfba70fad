/* What a file's numbers mean as ground: metres or levels, gaps, cell size, latitude, globes and sketches. It is plain C
 * without dependencies, which the command line and the explorer share. */
#ifndef CUESTA_CLI_READ_HEIGHT_FILE_H
#define CUESTA_CLI_READ_HEIGHT_FILE_H

#include "cuesta/base.h"
#include "read/raster.h"

typedef enum Colours {
    COLOURS_AUTO,
    COLOURS_BRIGHTNESS,
    COLOURS_TERRARIUM,
    COLOURS_TERRAIN_RGB,
    COLOURS_SKETCH /* the bluer colour comes out black and the rest white; greys stay */
} Colours;

/* All zero for the defaults. */
typedef struct ReadOptions {
    int32_t raw_width, raw_height; /* a RAW file holds no size */
    SampleType raw_type;           /* nor a type; the byte order is always found from the samples */
    bool globe;                    /* a RAW file of no given size is then twice as wide as high, not square */
    bool flip;                     /* the file's first row is its south edge */
    bool has_range;                /* the user gives the heights, and need not be asked for them */
    Colours colours;
    double unit_m;     /* of the file's numbers, whatever it says itself */
    int64_t max_cells; /* fewer than the library's limit, if memory is short */
} ReadOptions;

enum { MAX_NOTES = 8, NOTE_BYTES = 256 };

/* Where the raster lies in its own coordinate system. */
typedef struct FilePlace {
    bool known, in_degrees;
    double west, north;    /* the outer corner of the first cell */
    double step_x, step_y; /* eastward and southward */
    GeoTags tags;
} FilePlace;

typedef struct HeightFile {
    const char *format;
    int32_t width, height;
    float *values; /* north row first; NaN where there are no data */
    double white;  /* 0 if the values are metres; otherwise they are levels from black, 0, to this */
    double step;   /* between neighbouring levels, if they are coarse enough to show as terraces; otherwise 0 */
    bool coloured; /* a picture in colour, read by its brightness */

    double cell_m, row_m; /* on the ground at the centre; 0 if the file is silent */
    bool has_latitude;
    double latitude_deg;
    double span_deg;        /* from south to north, where the east-west scale goes by the latitude; otherwise 0 */
    double circumference_m; /* if the file covers a whole globe; otherwise 0 */
    bool repeats_seam;      /* that globe's last column is its first again */
    bool has_pole_rows;     /* its first and last rows lie on the poles */
    FilePlace place;

    int32_t note_count;
    char notes[MAX_NOTES][NOTE_BYTES]; /* each guess that the user should hear of */
} HeightFile;

/* Refuses a size past the limits. Call it before anything is allocated on a header's word. */
bool height_file_check_size(double width, double height, const ReadOptions *options, cuesta_error *error);

/* `name` matters only where the content cannot speak: for where a tile lies, and for RAW files. After a failure of
 * either function there is nothing to free. */
bool height_file_from_raster(const Raster *raster, const char *name, const ReadOptions *options, HeightFile *file,
                             cuesta_error *error);

/* Reads NumPy and RAW files, which need no library. Of any other file, the error says what it seems to be. */
bool height_file_from_bytes(const uint8_t *bytes, size_t count, const char *name, const ReadOptions *options,
                            HeightFile *file, cuesta_error *error);

/* Whether the name or the options say that the file may hold bare samples. */
bool height_file_may_be_raw(const char *name, const ReadOptions *options);

void height_file_free(HeightFile *file);

/* Turns the values into metres. Black and white become `low_m` and `high_m`; in a file that was already in metres,
 * its lowest and highest values do. Unless `sea_level` is NaN, all then moves so that this value of the file's is 0. */
void height_file_set_range(HeightFile *file, double low_m, double high_m, double sea_level);

/* Brings a whole globe to the library's grid: cell centres, twice as wide as high. A map of no such shape, or that is
 * on that grid already, stays as it is. False if memory ran out. */
bool height_file_fit_globe(HeightFile *file);

/* Turns the values into shares from 0 to 1, for a recipe's image "land" or "uplift". */
void height_file_to_shares(HeightFile *file, bool is_land, bool inverted);

/* The metres in a unit such as "ft" or "US survey foot"; 0 if it is no known length. */
double unit_in_metres(const char *name);

#endif
