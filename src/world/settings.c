#include "world/settings.h"

enum { REAL = 0, WHOLE = 1 };

static const cuesta_setting_info SETTINGS[SETTING_COUNT] = {
#define SETTING(id, name, unit, low, high, usual, whole, effect, help) {name, unit, help, low, high, usual, whole, 0},
#define AUTO_SETTING(id, name, unit, low, high, function, whole, effect, help) \
    {name, unit, help, low, high, 0, whole, 1},
#include "world/tables/all.def"
};

static double (*const AUTOMATIC[SETTING_COUNT])(const double *, const Grid *) = {
#define AUTO_SETTING(id, name, unit, low, high, function, ...) [SET_##id] = (function),
#include "world/tables/all.def"
};

static const cuesta_preset_info PRESETS[] = {
#define PRESET(name, help, settings) {name, help, settings},
#include "world/tables/presets.def"
#undef PRESET
};

const cuesta_setting_info *cuesta_setting_at(int32_t index) {
    return index >= 0 && index < SETTING_COUNT ? &SETTINGS[index] : NULL;
}

const cuesta_preset_info *cuesta_preset_at(int32_t index) {
    return index >= 0 && index < COUNT_OF(PRESETS) ? &PRESETS[index] : NULL;
}

Names setting_names(void) { return NAMES_OF(SETTINGS, SETTING_COUNT); }
Names preset_names(void) { return NAMES_OF(PRESETS, COUNT_OF(PRESETS)); }

bool setting_check(Job *job, SettingId id, double value) {
    const cuesta_setting_info *info = &SETTINGS[id];
    if (value >= info->min && value <= info->max && (!info->is_whole || value == floor_d(value))) {
        return true;
    }
    return job_fail(job, CUESTA_BAD_ARGUMENT, "%s cannot be %g: give %s from %g to %g%s%s", info->name, value,
                    info->is_whole ? "a whole number" : "a value", info->min, info->max, *info->unit ? " " : "",
                    info->unit);
}

static bool preset_value(int32_t preset, const char *name, double *value) {
    size_t length = strlen(name);
    for (const char *at = PRESETS[preset].settings; *at;) {
        char word[2 * NAME_BYTES];
        size_t letters = 0;
        for (; *at && *at != ' '; at++) {
            word[letters++] = *at;
        }
        word[letters] = 0;
        at += *at == ' ';
        if (letters > length && word[length] == '=' && memcmp(word, name, length) == 0) {
            return text_to_number(word + length + 1, value);
        }
    }
    return false;
}

static bool unset_value(int32_t preset, SettingId id, double *value) {
    *value = SETTINGS[id].default_value;
    return preset_value(preset, SETTINGS[id].name, value) || !AUTOMATIC[id];
}

bool recipe_value(const cuesta_recipe *recipe, SettingId id, double *value) {
    *value = recipe->values[id];
    return recipe->is_set[id] || unset_value(recipe->preset, id, value);
}

/* What a setting is unless the recipe gives it, from the settings above it. */
static double usual_value(int32_t preset, SettingId id, const double *settings, const Grid *grid) {
    double value;
    if (!unset_value(preset, id, &value)) {
        value = clamp_d(AUTOMATIC[id](settings, grid), SETTINGS[id].min, SETTINGS[id].max);
        char brief[32]; /* four digits hide the last bits in which grids of different sizes disagree */
        text_format(brief, sizeof brief, "%.4g", SETTINGS[id].is_whole ? round_d(value) : value);
        text_to_number(brief, &value);
    }
    return value;
}

void recipe_resolve(const cuesta_recipe *recipe, const Grid *grid, double settings[SETTING_COUNT]) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        settings[id] = recipe->is_set[id] ? recipe->values[id] : usual_value(recipe->preset, id, settings, grid);
    }
    int32_t own_peoples = content_rows(&recipe->content, CONTENT_PEOPLES).count;
    if (own_peoples > 0) {
        settings[SET_PEOPLES] = max_d(recipe->is_set[SET_PEOPLES] ? settings[SET_PEOPLES] : 0, own_peoples);
    }
}

void recipe_find_changes(const cuesta_recipe *recipe, const Grid *grid, const double settings[SETTING_COUNT],
                         bool is_changed[SETTING_COUNT]) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        is_changed[id] = recipe->is_set[id] && recipe->values[id] != usual_value(recipe->preset, id, settings, grid);
    }
}

bool recipe_grid(Job *job, const cuesta_recipe *recipe, Grid *grid) {
    double globe, extent_m;
    recipe_value(recipe, SET_GLOBE, &globe);
    recipe_value(recipe, SET_EXTENT, &extent_m);
    int32_t width = recipe->width ? recipe->width : globe > 0 ? 1024 : 513;
    int32_t height = recipe->height ? recipe->height : globe > 0 ? width / 2 : width;
    if (globe > 0 && !recipe->height) {
        width = 2 * height;
    }
    if (globe > 0 && width != 2 * height) {
        return job_fail(job, CUESTA_BAD_ARGUMENT,
                        "size %dx%d does not suit a globe, which is twice as wide as high: use %dx%d", width, height,
                        width / 2 * 2, width / 2);
    }
    *grid = globe > 0 ? grid_globe(width, extent_m) : grid_flat(width, height, extent_m / (width - 1));
    return grid_check_size(job, width, height, globe > 0 ? LEAST_WORLD_SIDE / 2 : LEAST_WORLD_SIDE);
}

uint64_t seed_number(const char *seed) {
    uint64_t number;
    return text_to_u64(seed, &number) ? number : hash_text(0, seed);
}

void next_seed(char seed[SEED_BYTES]) {
    text_format(seed, SEED_BYTES, "%llu", (unsigned long long)hash_index(seed_number(seed), 0));
}
