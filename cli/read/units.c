/* Whether a file's numbers are metres, another length, or a picture's levels. */
#include "read/reader.h"

#include <ctype.h>

/* Above the highest ground on any planet, even in feet on Earth. */
static const float HIGHEST_LENGTH = 32000;
static const float DEEPEST_GROUND_M = -11500;

/* Levels of 0 to 1, or of -1 to 1, overshoot a little after a filter or an erosion step. */
static const float LEAST_UNIT_LEVEL = -1.5f, MOST_UNIT_LEVEL = 2;

double unit_in_metres(const char *name) {
    static const struct {
        const char *spellings;
        double metres;
    } UNITS[] = {
        {" m metre metres meter meters masl ", 1},
        {" ft foot feet internationalfoot internationalfeet footinternational ftintl ", 0.3048},
        {" usft ftus sft footus feetus usfoot usfeet ussurveyfoot ussurveyfeet surveyfoot surveyfeet ", 1200.0 / 3937},
        {" km kilometre kilometres kilometer kilometers ", 1000},
        {" dm decimetre decimetres decimeter decimeters ", 0.1},
        {" cm centimetre centimetres centimeter centimeters ", 0.01},
        {" mm millimetre millimetres millimeter millimeters ", 0.001},
        {" yd yard yards ", 0.9144},
        {" fath fathom fathoms ", 1.8288}};
    char word[32] = " ";
    size_t length = 1;
    for (; name && *name && length < sizeof word - 2; name++) {
        if (isalnum((unsigned char)*name)) {
            word[length++] = (char)tolower((unsigned char)*name);
        }
    }
    word[length] = ' ';
    for (size_t i = 0; i < sizeof UNITS / sizeof UNITS[0]; i++) {
        if (strstr(UNITS[i].spellings, word)) {
            return UNITS[i].metres;
        }
    }
    return 0;
}

static bool is_scaled(const Raster *raster) {
    return (raster->scale != 0 && raster->scale != 1) || raster->offset != 0;
}

static double stated_unit_m(const Raster *raster) {
    double unit_m = unit_in_metres(raster->unit);
    return unit_m > 0 ? unit_m : raster->vertical_unit_m;
}

bool raster_states_heights(const Raster *raster) { return is_scaled(raster) || stated_unit_m(raster) > 0; }

static bool is_on_earth(const Raster *raster) {
    return raster->system.radius_m == 0 || fabs(raster->system.radius_m / EARTH_RADIUS_M - 1) < 0.01;
}

/* The level of white, or 0 if the numbers are more likely heights. A map with coordinates is likely a survey's. */
static double guess_white(const HeightFile *file, const Raster *raster) {
    static const double WHITES[] = {32767, 65535, 16777215, 2147483648.0, 4294967296.0};
    SampleType type = raster->type;
    float least, most;
    samples_range(file, &least, &most);
    if (!raster_is_placed(raster) && type.kind == 'u' && type.bytes == 1) {
        return 255;
    }
    if (!raster_is_placed(raster) && type.kind == 'f' && least >= LEAST_UNIT_LEVEL && most > 0 &&
        most <= MOST_UNIT_LEVEL) {
        return 1;
    }
    if (type.kind == 'u' && type.bytes == 2) {
        return most > (is_on_earth(raster) ? HIGHEST_GROUND_M : HIGHEST_LENGTH) ? 65535 : 0;
    }
    bool may_be_levels = most > HIGHEST_LENGTH && (least >= 0 || (type.kind == 'i' && !raster_is_placed(raster)));
    for (size_t i = 0; may_be_levels && i < (type.kind == 'f' ? 2 : sizeof WHITES / sizeof WHITES[0]); i++) {
        if (most <= WHITES[i] && (least >= 0 || i > 1)) {
            return type.kind == 'u' && WHITES[i] > 1e9 ? WHITES[4] : WHITES[i];
        }
    }
    return 0;
}

static void rescale(HeightFile *file, double scale, double offset) {
    for (size_t i = 0, cells = file_cells(file); (scale != 1 || offset != 0) && i < cells; i++) {
        file->values[i] = sample_from_double(file->values[i] * scale + offset);
    }
}

static void convert(Reader *reader, const Raster *raster) {
    HeightFile *file = reader->file;
    double unit_m = reader->options.unit_m > 0 ? reader->options.unit_m : stated_unit_m(raster);
    if (unit_m > 0 && unit_m != 1 && reader->options.unit_m == 0) {
        read_note(reader, "Converted the heights to metres from the file's unit of %.7g m; --unit overrules it.",
                  unit_m);
    }
    unit_m = (unit_m > 0 ? unit_m : 1) * (raster->is_depth ? -1 : 1);
    double scale = (raster->scale != 0 ? raster->scale : 1) * unit_m, offset_m = raster->offset * unit_m;
    double radius_m = raster->system.radius_m;
    float least, most;
    samples_range(file, &least, &most);
    if (radius_m > 0 && fabs((0.5 * least + 0.5 * most) * scale + offset_m - radius_m) < 0.02 * radius_m) {
        read_note(reader, "Took the numbers for distances from the body's centre, and %.0f m for 0.", radius_m);
        offset_m -= radius_m;
    }
    rescale(file, scale, offset_m);
}

/* Metres were only presumed. */
static void voice_doubts(Reader *reader, const Raster *raster) {
    float least, most;
    samples_range(reader->file, &least, &most);
    if (raster->unit && *raster->unit) {
        read_note(reader, "Warning: the file's unit is no known length, and is taken for metres; --unit sets it.");
    } else if (raster->system.kind == SYSTEM_PLANE && fabs(raster->system.unit - 0.3048) < 1e-3) {
        read_note(reader, "Warning: the coordinates are feet, but the heights have no unit and are taken for metres; "
                          "if they are feet too, give --unit ft.");
    } else if (is_on_earth(raster) && (most > HIGHEST_GROUND_M || least < DEEPEST_GROUND_M)) {
        read_note(
            reader,
            "Warning: %.0f to %.0f is taken for metres, which no ground on Earth reaches; give --unit, such as ft "
            "or cm, or --range LOW,HIGH.",
            least, most);
    } else if (least >= 0 && most > least && (most <= MOST_UNIT_LEVEL || (least == 0 && most == 255))) {
        read_note(reader, "Took %g to %g for metres; if they are levels, --range LOW,HIGH sets their heights.", least,
                  most);
    }
}

void numbers_to_heights(Reader *reader, const Raster *raster) {
    HeightFile *file = reader->file;
    const ReadOptions *options = &reader->options;
    bool is_stated = options->unit_m > 0 || stated_unit_m(raster) > 0, is_open = !is_stated && !is_scaled(raster);
    bool is_placed = raster_is_placed(raster);

    /* In a plain picture of two tones, the top level is white and no marker. */
    file->white = is_open && !is_placed && raster->type.kind == 'u' ? guess_white(file, raster) : 0;
    if (file->white == 0) {
        samples_mark_usual_missing(reader);
        file->white = is_open ? guess_white(file, raster) : 0;
    }
    file->step = file->white == 255;
    if (file->white == 0) {
        convert(reader, raster);
    }
    if (file->white == 0 && !is_stated && !options->has_range) {
        voice_doubts(reader, raster);
    } else if (file->white > 0 && (is_placed || file->white == 1) && !options->has_range) {
        read_note(reader,
                  "Took the numbers for levels from 0 to %.0f, not metres. Give the heights of those two with --range "
                  "LOW,HIGH, or the numbers' own unit with --unit.",
                  file->white);
    }
}
