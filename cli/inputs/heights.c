/* A heightmap with the files beside it and the options that say what it leaves open. */
#include "inputs/inputs.h"

#include "rasters/decode_text.h"

#include <cJSON.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { WORLD_BYTES_PER_CELL = 80, USUAL_FLAT_TOP_M = 1000, USUAL_GLOBE_TOP_M = 6000 };

bool call_sets(const Call *call, const char *setting, double *value) {
    size_t length = strlen(setting);
    bool found = false;
    for (const Given *given = call->options; given < call->options + call->option_count; given++) {
        if (strcmp(given->name, "set") == 0 && strncmp(given->value, setting, length) == 0 &&
            given->value[length] == '=') {
            found = strcmp(given->value + length + 1, "auto") != 0;
            if (found && value) {
                *value = strtod(given->value + length + 1, NULL);
            }
        }
    }
    return found;
}

bool call_wants_globe(const Call *call) {
    double globe = 0;
    const cuesta_preset_info *preset;
    for (int32_t i = 0; (preset = cuesta_preset_at(i)) != NULL; i++) {
        globe += strcmp(preset->name, option_text(call, "preset", "")) == 0 && strstr(preset->settings, "globe=1");
    }
    call_sets(call, "globe", &globe);
    return globe > 0;
}

int64_t input_max_cells(void) {
    return (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / WORLD_BYTES_PER_CELL;
}

void input_print_notes(HeightFile *file) {
    for (int32_t i = 0; i < file->note_count; i++) {
        complain(DONE, "%s", file->notes[i]);
    }
    file->note_count = 0;
}

/* What `cuesta export` writes beside an integer heightmap. A number that is absent is NaN. */
typedef struct Sidecar {
    double width, height, range_m[2], cell_m, row_m;
} Sidecar;

/* It has the heightmap's stem. Users rename both, so only the ending of the name in it has to agree. */
static bool read_sidecar(const char *path, Sidecar *sidecar) {
    const char *ending = strrchr(path, '.');
    char beside[PATH_BYTES];
    snprintf(beside, sizeof beside, "%.*s.json", ending ? (int)(ending - path) : 0, path);
    Contents contents;
    if (!ending || access(beside, R_OK) != 0 || contents_read(beside, &contents) != DONE) {
        return false;
    }
    Decoded decoded = decode_text(contents.bytes, contents.count);
    cJSON *root = cJSON_ParseWithLength(decoded.text, decoded.count);
    free(decoded.copy);
    contents_free(&contents);
    const char *keys[] = {"width", "height", "min_m", "max_m", "cell_m", "row_m"};
    double numbers[6];
    for (int i = 0; i < 6; i++) {
        numbers[i] = cJSON_GetNumberValue(cJSON_GetObjectItem(root, keys[i]));
    }
    const char *described = cJSON_GetStringValue(cJSON_GetObjectItem(root, "file"));
    bool is_its_own = !described || (strrchr(described, '.') && strcasecmp(strrchr(described, '.'), ending) == 0);
    cJSON_Delete(root);
    *sidecar = (Sidecar){numbers[0], numbers[1], {numbers[2], numbers[3]}, numbers[4], numbers[5]};
    return is_its_own && sidecar->width >= 1 && sidecar->width <= CUESTA_MAX_SIDE && sidecar->height >= 1 &&
           sidecar->height <= CUESTA_MAX_SIDE && sidecar->range_m[0] < sidecar->range_m[1];
}

static bool option_type(const Call *call, SampleType *type) {
    static const char *const NAMES[] = {"uint8", "int8",    "uint16",  "int16",  "uint32",
                                        "int32", "float16", "float32", "float64"};
    const char *name = option_text(call, "type", NULL);
    for (size_t i = 0; name && i < sizeof NAMES / sizeof NAMES[0]; i++) {
        if (strcmp(name, NAMES[i]) == 0) {
            *type = (SampleType){name[0], (int32_t)strtol(name + strcspn(name, "1368"), NULL, 10) / 8, false};
        }
    }
    if (name && !type->kind) {
        complain(WRONG_USAGE,
                 "--type takes uint8, int8, uint16, int16, uint32, int32, float16, float32 or float64, not '%s'", name);
    }
    return !name || type->kind;
}

static bool option_unit(const Call *call, double *unit_m) {
    const char *name = option_text(call, "unit", NULL);
    *unit_m = unit_in_metres(name);
    if (name && *unit_m == 0) {
        complain(WRONG_USAGE, "--unit takes m, ft, us-ft, km, dm, cm, mm, yd or fathom, not '%s'", name);
    }
    return !name || *unit_m > 0;
}

static bool option_colours(const Call *call, Colours *colours) {
    static const char *const NAMES[] = {"auto", "brightness", "terrarium", "terrain-rgb"};
    const char *name = option_text(call, "colours", NAMES[COLOURS_AUTO]);
    for (*colours = COLOURS_AUTO; *colours <= COLOURS_TERRAIN_RGB; ++*colours) {
        if (strcmp(name, NAMES[*colours]) == 0) {
            return true;
        }
    }
    complain(WRONG_USAGE, "--colours takes brightness, terrarium or terrain-rgb, not '%s'", name);
    return false;
}

typedef struct Scale {
    double cell_m, row_m; /* 0 where the options are silent */
    double range_m[2];    /* NaN likewise */
    double sea_level;     /* and here */
} Scale;

static Exit read_options(const Call *call, ReadOptions *options, Scale *scale) {
    *scale = (Scale){0, 0, {NAN, NAN}, NAN};
    if (!option_number(call, "cell", &scale->cell_m) || !option_colours(call, &options->colours) ||
        !option_pair(call, "range", "LOW,HIGH in metres, such as 0,2500", scale->range_m) ||
        !option_number(call, "sea-level", &scale->sea_level) || !option_type(call, &options->raw_type) ||
        !option_unit(call, &options->unit_m) || !option_size(call, "size", &options->raw_width, &options->raw_height)) {
        return WRONG_USAGE;
    }
    if (option_text(call, "cell", NULL) && !(scale->cell_m >= 0.001 && scale->cell_m <= 1e7)) {
        return complain(WRONG_USAGE, "--cell cannot be %g: give 0.001 to 10000000 metres", scale->cell_m);
    }
    if (fabs(scale->sea_level) > 1e10) {
        return complain(WRONG_USAGE, "--sea-level cannot be %g: give one of the file's greys or heights",
                        scale->sea_level);
    }
    if (scale->range_m[0] >= scale->range_m[1] || scale->range_m[0] < -1e5 || scale->range_m[1] > 1e5) {
        return complain(WRONG_USAGE, "--range cannot be %g,%g: give the lower height first, each within 100000 m of 0",
                        scale->range_m[0], scale->range_m[1]);
    }
    scale->row_m = scale->cell_m;
    options->raw_height = options->raw_height ? options->raw_height : options->raw_width / (options->globe ? 2 : 1);
    options->has_range = !isnan(scale->range_m[0]);
    options->flip = option_text(call, "flip", NULL) != NULL;
    return DONE;
}

static void take_sidecar_scale(const Call *call, const Sidecar *sidecar, Scale *scale) {
    remark(call, "Took the scale from the .json file beside it.");
    if (isnan(scale->range_m[0])) {
        memcpy(scale->range_m, sidecar->range_m, sizeof scale->range_m);
    }
    if (scale->cell_m == 0 && sidecar->cell_m > 0) {
        scale->cell_m = sidecar->cell_m;
        scale->row_m = sidecar->row_m > 0 ? sidecar->row_m : sidecar->cell_m;
    }
}

static Exit read_file(const Call *call, const Contents *contents, ReadOptions options, Scale *scale, HeightFile *file) {
    const char *path = call->operand, *ending = strrchr(path, '.');
    Sidecar sidecar;
    bool has_sidecar = read_sidecar(path, &sidecar);
    if (has_sidecar && options.raw_width == 0 && 2 * sidecar.width * sidecar.height == (double)contents->count) {
        options.raw_width = (int32_t)sidecar.width;
        options.raw_height = (int32_t)sidecar.height;
        options.raw_type = (SampleType){'u', 2, false};
        options.flip |= ending && strcmp(ending, ".raw") == 0; /* the export for Unity */
    }
    if (input_through_module(path, contents, option_text(call, "band", NULL), options, file) != DONE) {
        return FAILED;
    }
    input_print_notes(file);
    if (has_sidecar && file->white == 65535 && file->width == sidecar.width && file->height == sidecar.height) {
        take_sidecar_scale(call, &sidecar, scale);
    }
    if (file->coloured) {
        complain(DONE, "warning: %s is in colour, so it may not be a heightmap; it is read by its brightness.", path);
    }
    return DONE;
}

Exit input_heights(const Call *call, const Contents *contents, bool globe, HeightFile *file, bool *sea_is_presumed) {
    ReadOptions options = {.globe = globe, .max_cells = input_max_cells()};
    Scale scale;
    Exit status = read_options(call, &options, &scale);
    status = status == DONE ? read_file(call, contents, options, &scale, file) : status;
    if (status != DONE) {
        return status;
    }
    if (file->white > 0 && (scale.sea_level < 0 || scale.sea_level > file->white)) {
        complain(WRONG_USAGE, "--sea-level cannot be %g: give a level from 0, which is black, to %.0f", scale.sea_level,
                 file->white);
        height_file_free(file);
        return WRONG_USAGE;
    }
    bool lacks_range = isnan(scale.range_m[0]) && file->white > 0;
    if (sea_is_presumed) {
        *sea_is_presumed = lacks_range && isnan(scale.sea_level);
    }
    if (lacks_range) {
        scale.range_m[0] = 0;
        scale.range_m[1] = globe || file->circumference_m > 0 ? USUAL_GLOBE_TOP_M : USUAL_FLAT_TOP_M;
        double black_m = scale.sea_level > 0 ? -scale.sea_level / file->white * scale.range_m[1] : 0;
        remark(call,
               "The file gives no heights in metres, so black is %.4g m and white %.4g m; --range LOW,HIGH sets them.",
               black_m, black_m + scale.range_m[1]);
    }
    if (!isnan(scale.range_m[0])) {
        height_file_set_range(file, scale.range_m[0], scale.range_m[1], scale.sea_level);
    } else if (!isnan(scale.sea_level)) {
        for (size_t i = 0; i < (size_t)file->width * (size_t)file->height; i++) {
            file->values[i] -= (float)scale.sea_level;
        }
    }
    if (scale.cell_m > 0) {
        file->cell_m = scale.cell_m;
        file->row_m = scale.row_m;
    }
    return DONE;
}
