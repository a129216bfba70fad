#include "inputs/recipes.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

static void add_legend(cJSON *item, const cuesta_class *classes, int32_t count) {
    cJSON *legend = classes ? cJSON_AddArrayToObject(item, "legend") : NULL;
    for (int32_t code = 0; legend && code < count; code++) {
        cJSON_AddItemToArray(legend, cJSON_CreateString(classes[code].name));
    }
}

static void add_features(cJSON *kinds) {
    static const char *const VALUE_TYPES[] = {
        [CUESTA_VALUE_NUMBER] = "number",      [CUESTA_VALUE_INTEGER] = "integer", [CUESTA_VALUE_BOOLEAN] = "boolean",
        [CUESTA_VALUE_YEAR] = "year",          [CUESTA_VALUE_TEXT] = "text",       [CUESTA_VALUE_CLASS] = "class",
        [CUESTA_VALUE_REFERENCE] = "reference"};
    const char *kind;
    for (int32_t i = 0; kinds && (kind = cuesta_feature_kind_at(i)) != NULL; i++) {
        cJSON *fields = cJSON_AddArrayToObject(kinds, kind);
        const cuesta_field_info *field;
        for (int32_t column = 0; fields && (field = cuesta_feature_field_at(kind, column)) != NULL; column++) {
            cJSON *item = cJSON_CreateObject();
            cJSON_AddStringToObject(item, "name", field->name);
            cJSON_AddStringToObject(item, "type", field->type == CUESTA_FIELD_NUMBER ? "number" : "text");
            cJSON_AddStringToObject(item, "value_type", VALUE_TYPES[field->value_type]);
            cJSON_AddBoolToObject(item, "is_list", field->is_list);
            cJSON_AddBoolToObject(item, "is_optional", field->is_optional);
            if (field->refers_to) {
                cJSON_AddStringToObject(item, "refers_to", field->refers_to);
            }
            add_legend(item, field->legend, field->class_count);
            cJSON_AddItemToArray(fields, item);
        }
    }
}

static void add_styles(cJSON *styles) {
    const cuesta_style_info *style;
    for (int32_t i = 0; styles && (style = cuesta_style_at(i)) != NULL; i++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "name", style->name);
        cJSON_AddStringToObject(item, "help", style->help);
        cJSON_AddItemToArray(styles, item);
    }
}

static void add_layers(cJSON *layers) {
    static const char *const TYPES[] = {
        [CUESTA_FLOAT32] = "float32", [CUESTA_INT32] = "int32", [CUESTA_UINT8] = "uint8"};
    const cuesta_layer_info *layer;
    for (int32_t i = 0; layers && (layer = cuesta_world_layer_at(NULL, i)) != NULL; i++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "name", layer->name);
        cJSON_AddStringToObject(item, "type", TYPES[layer->type]);
        cJSON_AddNumberToObject(item, "planes", layer->planes);
        cJSON_AddStringToObject(item, "unit", layer->unit);
        cJSON_AddStringToObject(item, "help", layer->help);
        add_legend(item, layer->legend, layer->class_count);
        cJSON_AddItemToArray(layers, item);
    }
}

static Exit print_as_json(void) {
    cJSON *root = cJSON_CreateObject();
    cJSON *settings = cJSON_AddArrayToObject(root, "settings"), *presets = cJSON_AddArrayToObject(root, "presets");
    const cuesta_setting_info *setting;
    for (int32_t i = 0; settings && (setting = cuesta_setting_at(i)) != NULL; i++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "name", setting->name);
        cJSON_AddStringToObject(item, "unit", setting->unit);
        cJSON_AddNumberToObject(item, "min", setting->min);
        cJSON_AddNumberToObject(item, "max", setting->max);
        cJSON_AddItemToObject(item, "default",
                              setting->is_automatic ? cJSON_CreateNull() : cJSON_CreateNumber(setting->default_value));
        cJSON_AddBoolToObject(item, "whole", setting->is_whole);
        cJSON_AddStringToObject(item, "help", setting->help);
        cJSON_AddItemToArray(settings, item);
    }
    const cuesta_preset_info *preset;
    for (int32_t i = 0; presets && (preset = cuesta_preset_at(i)) != NULL; i++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "name", preset->name);
        cJSON_AddStringToObject(item, "help", preset->help);
        cJSON_AddStringToObject(item, "settings", preset->settings);
        cJSON_AddItemToArray(presets, item);
    }
    add_layers(cJSON_AddArrayToObject(root, "layers"));
    add_features(cJSON_AddObjectToObject(root, "features"));
    add_styles(cJSON_AddArrayToObject(root, "styles"));
    char *text = cJSON_Print(root);
    Exit status = text && puts(text) >= 0 ? DONE : complain(FAILED, "cannot print the settings");
    free(text);
    cJSON_Delete(root);
    return status;
}

static Exit run_settings(Call *call) {
    if (call->json) {
        return print_as_json();
    }
    const cuesta_setting_info *setting;
    for (int32_t i = 0; (setting = cuesta_setting_at(i)) != NULL; i++) {
        char usual[32] = "auto";
        if (!setting->is_automatic) {
            snprintf(usual, sizeof usual, "%.9g", setting->default_value);
        }
        printf("%s = %s   (%.9g to %.9g%s%s)\n    %s\n", setting->name, usual, setting->min, setting->max,
               *setting->unit ? " " : "", setting->unit, setting->help);
    }
    list_presets();
    return DONE;
}

const Command settings_command = {
    .name = "settings",
    .summary = "List every setting with its default and range, and the presets; with --json, the layers, features and "
               "styles too.",
    .example = "cuesta settings --json",
    .run = run_settings,
};
