/* Recipes in JSON. docs/formats.md lists the keys. */
#include "inputs.h"
#include "recipes.h"
#include "species.h"

#include <cJSON.h>
#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NEWEST_RECIPE_FORMAT = 1, MOST_RECIPE_BYTES = 1 << 24 };

static const char *const KEYS[] = {"format", "generator", "preset",   "seed",    "size",
                                   "width",  "height",    "settings", "require", "tries",
                                   "land",   "uplift",    "peoples",  "species", "$schema"};

typedef struct Reading {
    const Call *call;
    const char *path;
    cuesta_recipe *recipe;
    cuesta_error error;
} Reading;

static const char *encoding_of(const unsigned char *bytes, size_t count) {
    if (count >= 4 && (memcmp(bytes, "\xff\xfe\0\0", 4) == 0 || memcmp(bytes, "\0\0\xfe\xff", 4) == 0)) {
        return "UTF-32";
    }
    if (count >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)) {
        return "UTF-16";
    }
    return count < 2 || (bytes[0] && bytes[1]) ? "UTF-8" : bytes[0] ? "UTF-16LE" : "UTF-16BE";
}

/* The file as UTF-8, to be freed, or NULL if it is not in that encoding. */
static char *decoded(const Contents *contents, const char *encoding) {
    size_t left = contents->count, room = 3 * left;
    char *text = calloc(room + 1, 1), *from = contents->bytes, *to = text;
    iconv_t converter = iconv_open("UTF-8", encoding);
    bool is_open = (intptr_t)converter != -1;
    if (text && (!is_open || (left > 0 && iconv(converter, &from, &left, &to, &room) == (size_t)-1))) {
        free(text);
        text = NULL;
    }
    if (is_open) {
        iconv_close(converter);
    }
    return text;
}

static int line_of(const char *text, const char *place) {
    int line = 1;
    for (const char *at = text; at < place; at++) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    return line;
}

/* In valid JSON. cJSON would end the string there without a word. */
static const char *first_escaped_nul(const char *text) {
    const char *escape = strchr(text, '\\');
    while (escape && strncmp(escape, "\\u0000", strlen("\\u0000")) != 0) {
        escape = strchr(escape + 2, '\\');
    }
    return escape;
}

cJSON *json_object_read(const char *path, const char *example) {
    Contents contents;
    if (contents_read(path, &contents) != DONE) {
        return NULL;
    }
    bool fits = contents.count <= MOST_RECIPE_BYTES;
    char *text = fits ? decoded(&contents, encoding_of(contents.bytes, contents.count)) : NULL;
    text = text || !fits ? text : decoded(&contents, "WINDOWS-1252");
    contents_free(&contents);
    const char *stop = NULL;
    cJSON *root = text ? cJSON_ParseWithOpts(text, &stop, true) : NULL;
    if (!cJSON_IsObject(root)) {
        int line = !root && stop ? line_of(text, stop) : 1;
        const char *near = !root && stop ? stop : "";
        int shown = (int)strcspn(near, "\r\n\033");
        complain(FAILED,
                 "%s, line %d, at '%.*s': this is not a valid JSON object. JSON has no comments, trailing commas or "
                 "NaN; %s",
                 path, line, shown < 20 ? shown : 20, near, example);
        cJSON_Delete(root);
        root = NULL;
    } else if (first_escaped_nul(text)) {
        complain(FAILED, "%s, line %d: a seed, name or other text cannot hold a NUL; remove the \\u0000", path,
                 line_of(text, first_escaped_nul(text)));
        cJSON_Delete(root);
        root = NULL;
    }
    free(text);
    return root;
}

static bool refuse(Reading *reading, const cJSON *item, const char *expected) {
    snprintf(reading->error.message, sizeof reading->error.message, "\"%s\" must be %s",
             item->string ? item->string : "require", expected);
    reading->error.status = CUESTA_BAD_ARGUMENT;
    return false;
}

static bool is_count(const cJSON *item) {
    return cJSON_IsNumber(item) && item->valuedouble >= 1 && item->valuedouble <= INT32_MAX &&
           item->valuedouble == floor(item->valuedouble);
}

static bool read_seed(Reading *reading, const cJSON *seed) {
    char digits[32];
    bool is_exact = cJSON_IsNumber(seed) && seed->valuedouble >= 0 && seed->valuedouble < 9007199254740992.0 &&
                    seed->valuedouble == floor(seed->valuedouble);
    if (!is_exact && !cJSON_IsString(seed)) {
        return refuse(reading, seed,
                      "text, or a whole number below 2^53; put a larger one in quotes, since JSON would round it");
    }
    snprintf(digits, sizeof digits, "%.0f", is_exact ? seed->valuedouble : 0);
    return cuesta_recipe_set_seed(reading->recipe, is_exact ? digits : seed->valuestring, &reading->error) == CUESTA_OK;
}

/* "size" may be 513, [1400, 700] or "1400x700". */
static bool read_size(Reading *reading, const cJSON *item, const cJSON *width, const cJSON *height) {
    int32_t sides[2] = {0, 0};
    if (cJSON_IsString(item)) {
        char *end;
        long across = strtol(item->valuestring, &end, 10), down = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
        if (*end || across < 1 || across > INT32_MAX || down < 0 || down > INT32_MAX) {
            return refuse(reading, item, "a size such as 513, [1400, 700] or \"1400x700\"");
        }
        sides[0] = (int32_t)across;
        sides[1] = (int32_t)down;
    } else if (is_count(width) && (!height || is_count(height))) {
        sides[0] = width->valueint;
        sides[1] = height ? height->valueint : 0;
    } else {
        return refuse(reading, item, "a whole number of samples, with a width beside any height");
    }
    return cuesta_recipe_set_size(reading->recipe, sides[0], sides[1], &reading->error) == CUESTA_OK;
}

static bool read_settings(Reading *reading, const cJSON *settings) {
    if (!cJSON_IsObject(settings)) {
        return refuse(reading, settings, "an object of names and numbers");
    }
    for (const cJSON *item = settings->child; item && reading->error.status == CUESTA_OK; item = item->next) {
        if (cJSON_IsNumber(item) || cJSON_IsBool(item)) {
            cuesta_recipe_set(reading->recipe, item->string,
                              cJSON_IsNumber(item) ? item->valuedouble : cJSON_IsTrue(item), &reading->error);
        } else if (cJSON_IsString(item)) {
            cuesta_recipe_set_text(reading->recipe, item->string, item->valuestring, &reading->error);
        } else {
            refuse(reading, item, "a number");
        }
    }
    return reading->error.status == CUESTA_OK;
}

static bool read_conditions(Reading *reading, const cJSON *conditions) {
    bool is_read = cJSON_IsArray(conditions);
    for (const cJSON *item = is_read ? conditions->child : NULL; item && is_read; item = item->next) {
        is_read = cJSON_IsString(item);
        if (is_read && cuesta_recipe_require(reading->recipe, item->valuestring, &reading->error) != CUESTA_OK) {
            return false;
        }
    }
    return is_read || refuse(reading, conditions, "a list of conditions, such as [\"peak_m>=500\"]");
}

static bool check_key(Reading *reading, const char *key) {
    int count = sizeof KEYS / sizeof KEYS[0];
    for (int i = 0; i < count; i++) {
        if (strcmp(key, KEYS[i]) == 0) {
            return true;
        }
    }
    bool is_setting = false;
    for (int32_t i = 0; cuesta_setting_at(i); i++) {
        is_setting |= strcmp(key, cuesta_setting_at(i)->name) == 0;
    }
    snprintf(reading->error.message, sizeof reading->error.message,
             is_setting ? "\"%.60s\" belongs inside \"%s\"" : "unknown key \"%.60s\"; did you mean \"%s\"?", key,
             is_setting ? "settings" : nearest_name(key, KEYS, count));
    return false;
}

static bool read_member(Reading *reading, const cJSON *root, const cJSON *item) {
    const char *key = item->string;
    if (strcmp(key, "format") == 0) {
        return (is_count(item) && item->valueint <= NEWEST_RECIPE_FORMAT) ||
               refuse(reading, item, "1; a newer recipe needs a newer Cuesta");
    }
    if (strcmp(key, "generator") == 0 && cJSON_GetNumberValue(item) != CUESTA_GENERATOR) {
        complain(DONE, "warning: %s is from generator %g and this is %d, so the world may differ", reading->path,
                 cJSON_GetNumberValue(item), CUESTA_GENERATOR);
    }
    if (strcmp(key, "tries") == 0) {
        return is_count(item) ? cuesta_recipe_set_tries(reading->recipe, item->valueint, &reading->error) == CUESTA_OK
                              : refuse(reading, item, "a whole number of seeds");
    }
    if (strcmp(key, "preset") == 0) {
        return cJSON_IsString(item)
                   ? cuesta_recipe_set_preset(reading->recipe, item->valuestring, &reading->error) == CUESTA_OK
                   : refuse(reading, item, "a preset's name");
    }
    if (strcmp(key, "size") == 0) {
        bool is_pair = cJSON_IsArray(item) && cJSON_GetArraySize(item) == 2;
        return read_size(reading, item, is_pair ? item->child : item, is_pair ? item->child->next : NULL);
    }
    if (strcmp(key, "width") == 0 || strcmp(key, "height") == 0) {
        return is_count(item)
                   ? read_size(reading, item, cJSON_GetObjectItem(root, "width"), cJSON_GetObjectItem(root, "height"))
                   : refuse(reading, item, "a whole number of samples");
    }
    if (strcmp(key, "seed") == 0) {
        return read_seed(reading, item);
    }
    if (strcmp(key, "species") == 0) {
        return species_from_json(item, reading->recipe, &reading->error);
    }
    if (strcmp(key, "peoples") == 0) {
        return peoples_from_json(item, reading->recipe, &reading->error);
    }
    if (strcmp(key, "settings") == 0) {
        return read_settings(reading, item);
    }
    return strcmp(key, "require") == 0 ? read_conditions(reading, item) : check_key(reading, key);
}

Exit recipe_from_file(const Call *call, const char *path, cuesta_recipe *recipe) {
    Reading reading = {call, path, recipe, {CUESTA_OK, ""}};
    cJSON *root =
        json_object_read(path, "a recipe looks like {\"seed\": \"42\", \"settings\": {\"sea_fraction\": 0.5}}");
    Exit status = root ? DONE : FAILED;
    if (cJSON_HasObjectItem(root, "layers") && cJSON_HasObjectItem(root, "hash")) {
        status = complain(WRONG_USAGE, "%s is a manifest, which describes a world but cannot make it; %s", path,
                          cJSON_HasObjectItem(root, "imported") ? "run `cuesta import` on its heightmap"
                                                                : "give the recipe.json that `generate` wrote");
    }
    for (const cJSON *item = root ? root->child : NULL; item && status == DONE; item = item->next) {
        if (!read_member(&reading, root, item)) {
            status = complain(WRONG_USAGE, "%s: %s", path, reading.error.message);
        } else if (strcmp(item->string, "land") == 0 || strcmp(item->string, "uplift") == 0) {
            status = cJSON_IsString(item)
                         ? image_from_recipe(path, item->string, item->valuestring, recipe)
                         : complain(WRONG_USAGE, "%s: \"%s\" must be a picture's path", path, item->string);
        }
    }
    cJSON_Delete(root);
    return status;
}
