#include "inputs.h"
#include "publish.h"
#include "recipes.h"

#include "cuesta/import.h"

static const Option OPTIONS[] = {
    HEIGHT_FILE_OPTIONS,
    {"preset", "NAME", "planet makes a 2:1 map a globe; the others lend their rock, latitude and width"},
    {"seed", "SEED", "for the rock and all else that is added (default: 1)"},
    SET_OPTION,
    OUT_OPTIONS,
    {NULL, NULL, NULL},
};

/* Beyond this span of latitude, one east-west spacing for all rows is off by a tenth or so. */
static const double WIDEST_FLAT_SPAN_DEG = 12;

/* The file speaks first, so that the options can overrule it. Returns whether the map is a globe. */
static bool recipe_from_map(const Call *call, const HeightFile *file, cuesta_recipe *recipe) {
    bool globe = call_wants_globe(call);
    if (file->circumference_m > 0 && file->width == 2 * file->height && !option_text(call, "preset", NULL) &&
        !call_sets(call, "globe", NULL)) {
        remark(call, "The file covers a whole globe, so it is imported with --preset planet.");
        globe = cuesta_recipe_set_preset(recipe, "planet", NULL) == CUESTA_OK;
    }
    if (file->has_latitude && !globe) {
        cuesta_recipe_set(recipe, "latitude_deg", file->latitude_deg, NULL);
    }
    double span_deg = file->place.in_degrees ? file->place.step_y * file->height : 0;
    if (!globe && span_deg > WIDEST_FLAT_SPAN_DEG) {
        complain(DONE,
                 "warning: the map spans %.0f degrees of latitude, and its east-west scale is true only at the middle.",
                 span_deg);
    }
    return globe;
}

static cuesta_heights heights_of(const Call *call, const HeightFile *file, bool globe,
                                 cuesta_georeference *georeference) {
    const FilePlace *place = &file->place;
    *georeference = (cuesta_georeference){sizeof *georeference, place->in_degrees, place->west,        place->north,
                                          place->step_x,        place->step_y,     place->keys,        place->numbers,
                                          place->text,          place->key_count,  place->number_count};
    cuesta_heights heights = {sizeof heights, file->width, file->height, file->values,
                              file->cell_m,   file->row_m, file->step,   NULL};
    heights.georeference = place->known && (!globe || file->circumference_m > 0) ? georeference : NULL;
    if (!option_text(call, "cell", NULL) && (globe || call_sets(call, "extent_m", NULL))) {
        heights.cell_m = globe && !call_sets(call, "extent_m", NULL) ? file->circumference_m / file->width : 0;
        heights.row_m = 0;
    }
    return heights;
}

static void state_defaults(const Call *call, const HeightFile *file, const cuesta_world *world) {
    const cuesta_world_info *about = cuesta_world_about(world);
    double extent_m = 0, latitude_deg = 0;
    cuesta_world_setting(world, "extent_m", &extent_m);
    cuesta_world_setting(world, "latitude_deg", &latitude_deg);
    if (file->cell_m == 0 && !call_sets(call, "extent_m", NULL)) {
        remark(call,
               "The file gives no cell size, so the map is %.0f m wide, with cells of %.4g m; --cell METRES sets it.",
               extent_m, about->cell_m);
    }
    if (!about->is_globe && !file->has_latitude && !call_sets(call, "latitude_deg", NULL)) {
        remark(call, "The file gives no latitude, so it is %g degrees; --set latitude_deg=N sets it.", latitude_deg);
    }
}

static Exit import_file(const Call *call, const HeightFile *file, cuesta_recipe *recipe) {
    bool globe = recipe_from_map(call, file, recipe);
    Exit status = recipe_from_options(call, recipe);
    cuesta_georeference georeference;
    cuesta_heights heights = heights_of(call, file, globe, &georeference);
    cuesta_world *world = NULL;
    cuesta_error error;
    if (status == DONE && cuesta_import(recipe, &heights, &call->host, &world, &error) != CUESTA_OK) {
        status = complain(FAILED, "%s: %s", call->operand, error.message);
    }
    if (status == DONE) {
        state_defaults(call, file, world);
        status = world_publish(call, world, false);
    }
    cuesta_world_free(world);
    return status;
}

static Exit run_import(Call *call) {
    cuesta_error error;
    cuesta_recipe *recipe;
    if (cuesta_recipe_new(&call->host, &recipe, &error) != CUESTA_OK) {
        return complain_of(NULL, &error);
    }
    Contents contents = {0};
    HeightFile file = {0};
    Exit status = recipe_from_options(call, recipe); /* so that a mistyped option is found before a long read */
    status = status == DONE ? contents_read(call->operand, &contents) : status;
    status = status == DONE ? input_heights(call, &contents, call_wants_globe(call), &file) : status;
    contents_free(&contents);
    status = status == DONE ? world_claim(call, false) : status;
    status = status == DONE ? import_file(call, &file, recipe) : status;
    height_file_free(&file);
    cuesta_recipe_free(recipe);
    return status;
}

const Command import_command = {
    .name = "import",
    .operand = "FILE",
    .summary = "Make a world on your own heightmap: GeoTIFF, PNG, JPEG, .asc, .hgt, RAW or NumPy.",
    .options = OPTIONS,
    .list_choices = list_presets,
    .example = "cuesta import alps.png --cell 93 --range 454,4810 --out alps",
    .run = run_import,
};
