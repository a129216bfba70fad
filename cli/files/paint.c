/* Paints a drawing with cairo, as PNG, SVG or PDF. */
#include "files/paint.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* fontconfig keeps its settings until the program ends, which a build with the leak sanitizer would report.
 * NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer looks for this name */
const char *__lsan_default_suppressions(void) { return "leak:libfontconfig\n"; }

static void set_colour(cairo_t *cairo, uint32_t colour) {
    cairo_set_source_rgba(cairo, (colour >> 24) / 255.0, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                          (colour & 255) / 255.0);
}

static void stroke_path(cairo_t *cairo, const cuesta_shape *shape) {
    if (shape->stroke & 255) {
        double dash = shape->dash;
        set_colour(cairo, shape->stroke);
        cairo_set_line_width(cairo, shape->stroke_width);
        cairo_set_dash(cairo, &dash, dash > 0, 0);
        cairo_set_line_cap(cairo, dash > 0 ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
        cairo_stroke_preserve(cairo);
    }
}

/* Moves to the point so far along a label's line, and turns to the line there. One of a single point runs east. */
static void go_along(cairo_t *cairo, const cuesta_shape *shape, double distance) {
    const float *at = shape->points;
    double east = 1, south = 0;
    for (int32_t i = 1; i < shape->point_count; i++, at += 2) {
        double length = hypotf(at[2] - at[0], at[3] - at[1]);
        east = length > 0 ? (at[2] - at[0]) / length : east;
        south = length > 0 ? (at[3] - at[1]) / length : south;
        if (distance <= length || i + 1 == shape->point_count) {
            break;
        }
        distance -= length;
    }
    cairo_translate(cairo, at[0] + distance * east, at[1] + distance * south);
    cairo_rotate(cairo, atan2(south, east));
}

static double line_length(const cuesta_shape *shape) {
    double length = 0;
    for (const float *at = shape->points; at + 2 < shape->points + 2 * shape->point_count; at += 2) {
        length += hypotf(at[2] - at[0], at[3] - at[1]);
    }
    return length;
}

static double text_advance(cairo_t *cairo, const char *text) {
    cairo_text_extents_t extents;
    cairo_text_extents(cairo, text, &extents);
    return extents.x_advance;
}

/* Sets a label's text, or its halo, in pieces: a letter each where it is spaced or bent, and otherwise whole. Returns
 * its width, which is all that it does unless `paint`. */
static double set_pieces(cairo_t *cairo, const cuesta_shape *shape, double start, double spacing, bool paint,
                         bool halo) {
    bool is_whole = shape->point_count == 1 && spacing == 0;
    double along = start;
    for (const char *at = shape->text; *at;) {
        char letter[5] = {*at++};
        for (int size = 1; size < 4 && (*at & 0xc0) == 0x80; size++) {
            letter[size] = *at++;
        }
        const char *piece = is_whole ? shape->text : letter;
        double advance = text_advance(cairo, piece);
        if (paint) {
            cairo_save(cairo);
            go_along(cairo, shape, along + advance / 2);
            cairo_move_to(cairo, -advance / 2, 0);
            set_colour(cairo, shape->fill);
            (halo ? cairo_text_path : cairo_show_text)(cairo, piece);
            cairo_restore(cairo);
        }
        along += advance + spacing;
        at = is_whole ? "" : at;
    }
    return along - spacing - start;
}

static void paint_label(cairo_t *cairo, const cuesta_shape *shape) {
    cairo_select_font_face(cairo, shape->font & CUESTA_FONT_SERIF ? "Times New Roman" : "DejaVu Sans",
                           shape->font & CUESTA_FONT_ITALIC ? CAIRO_FONT_SLANT_ITALIC : CAIRO_FONT_SLANT_NORMAL,
                           shape->font & CUESTA_FONT_BOLD ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, shape->font_size);
    double width = set_pieces(cairo, shape, 0, shape->letter_spacing, false, false);
    double scale = shape->max_width > 0 && width > shape->max_width ? shape->max_width / width : 1;
    double start = shape->point_count > 1 ? (line_length(shape) - scale * width) / 2 : -shape->anchor * scale * width;
    cairo_set_font_size(cairo, scale * shape->font_size);
    if (shape->stroke & 255) {
        set_pieces(cairo, shape, start, scale * shape->letter_spacing, true, true);
        stroke_path(cairo, shape);
        cairo_new_path(cairo);
    }
    set_pieces(cairo, shape, start, scale * shape->letter_spacing, true, false);
}

static void paint_outline(cairo_t *cairo, const cuesta_shape *shape) {
    for (int32_t i = 0; i < shape->point_count; i++) {
        cairo_line_to(cairo, shape->points[2 * i], shape->points[2 * i + 1]);
    }
    if (shape->kind == CUESTA_SHAPE_POLYGON) {
        cairo_close_path(cairo);
        set_colour(cairo, shape->fill);
        cairo_fill_preserve(cairo);
    }
    stroke_path(cairo, shape);
}

static cairo_status_t paint_shapes(cairo_surface_t *surface, cairo_surface_t *ground, const cuesta_drawing *drawing) {
    cairo_t *cairo = cairo_create(surface);
    if (ground != surface) {
        cairo_set_source_surface(cairo, ground, 0, 0);
        cairo_paint(cairo);
    }
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_font_options_t *unhinted = cairo_font_options_create(); /* so that every format has the same widths */
    cairo_font_options_set_hint_metrics(unhinted, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(unhinted, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(unhinted, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, unhinted);
    cairo_font_options_destroy(unhinted);
    const cuesta_shape *shape;
    for (int32_t i = 0; (shape = cuesta_drawing_shape_at(drawing, i)) != NULL; i++) {
        cairo_new_path(cairo);
        (shape->kind == CUESTA_SHAPE_LABEL ? paint_label : paint_outline)(cairo, shape);
    }
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    return status;
}

static cairo_surface_t *ground_surface(const cuesta_drawing *drawing) {
    int32_t width, height;
    const uint8_t *rgba = cuesta_drawing_pixels(drawing, &width, &height);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    uint32_t *pixels = (uint32_t *)(void *)cairo_image_surface_get_data(surface);
    for (size_t i = 0; pixels && i < (size_t)width * (size_t)height; i++) {
        pixels[i] = (uint32_t)rgba[4 * i] << 16 | (uint32_t)rgba[4 * i + 1] << 8 | rgba[4 * i + 2];
    }
    if (pixels) {
        cairo_surface_mark_dirty(surface);
    }
    return surface;
}

uint32_t *drawing_paint(const cuesta_drawing *drawing) {
    cairo_surface_t *surface = ground_surface(drawing);
    size_t bytes = 4 * (size_t)cairo_image_surface_get_width(surface) * (size_t)cairo_image_surface_get_height(surface);
    uint32_t *pixels = paint_shapes(surface, surface, drawing) == CAIRO_STATUS_SUCCESS ? malloc(bytes) : NULL;
    if (pixels) {
        cairo_surface_flush(surface);
        memcpy(pixels, cairo_image_surface_get_data(surface), bytes);
    }
    cairo_surface_destroy(surface);
    return pixels;
}

/* Packs the surface's own memory down to three bytes a pixel. */
static void write_surface_as_png(Batch *batch, cairo_surface_t *surface, Destination to) {
    cairo_surface_flush(surface);
    uint8_t *bytes = cairo_image_surface_get_data(surface);
    cuesta_image image = {cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface), 3, 8, bytes};
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++) {
        uint32_t pixel;
        memcpy(&pixel, bytes + 4 * i, sizeof pixel);
        bytes[3 * i] = (uint8_t)(pixel >> 16);
        bytes[3 * i + 1] = (uint8_t)(pixel >> 8);
        bytes[3 * i + 2] = (uint8_t)pixel;
    }
    batch_encode_png(batch, &image, to.write, to.user);
}

static cairo_status_t send_cairo_bytes(void *destination, const unsigned char *bytes, unsigned int count) {
    const Destination *to = destination;
    return to->write(to->user, bytes, count) ? CAIRO_STATUS_WRITE_ERROR : CAIRO_STATUS_SUCCESS;
}

void batch_encode_map(Batch *batch, const char *name, const cuesta_drawing *drawing, Destination to) {
    const char *extension = strrchr(name, '.');
    cairo_surface_t *ground = ground_surface(drawing);
    double width = cairo_image_surface_get_width(ground), height = cairo_image_surface_get_height(ground);
    cairo_surface_t *page =
        strcmp(extension, ".svg") == 0   ? cairo_svg_surface_create_for_stream(send_cairo_bytes, &to, width, height)
        : strcmp(extension, ".pdf") == 0 ? cairo_pdf_surface_create_for_stream(send_cairo_bytes, &to, width, height)
                                         : cairo_surface_reference(ground);
    cairo_status_t status = paint_shapes(page, ground, drawing);
    if (status == CAIRO_STATUS_SUCCESS && page == ground) {
        write_surface_as_png(batch, ground, to);
    }
    cairo_surface_finish(page);
    status = status != CAIRO_STATUS_SUCCESS ? status : cairo_surface_status(page);
    if (status != CAIRO_STATUS_SUCCESS) {
        batch_fail(batch, cairo_status_to_string(status));
    }
    cairo_surface_destroy(page);
    cairo_surface_destroy(ground);
}
