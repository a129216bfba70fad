/* The public calls, the table of styles, and a drawing's memory. */
#include "draw/canvas.h"

#include "base/parallel.h"
#include "draw/titles.h"

enum { USUAL_PIXELS = 1024, MOST_USUAL_PIXELS = 4096, LEAST_PIXELS = 16, MOST_PIXELS = 16385 };
enum { MOST_PIXEL_ROWS = 32767 }; /* as cairo and browsers allow; a taller map is squeezed */

typedef struct Style {
    cuesta_style_info info;
    void (*draw)(Canvas *);
} Style;

static const Style STYLES[] = {
#define STYLE(name, function, help) {{name, help}, function},
#include "draw/styles.def"
#undef STYLE
};

const cuesta_style_info *cuesta_style_at(int32_t index) {
    return index >= 0 && index < COUNT_OF(STYLES) ? &STYLES[index].info : NULL;
}

static int32_t choose_style(Job *job, const char *name) {
    return names_require(job, (Names){&STYLES[0].info.name, sizeof STYLES[0], COUNT_OF(STYLES)}, "style",
                         name ? name : "natural");
}

/* Lettered maps are made twice as large, to be printed. */
static bool is_for_print(const Style *style) {
    return style->draw == style_atlas || style->draw == style_parchment || style->draw == style_political;
}

static bool choose_pixel_grid(Job *job, const Grid *map, int32_t width, bool for_print, Grid *pixels) {
    double width_m = grid_width_m(map), height_m = grid_height_m(map), aspect = width_m / height_m;
    int32_t edge = !map->globe;
    if (width == 0) {
        double longest = max_d(map->width - edge, (map->width - edge) / aspect),
               usual = USUAL_PIXELS * (1 + map->globe) * (1 + for_print);
        width = max_i(round_d(clamp_d(longest, usual, MOST_USUAL_PIXELS) * min_d(aspect, 1)) + edge, LEAST_PIXELS);
    }
    int32_t height = round_d(clamp_d((width - edge) / aspect, 2, MOST_PIXEL_ROWS - edge)) + edge;
    if (width < LEAST_PIXELS || width > MOST_PIXELS || (int64_t)width * height > CUESTA_MAX_CELLS) {
        return job_fail(job, CUESTA_BAD_ARGUMENT,
                        "a map cannot be %d pixels wide: give %d to %d, and at most %d x %d in all", width,
                        LEAST_PIXELS, MOST_PIXELS, MOST_PIXELS, MOST_PIXELS);
    }
    *pixels = (Grid){width, height, map->globe, width_m / (width - edge), height_m / (height - edge)};
    return true;
}

INLINE void pack_pixels_row(const Canvas *canvas, int32_t row) {
    size_t first = (size_t)row * (size_t)canvas->grid.width;
    const float *red = canvas->colour[0] + first, *green = canvas->colour[1] + first, *blue = canvas->colour[2] + first;
    uint32_t *pixels = (uint32_t *)(void *)canvas->drawing->pixels + first;
    int32_t width = canvas->grid.width;
    INDEPENDENT
    for (int32_t col = 0; col < width; col++) {
        int32_t rgb = (int32_t)clamp_f(red[col] + 0.5f, 0, 255) | (int32_t)clamp_f(green[col] + 0.5f, 0, 255) << 8 |
                      (int32_t)clamp_f(blue[col] + 0.5f, 0, 255) << 16;
        pixels[col] = (uint32_t)rgb | 0xff000000u;
    }
}
VECTORISE(pack_pixels_row)

static void finish_drawing(const Canvas *canvas) {
    cuesta_drawing *drawing = canvas->drawing;
    drawing->pixels = job_allocate(canvas->job, grid_cells(&canvas->grid), 4);
    EACH_ROW(canvas->job, &canvas->grid, pack_pixels_row, canvas);
    legend_finish(&drawing->legend);
    const float *points = drawing->points.bytes;
    const char *text = drawing->text.bytes;
    for (int32_t i = 0; job_ok(canvas->job) && i < BUFFER_COUNT(drawing->shapes, cuesta_shape); i++) {
        cuesta_shape *shape = (cuesta_shape *)drawing->shapes.bytes + i;
        shape->points = points;
        shape->text = text;
        points += 2 * shape->point_count;
        text += strlen(text) + 1;
    }
}

static void draw_on_canvas(Canvas *canvas) {
    Job *job = canvas->job;
    const cuesta_draw_options *options = &canvas->options;
    if (options->parent) {
        canvas_open_tile(canvas);
    }
    const char *style = !options->style && canvas->whole->about.ground_cell_m > 0 ? "close_up" : options->style;
    int32_t chosen = options->layer ? canvas_require_layer(canvas, options->layer) : choose_style(job, style);
    if (options->month < 1 || options->month > 12) {
        job_fail(job, CUESTA_BAD_ARGUMENT, "month cannot be %d: give 1 to 12", options->month);
    }
    if (!job_ok(job) || (options->ago_my != 0 && !canvas_check_past(canvas)) ||
        !choose_pixel_grid(job, &canvas->world->grid, options->width, !options->layer && is_for_print(&STYLES[chosen]),
                           &canvas->grid) ||
        (canvas->drawing = job_allocate(job, 1, sizeof *canvas->drawing)) == NULL) {
        return;
    }
    *canvas->drawing = (cuesta_drawing){.host = job->host, .width = canvas->grid.width, .height = canvas->grid.height};
    canvas->legend = &canvas->drawing->legend;
    canvas->unit = max_f(canvas_is_tile(canvas) ? (float)(canvas->world->grid.cell_m / canvas->grid.cell_m)
                                                : sqrtf((float)grid_cells(&canvas->grid)) / USUAL_PIXELS,
                         0.6f);
    canvas->elevation_m =
        field_resampled(job, &canvas->world->grid, canvas->world->layers[LAYER_ELEVATION], &canvas->grid);
    for (int32_t channel = 0; channel < 3; channel++) {
        canvas->colour[channel] = FIELD(job, &canvas->grid);
    }
    if (job_ok(job) && options->ago_my != 0) {
        canvas_draw_past(canvas);
    } else if (job_ok(job) && options->layer) {
        canvas_draw_layer(canvas, (LayerId)chosen);
    } else if (job_ok(job)) {
        name_in_words(STYLES[chosen].info.name, canvas->legend->subject, sizeof canvas->legend->subject);
        STYLES[chosen].draw(canvas);
    }
    canvas_paint_outside(canvas);
    if (canvas->prints_legend) {
        canvas_print_legend(canvas);
    }
    finish_drawing(canvas);
}

cuesta_status cuesta_draw(const cuesta_world *world, const cuesta_draw_options *options, const cuesta_host *host,
                          cuesta_drawing **drawing, cuesta_error *error) {
    Job job;
    Canvas canvas = {.job = &job, .world = world, .whole = world, .options = cuesta_default_draw_options()};
    if (world_job_begin(&job, host, world) &&
        (!options || job_read_struct(&job, "cuesta_draw_options", &canvas.options, sizeof canvas.options, options))) {
        draw_on_canvas(&canvas);
    }
    if (!drawing) {
        job_fail(&job, CUESTA_BAD_ARGUMENT, "cuesta_draw needs a place to put the drawing");
    } else {
        *drawing = job_ok(&job) ? canvas.drawing : NULL;
    }
    cuesta_drawing_free(job_ok(&job) ? NULL : canvas.drawing);
    return job_end(&job, error);
}

void cuesta_drawing_free(cuesta_drawing *drawing) {
    if (drawing) {
        cuesta_host host = drawing->host;
        host_release(&host, drawing->pixels);
        buffer_free(&host, &drawing->shapes);
        buffer_free(&host, &drawing->points);
        buffer_free(&host, &drawing->text);
        buffer_free(&host, &drawing->legend.classes);
        host_release(&host, drawing);
    }
}

const uint8_t *cuesta_drawing_pixels(const cuesta_drawing *drawing, int32_t *width, int32_t *height) {
    if (drawing && width && height) {
        *width = drawing->width;
        *height = drawing->height;
    }
    return drawing ? drawing->pixels : NULL;
}

const cuesta_shape *cuesta_drawing_shape_at(const cuesta_drawing *drawing, int32_t index) {
    bool exists = drawing && index >= 0 && index < BUFFER_COUNT(drawing->shapes, cuesta_shape);
    return exists ? (const cuesta_shape *)drawing->shapes.bytes + index : NULL;
}

const cuesta_legend_entry *cuesta_drawing_legend_at(const cuesta_drawing *drawing, int32_t index) {
    const LegendRow *row = drawing ? legend_row(&drawing->legend, index) : NULL;
    return row ? &row->entry : NULL;
}

const char *cuesta_drawing_legend_title(const cuesta_drawing *drawing) {
    return drawing ? drawing->legend.title : NULL;
}
