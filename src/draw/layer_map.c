/* Any one layer as a map with a legend. */
#include "draw/canvas.h"

static const RampId LAYER_RAMPS[LAYER_COUNT] = {
#define LAYER(id, name, type, planes, unit, ramp, help) [LAYER_##id] = RAMP_##ramp,
#include "world/tables/all.def"
};

static const char *const HEADING_NAMES[HEADINGS + 1] = {"east",       "south-east", "south",      "south-west", "west",
                                                        "north-west", "north",      "north-east", "ends here"};

static double layer_value(const cuesta_layer_info *info, const void *values, size_t index) {
    if (info->type == CUESTA_FLOAT32) {
        return ((const float *)values)[index];
    }
    return info->type == CUESTA_INT32 ? ((const int32_t *)values)[index] : ((const uint8_t *)values)[index];
}

static uint32_t heading_colour(int32_t heading) {
    return heading < HEADINGS ? ramp_colour(RAMP_HEADINGS, (float)heading / HEADINGS) : 0xe8e8e8;
}

static int32_t heading_to(const Grid *grid, int32_t cell, int32_t receiver) {
    int32_t heading = 0;
    while (heading < HEADINGS && grid_neighbour(grid, cell % grid->width, cell / grid->width, heading) != receiver) {
        heading++;
    }
    return heading;
}

/* A layer of the world or, if only that has it, of a tile's parent. */
typedef struct ShownLayer {
    const cuesta_world *source;
    LayerId id;
    const void *values;
    uint32_t *colours;
} ShownLayer;

static void tint_from_colours(Canvas *canvas, const ShownLayer *layer) {
    const Grid *grid = &layer->source->grid;
    float *colour[3];
    for (int32_t channel = 0; channel < 3; channel++) {
        colour[channel] = FIELD(canvas->job, grid);
        for (int32_t i = 0; job_ok(canvas->job) && i < grid_cells(grid); i++) {
            colour[channel][i] = colour_channel(layer->colours[i], channel);
        }
    }
    (layer->source == canvas->world ? canvas_tint_cells : canvas_tint_whole)(canvas, colour);
}

/* Whole numbers that name things: each gets a colour of its own. */
static void draw_labels(Canvas *canvas, const ShownLayer *layer) {
    const cuesta_layer_info *info = layer_info(layer->id);
    const Grid *grid = &layer->source->grid;
    RampId ramp = LAYER_RAMPS[layer->id];
    cuesta_class classes[HEADINGS + 1];
    bool present[HEADINGS + 1] = {true};
    for (int32_t i = 0; i < grid_cells(grid); i++) {
        int32_t label = (int32_t)layer_value(info, layer->values, (size_t)i);
        bool is_alone = info->type == CUESTA_INT32 && label == i;
        uint32_t patch =
            is_alone ? heading_colour(HEADINGS) : ramp_colour(ramp, unit_of((uint32_t)label * 0x9e3779b1u));
        layer->colours[i] = ramp == RAMP_HEADINGS ? heading_colour(heading_to(grid, i, label)) : patch;
    }
    for (int32_t heading = 0; heading <= HEADINGS; heading++) {
        classes[heading] = (cuesta_class){HEADING_NAMES[heading], heading_colour(heading)};
        present[heading] |= ramp == RAMP_HEADINGS;
    }
    classes[0] = ramp == RAMP_HEADINGS ? classes[0] : (cuesta_class){"one colour each", ramp_colour(ramp, 0)};
    canvas_add_class_legend(canvas, info->name, classes, present, HEADINGS + 1);
}

/* One plane's values as the ramp spaces them, in scratch memory. */
static float *ramp_amounts(Job *job, const Grid *grid, LayerId id, const void *values, int32_t plane) {
    const cuesta_layer_info *info = layer_info(id);
    float *amount = FIELD(job, grid);
    size_t plane_start = (size_t)plane * (size_t)grid_cells(grid);
    for (int32_t i = 0; job_ok(job) && i < grid_cells(grid); i++) {
        float value = (float)layer_value(info, values, plane_start + (size_t)i);
        amount[i] = LAYER_RAMPS[id] == RAMP_FLOW ? log2_f(value) : value;
    }
    return amount;
}

/* The amounts at the two ends of the ramp. All months share them, and so do all tiles of a world. */
static void ramp_ends(const Canvas *canvas, const ShownLayer *layer, float *least, float *most) {
    Job *job = canvas->job;
    RampId ramp = LAYER_RAMPS[layer->id];
    const cuesta_world *world = world_has_layer(canvas->whole, layer->id) ? canvas->whole : layer->source;
    const void *values = world == layer->source ? layer->values : world_layer_values(job, world, layer->id);
    for (int32_t plane = 0; plane < layer_info(layer->id)->planes; plane++) {
        ScratchMark mark = scratch_mark(job);
        const float *amount = ramp_amounts(job, &world->grid, layer->id, values, plane);
        float low, high;
        field_range(job, &world->grid, amount, &low, &high);
        high = ramp == RAMP_WET ? field_quantile(job, &world->grid, amount, 0.995) : high;
        *least = plane ? min_f(*least, low) : low;
        *most = plane ? max_f(*most, high) : high;
        scratch_release(job, mark);
    }
    *most = ramp == RAMP_SIGNED ? max_f(*most, -*least) : *most;
    *least = ramp == RAMP_SIGNED ? -*most : ramp == RAMP_FLOW ? max_f(*least, *most - 14) : *least;
}

static void draw_amounts(Canvas *canvas, const ShownLayer *layer) {
    const cuesta_layer_info *info = layer_info(layer->id);
    RampId ramp = LAYER_RAMPS[layer->id];
    const Grid *grid = &layer->source->grid;
    const float *amount =
        ramp_amounts(canvas->job, grid, layer->id, layer->values, info->planes > 1 ? canvas->options.month - 1 : 0);
    float least = 0, most = 0;
    ramp_ends(canvas, layer, &least, &most);
    for (int32_t i = 0; job_ok(canvas->job) && i < grid_cells(grid); i++) {
        layer->colours[i] = ramp_colour(ramp, (amount[i] - least) / max_f(most - least, 1e-20f));
    }
    double marks[RAMP_MARKS];
    for (int32_t mark = 0; mark < RAMP_MARKS; mark++) {
        float value = lerp_f(least, most, (float)mark / (RAMP_MARKS - 1));
        marks[mark] = ramp == RAMP_FLOW ? exp2_f(value) : value;
    }
    char title[2 * NAME_BYTES];
    size_t length = text_format(title, sizeof title, "%s%s%s", info->name, *info->unit ? ", " : "", info->unit);
    if (info->planes > 1) {
        text_format(title + length, sizeof title - length, ", month %d", canvas->options.month);
    }
    canvas_add_ramp_legend(canvas, title, ramp, marks);
}

static void outline_waters(Canvas *canvas) {
    const float *edge = canvas_water_edge(canvas);
    /* The edge is known only to a cell or so from the shore. */
    float per_pen = 1 / max_f(min_f(1.5f * canvas->unit, (float)(canvas->world->grid.cell_m / canvas->grid.cell_m)), 1);
    for (int32_t channel = 0; channel < 3 && job_ok(canvas->job); channel++) {
        for (int32_t i = 0, pixels = grid_cells(&canvas->grid); i < pixels; i++) {
            canvas->colour[channel][i] =
                lerp_f(canvas->colour[channel][i], 40, 0.7f * max_f(1 - abs_f(edge[i]) * per_pen, 0));
        }
    }
}

int32_t canvas_require_layer(const Canvas *canvas, const char *name) {
    for (int32_t id = 0; id < LAYER_COUNT; id++) {
        if (text_equal(layer_info((LayerId)id)->name, name) && world_has_layer(canvas->whole, (LayerId)id)) {
            return id;
        }
    }
    return world_require_layer(canvas->job, canvas->world, name);
}

void canvas_draw_layer(Canvas *canvas, LayerId id) {
    Job *job = canvas->job;
    const cuesta_layer_info *info = layer_info(id);
    const cuesta_world *source = world_has_layer(canvas->world, id) ? canvas->world : canvas->whole;
    int32_t cells = grid_cells(&source->grid);
    ShownLayer layer = {source, id, world_layer_values(job, source, id), NULL};
    layer.colours = SCRATCH(job, uint32_t, cells);
    if (!job_ok(job)) {
        return;
    }
    if (info->legend) {
        const uint8_t *codes = layer.values;
        bool present[256] = {false};
        for (int32_t i = 0; i < cells; i++) {
            present[codes[i]] = true;
            layer.colours[i] = info->legend[codes[i]].colour;
        }
        canvas_add_class_legend(canvas, info->name, info->legend, present, info->class_count);
    } else if (LAYER_RAMPS[id] == RAMP_PATCHES || LAYER_RAMPS[id] == RAMP_HEADINGS) {
        draw_labels(canvas, &layer);
    } else {
        draw_amounts(canvas, &layer);
    }
    tint_from_colours(canvas, &layer);
    canvas_shade(canvas, 0.3f);
    outline_waters(canvas);
    canvas_add_village_plan(canvas, PLAN_INK, PLAN_PAPER);
    canvas_add_scale_bar(canvas);
}
