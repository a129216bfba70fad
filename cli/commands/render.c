#include "files/output.h"
#include "files/paint.h"

#include <string.h>

static const Option OPTIONS[] = {
    {"style", "NAME", "the kind of map; the file is NAME.png (default: as `generate` draws it, into map.png)"},
    {"layer", "NAME", "draw one layer with a legend instead"},
    {"month", "N", "of a monthly layer, 1 to 12 (default: 1)"},
    {"ago", "MY",
     "draw today's land where it lay so many million years ago, up to drift_my; the file is MY-my-ago.png"},
    {"width", "PIXELS", "of the picture (default: 1025 or more, by the world's size)"},
    {"format", "NAME", "png, svg or pdf (default: png)"},
    {"bare", NULL, "leave out the scale bar, legend and labels"},
    OUT_OPTIONS,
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

/* Each picture is a set of its own. */
static Exit render_world(const Call *call, const cuesta_world *world, const cuesta_draw_options *options,
                         const char *format) {
    char name[96];
    snprintf(name, sizeof name, "%.80s.%s",
             options->layer   ? options->layer
             : options->style ? options->style
                              : "map",
             format);
    if (options->ago_my != 0) {
        snprintf(name, sizeof name, "%g-my-ago.%s", options->ago_my, format);
    }
    Output output;
    output_init(&output, call, name);
    output_claim(&output, name);
    cuesta_drawing *drawing = NULL;
    cuesta_error error;
    Exit status = output_check(&output);
    if (status == DONE && cuesta_draw(world, options, &call->host, &drawing, &error) != CUESTA_OK) {
        status = complain_of(error.status == CUESTA_OUT_OF_MEMORY ? "--width" : NULL, &error);
    }
    if (status == DONE) {
        Batch *batch = output_begin(&output);
        if (batch_begin_file(batch, name) == 0) {
            batch_encode_map(batch, name, drawing, (Destination){batch_write, batch});
        }
        status = output_commit(&output, call->json);
    }
    cuesta_drawing_free(drawing);
    output_free(&output);
    return status;
}

static Exit run_render(Call *call) {
    cuesta_draw_options options = cuesta_default_draw_options();
    const char *format = option_text(call, "format", "png");
    options.style = option_text(call, "style", NULL);
    options.layer = option_text(call, "layer", NULL);
    options.bare = option_text(call, "bare", NULL) != NULL;
    if (!option_integer(call, "month", &options.month) || !option_integer(call, "width", &options.width) ||
        !option_number(call, "ago", &options.ago_my)) {
        return WRONG_USAGE;
    }
    if (options.style && options.layer) {
        return complain(WRONG_USAGE, "give --style or --layer, not both");
    }
    if (strcmp(format, "png") != 0 && strcmp(format, "svg") != 0 && strcmp(format, "pdf") != 0) {
        return complain(WRONG_USAGE, "--format takes png, svg or pdf, not '%s'", format);
    }
    cuesta_world *world;
    Exit status = world_read(call, call->operand, &world);
    status = status == DONE ? render_world(call, world, &options, format) : status;
    cuesta_world_free(world);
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
