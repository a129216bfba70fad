/* The scale bar and legends. Sizes are in points. */
#include "draw/canvas.h"

#define PANEL 0xfbfaf6e0u
#define PANEL_EDGE 0x23282e40u
#define FONT_POINTS 13.0f
#define LETTER_POINTS 7.8f /* a generous mean width */
#define MARGIN_POINTS 16.0f
#define LINE_POINTS 18.0f

enum { RAMP_BANDS = 64 };

void canvas_add_box(Canvas *canvas, float left, float top, float width, float height, uint32_t fill, uint32_t stroke) {
    const float corners[] = {left, top, left + width, top, left + width, top + height, left, top + height};
    canvas_add(canvas, (cuesta_shape){.kind = CUESTA_SHAPE_POLYGON,
                                      .point_count = 4,
                                      .points = corners,
                                      .fill = fill,
                                      .stroke = stroke,
                                      .stroke_width = 0.8f * canvas->unit});
}

void canvas_add_text(Canvas *canvas, Pixel at, float anchor, int32_t font, const char *text) {
    canvas_add(canvas, (cuesta_shape){.kind = CUESTA_SHAPE_LABEL,
                                      .point_count = 1,
                                      .points = &at.x,
                                      .fill = INK,
                                      .text = text,
                                      .font_size = FONT_POINTS * canvas->unit,
                                      .anchor = anchor,
                                      .font = font});
}

double round_length(double most) {
    double decade = round_to_printed(exp_d(log_d(10) * floor_d(log_d(most) / log_d(10))));
    return decade * (most >= 5 * decade ? 5 : most >= 2 * decade ? 2 : 1);
}

void canvas_add_scale_bar(Canvas *canvas) {
    float unit = canvas->unit;
    if (canvas->options.bare || (float)canvas->grid.width < 200 * unit || (float)canvas->grid.height < 80 * unit) {
        return;
    }
    const cuesta_world_info *about = &canvas->world->about; /* a globe's regions are in Mercator's metres */
    double pixel_m =
        canvas->grid.cell_m * (about->ground_cell_m > 0 ? max_d(about->ground_cell_m / about->cell_m, 0.01) : 1);
    double length_m = round_length(min_d(260 * unit, 0.4 * canvas->grid.width) * pixel_m);
    char label[64];
    size_t letters = text_format(label, sizeof label, "%g %s%s", length_m >= 1000 ? length_m / 1000 : length_m,
                                 length_m >= 1000 ? "km" : "m", canvas->grid.globe ? " at the equator" : "");
    float length = (float)(length_m / pixel_m), left = (MARGIN_POINTS + 10) * unit;
    float bottom = (float)canvas->grid.height - MARGIN_POINTS * unit;
    canvas_add_box(canvas, MARGIN_POINTS * unit, bottom - 26 * unit,
                   length + (26 + LETTER_POINTS * (float)letters) * unit, 26 * unit, PANEL, PANEL_EDGE);
    int32_t parts = label[0] == '2' ? 4 : 5;
    for (int32_t part = 0; part < parts; part++) {
        canvas_add_box(canvas, left + length * (float)part / (float)parts, bottom - 16 * unit, length / (float)parts,
                       6 * unit, part & 1 ? 0xffffffffu : INK, INK);
    }
    canvas_add_text(canvas, (Pixel){left + length + 8 * unit, bottom - 8.5f * unit}, 0, 0, label);
}

/* Returns the top left of the space under the title. */
static Pixel add_legend_panel(Canvas *canvas, const char *title, size_t longest, float lines) {
    float unit = canvas->unit,
          width = max_f(1.15f * LETTER_POINTS * (float)strlen(title), 24 + LETTER_POINTS * (float)longest) + 20;
    Pixel corner = {(float)canvas->grid.width - (MARGIN_POINTS + width) * unit, MARGIN_POINTS * unit};
    canvas_add_box(canvas, corner.x, corner.y, width * unit, (36 + LINE_POINTS * lines) * unit, PANEL, PANEL_EDGE);
    canvas_add_text(canvas, (Pixel){corner.x + 10 * unit, corner.y + 20 * unit}, 0, CUESTA_FONT_BOLD, title);
    return (Pixel){corner.x + 10 * unit, corner.y + 30 * unit};
}

static void add_legend_entry(Canvas *canvas, cuesta_legend_entry entry) {
    buffer_append(canvas->job, &canvas->drawing->legend, &entry, sizeof entry);
}

void canvas_add_class_legend(Canvas *canvas, const char *title, const cuesta_class *classes, const bool *present,
                             int32_t count) {
    size_t longest = 0;
    float lines = 0, unit = canvas->unit;
    for (int32_t code = 0; code < count; code++) {
        longest = present[code] && strlen(classes[code].name) > longest ? strlen(classes[code].name) : longest;
        lines += (float)present[code];
        if (present[code]) {
            add_legend_entry(canvas, (cuesta_legend_entry){classes[code].name, classes[code].colour, 0});
        }
    }
    if (canvas->options.bare) {
        return;
    }
    Pixel at = add_legend_panel(canvas, title, longest, lines);
    for (int32_t code = 0; code < count; code++) {
        if (present[code]) {
            canvas_add_box(canvas, at.x, at.y, 16 * unit, 13 * unit, OPAQUE(classes[code].colour), PANEL_EDGE);
            canvas_add_text(canvas, (Pixel){at.x + 24 * unit, at.y + 11 * unit}, 0, 0, classes[code].name);
            at.y += LINE_POINTS * unit;
        }
    }
}

void canvas_add_ramp_legend(Canvas *canvas, const char *title, RampId ramp, const double marks[RAMP_MARKS]) {
    for (int32_t mark = 0; mark < RAMP_MARKS; mark++) {
        add_legend_entry(canvas,
                         (cuesta_legend_entry){NULL, ramp_colour(ramp, (float)mark / (RAMP_MARKS - 1)), marks[mark]});
    }
    if (canvas->options.bare) {
        return;
    }
    Pixel at = add_legend_panel(canvas, title, 10, 9);
    float unit = canvas->unit, top = at.y + 6 * unit, height = 8 * LINE_POINTS * unit;
    for (int32_t band = 0; band < RAMP_BANDS; band++) { /* each overlaps the next, so that no gap shows */
        float down = (float)band / RAMP_BANDS;
        canvas_add_box(canvas, at.x, top + down * height, 16 * unit, (1 - down) * height,
                       OPAQUE(ramp_colour(ramp, 1 - down)), 0);
    }
    for (int32_t mark = 0; mark < 5; mark++) {
        char label[32];
        text_format(label, sizeof label, "%.3g", marks[mark * (RAMP_MARKS - 1) / 4]);
        canvas_add_text(canvas, (Pixel){at.x + 24 * unit, top + height * (1 - (float)mark / 4) + 4.5f * unit}, 0, 0,
                        label);
    }
}
