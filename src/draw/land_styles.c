/* The styles that need only the land and its water. */
#include "draw/canvas.h"

#define RIVER_BLUE 0x3f86b8ffu

void style_relief(Canvas *canvas) {
    canvas_tint_heights(canvas);
    canvas_shade(canvas, 1);
    canvas_paint_water(canvas);
    canvas_draw_rivers(canvas, RIVER_BLUE);
    canvas_add_village_plan(canvas, PLAN_INK, PLAN_PAPER);
    canvas_add_scale_bar(canvas);
}

void style_shade(Canvas *canvas) {
    for (int32_t channel = 0; channel < 3; channel++) {
        for (int32_t i = 0; i < grid_cells(&canvas->grid); i++) {
            canvas->colour[channel][i] = 200;
        }
    }
    canvas_shade(canvas, 1.1f);
    field_copy(canvas->job, &canvas->grid, canvas->colour[1], canvas->colour[0]);
    field_copy(canvas->job, &canvas->grid, canvas->colour[1], canvas->colour[2]);
    canvas_add_scale_bar(canvas);
}

void style_geology(Canvas *canvas) {
    const cuesta_layer_info *rock = layer_info(LAYER_ROCK);
    const cuesta_field_info *ore = &feature_kind(FEATURE_DEPOSITS)->fields[feature_field(FEATURE_DEPOSITS, "ore")];
    canvas_tint_classes(canvas, LAYER_ROCK);
    canvas_shade(canvas, 0.7f);
    canvas_paint_water(canvas);
    canvas_draw_rivers(canvas, RIVER_BLUE);
    canvas_add_village_plan(canvas, PLAN_INK, PLAN_PAPER);
    cuesta_class classes[64];
    bool present[COUNT_OF(classes)] = {false};
    for (int32_t code = 0; code < rock->class_count + ore->class_count; code++) {
        classes[code] = code < rock->class_count ? rock->legend[code] : ore->legend[code - rock->class_count];
        present[code] = code < rock->class_count;
    }
    for (int32_t index = 0, count; index < feature_count(canvas->world, FEATURE_DEPOSITS); index++) {
        const cuesta_point *site = feature_points(canvas->world, FEATURE_DEPOSITS, index, &count);
        int32_t code = (int32_t)feature_number(canvas->world, FEATURE_DEPOSITS, index, "ore");
        if (site) {
            Pixel at = canvas_pixel(canvas, site->x_m, site->y_m);
            float half = 3.5f * canvas->unit;
            canvas_add_box(canvas, at.x - half, at.y - half, 2 * half, 2 * half, OPAQUE(ore->legend[code].colour), INK);
            present[rock->class_count + code] = true;
        }
    }
    canvas_add_class_legend(canvas, "rock and ore", classes, present, rock->class_count + ore->class_count);
    canvas_add_scale_bar(canvas);
}
