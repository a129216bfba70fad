#include "inputs/recipes.h"

#include <stdio.h>
#include <string.h>

void list_presets(void) {
    puts("\nPresets:");
    const cuesta_preset_info *preset;
    for (int32_t i = 0; (preset = cuesta_preset_at(i)) != NULL; i++) {
        printf("  %-14s %s\n", preset->name, preset->help);
    }
}

static cuesta_status apply_setting(cuesta_recipe *recipe, const char *assignment, cuesta_error *error) {
    char name[64];
    size_t length = strcspn(assignment, "=");
    snprintf(name, sizeof name, "%.*s", (int)length, assignment);
    if (!assignment[length]) {
        snprintf(error->message, sizeof error->message, "give KEY=VALUE, such as sea_fraction=0.5, not '%s'", name);
        return error->status = CUESTA_BAD_ARGUMENT;
    }
    return cuesta_recipe_set_text(recipe, name, assignment + length + 1, error);
}

Exit recipe_from_options(const Call *call, cuesta_recipe *recipe) {
    int32_t width = 0, height = 0, tries = 0;
    if (!option_size(call, "size", &width, &height) || !option_integer(call, "tries", &tries)) {
        return WRONG_USAGE;
    }
    for (const Given *given = call->options; given < call->options + call->option_count; given++) {
        cuesta_error error = {CUESTA_OK, ""};
        if (strcmp(given->name, "preset") == 0) {
            cuesta_recipe_set_preset(recipe, given->value, &error);
        } else if (strcmp(given->name, "seed") == 0) {
            cuesta_recipe_set_seed(recipe, given->value, &error);
        } else if (strcmp(given->name, "size") == 0) {
            cuesta_recipe_set_size(recipe, width, height, &error);
        } else if (strcmp(given->name, "set") == 0) {
            apply_setting(recipe, given->value, &error);
        } else if (strcmp(given->name, "require") == 0) {
            cuesta_recipe_require(recipe, given->value, &error);
        } else if (strcmp(given->name, "tries") == 0) {
            cuesta_recipe_set_tries(recipe, tries, &error);
        }
        if (error.status != CUESTA_OK) {
            return complain(WRONG_USAGE, "--%s: %s", given->name, error.message);
        }
    }
    return DONE;
}
