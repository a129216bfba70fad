/* A table of species in JSON. docs/regions.md lists its keys, and the library checks their ranges. */
#include "species.h"

#include "files.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NAME, FORM, IN_WATER, TEMPERATURE, PRECIPITATION, HEIGHT, CROWN, ABUNDANCE, WATERSIDE, KEYS, FORMS = 6 };
static const char *const KEY_NAMES[KEYS] = {"name",     "form",    "in_water",  "temperature_c", "precipitation_mm",
                                            "height_m", "crown_m", "abundance", "waterside"};
static const char *const FORM_NAMES[FORMS] = {"broadleaf", "conifer", "palm", "shrub", "succulent", "reed"};

static int index_among(const char *name, const char *const *names, int count) {
    int index = 0;
    while (index < count && (!name || strcmp(name, names[index]) != 0)) {
        index++;
    }
    return index;
}

static bool read_float(const cJSON *item, float *value) {
    bool fits = item && cJSON_IsNumber(item) && fabs(item->valuedouble) <= FLT_MAX;
    *value = fits ? (float)item->valuedouble : 0;
    return fits;
}

/* NULL, or what the value should have been. */
static const char *read_species_value(const cJSON *item, int key, cuesta_species *species) {
    float *numbers[] = {species->temperature_c, species->precipitation_mm, &species->height_m,
                        &species->crown_m,      &species->abundance,       &species->waterside};
    switch (key) {
    case NAME:
        species->name = cJSON_GetStringValue(item);
        return species->name ? NULL : "text";
    case FORM:
        species->form = index_among(cJSON_GetStringValue(item), FORM_NAMES, FORMS);
        return species->form < FORMS ? NULL : "broadleaf, conifer, palm, shrub, succulent or reed";
    case IN_WATER:
        species->in_water = cJSON_IsTrue(item);
        return cJSON_IsBool(item) ? NULL : "true or false";
    case TEMPERATURE:
    case PRECIPITATION:
        return cJSON_IsArray(item) && cJSON_GetArraySize(item) == 2 &&
                       read_float(cJSON_GetArrayItem(item, 0), numbers[key - TEMPERATURE]) &&
                       read_float(cJSON_GetArrayItem(item, 1), numbers[key - TEMPERATURE] + 1)
                   ? NULL
                   : "[low, high]";
    default:
        return read_float(item, numbers[key - TEMPERATURE]) ? NULL : "a number";
    }
}

static bool read_one_species(const cJSON *object, SpeciesFile *file, cuesta_error *error) {
    cuesta_species *species = &file->table[file->count++];
    *species = (cuesta_species){NULL, CUESTA_PLANT_BROADLEAF, 15, 7, {-100, 100}, {0, 1e5f}, 1, 0, 0};
    if (!cJSON_IsObject(object)) {
        snprintf(error->message, sizeof error->message, "species %d must be an object such as {\"name\": \"oak\"}",
                 file->count);
        return false;
    }
    for (const cJSON *item = object->child; item; item = item->next) {
        int key = index_among(item->string, KEY_NAMES, KEYS);
        if (key == KEYS) {
            snprintf(error->message, sizeof error->message,
                     "species %d has the unknown key \"%.60s\"; did you mean \"%s\"?", file->count, item->string,
                     nearest_name(item->string, KEY_NAMES, KEYS));
            return false;
        }
        const char *wanted = read_species_value(item, key, species);
        if (wanted) {
            snprintf(error->message, sizeof error->message, "the \"%s\" of species %d must be %s", item->string,
                     file->count, wanted);
            return false;
        }
    }
    return true;
}

static bool read_species_list(const cJSON *list, SpeciesFile *file, cuesta_error *error) {
    bool is_read =
        list && cJSON_IsArray(list) && (size_t)cJSON_GetArraySize(list) <= sizeof file->table / sizeof *file->table;
    snprintf(error->message, sizeof error->message,
             "give a JSON list of up to 256 species in UTF-8, such as [{\"name\": \"oak\"}]");
    for (const cJSON *item = is_read ? list->child : NULL; item && is_read; item = item->next) {
        is_read = read_one_species(item, file, error);
    }
    return is_read;
}

bool species_from_json(const cJSON *list, cuesta_recipe *recipe, cuesta_error *error) {
    SpeciesFile file = {0};
    return read_species_list(list, &file, error) &&
           cuesta_recipe_set_species(recipe, file.table, file.count, error) == CUESTA_OK;
}

Exit species_read(const char *path, SpeciesFile *file) {
    Contents contents = {0};
    Exit status = contents_read(path, &contents);
    if (status != DONE) {
        return status;
    }
    const char *text = contents.bytes, *end = text;
    file->json = contents.count ? cJSON_ParseWithLengthOpts(text, contents.count, &end, false) : NULL;
    size_t used = file->json ? (size_t)(end - text) : 0;
    while (file->json && used < contents.count && text[used] && strchr(" \t\r\n", text[used])) {
        used++;
    }
    bool is_whole = used == contents.count;
    contents_free(&contents);
    cuesta_error error;
    return read_species_list(is_whole ? file->json : NULL, file, &error)
               ? DONE
               : complain(FAILED, "%s: %s", path, error.message);
}
