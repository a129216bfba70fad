#include "files.h"

#include <string.h>

static const Option OPTIONS[] = {
    {"style", "NAME", "the kind of map; the file is NAME.png (default: as `generate` draws it, into map.png)"},
    {"layer", "NAME", "draw one layer with a legend instead"},
    {"month", "N", "of a monthly layer, 1 to 12 (default: 1)"},
    {"width", "PIXELS", "of the picture (default: 1025 or more, by the world's size)"},
    {"format", "NAME", "png, svg or pdf (default: png)"},
    {"bare", NULL, "leave out the scale bar, legend and labels"},
    OUT_OPTION,
    {NULL, NULL, NULL},
};

static void list_styles_and_layers(void) {
    puts("\nStyles:");
    for (int32_t i = 0; cuesta_style_at(i); i++) {
        printf("  %-22s %s\n", cuesta_style_at(i)->name, cuesta_style_at(i)->help);
    }
    puts("\nLayers:");
    for (int32_t i = 0; cuesta_world_layer_at(NULL, i); i++) {
        printf("  %-22s %s\n", cuesta_world_layer_at(NULL, i)->name, cuesta_world_layer_at(NULL, i)->help);
    }
}

static Exit run_render(Call *call) {
    cuesta_draw_options options = cuesta_default_draw_options();
    const char *format = option_text(call, "format", "png");
    options.style = option_text(call, "style", NULL);
    options.layer = option_text(call, "layer", NULL);
    options.bare = option_text(call, "bare", NULL) != NULL;
    if (!option_integer(call, "month", &options.month) || !option_integer(call, "width", &options.width)) {
        return WRONG_USAGE;
    }
    if (options.style && options.layer) {
        return complain(WRONG_USAGE, "give --style or --layer, not both");
    }
    if (strcmp(format, "png") != 0 && strcmp(format, "svg") != 0 && strcmp(format, "pdf") != 0) {
        return complain(WRONG_USAGE, "--format takes png, svg or pdf, not '%s'", format);
    }
    cuesta_world *world;
    cuesta_drawing *drawing = NULL;
    cuesta_error error;
    Exit status = world_read(call, call->operand, &world);
    if (status == DONE && cuesta_draw(world, &options, &call->host, &drawing, &error) != CUESTA_OK) {
        status = complain_of(error.status == CUESTA_OUT_OF_MEMORY ? "--width" : NULL, &error);
    }
    cuesta_world_free(world);
    if (status == DONE) {
        char name[96];
        snprintf(name, sizeof name, "%s.%s",
                 options.layer   ? options.layer
                 : options.style ? options.style
                                 : "map",
                 format);
        Batch batch = {.folder = option_text(call, "out", "out")};
        if (batch_begin_file(&batch, name) == 0) {
            batch_encode_map(&batch, name, drawing, (Destination){batch_write, &batch});
        }
        status = batch_finish(&batch, call, call->json);
    }
    cuesta_drawing_free(drawing);
    return status;
}

const Command render_command = {
    .name = "render",
    .operand = "WORLD",
    .summary = "Draw a map of a world, or of one of its layers.",
    .options = OPTIONS,
    .list_choices = list_styles_and_layers,
    .example = "cuesta render out/world.cuesta --layer drainage_area",
    .run = run_render,
};
