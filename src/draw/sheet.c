#include "draw/sheet.h"

#define SQUARE_POINTS 1.5f

enum { MOST_LINE_STEPS = 64, DISC_CORNERS = 20 };

bool sheet_begin(Sheet *sheet, Canvas *canvas, const Theme *theme, float scale) {
    const Grid *grid = &canvas->grid;
    *sheet = (Sheet){.canvas = canvas, .top = *canvas, .theme = theme};
    sheet->top.drawing = &sheet->top_shapes;
    sheet->unit = max_f(scale * canvas->unit, min_f(canvas->unit, 0.95f));
    sheet->square_px = max_f(SQUARE_POINTS * sheet->unit, 2);
    sheet->columns = max_i((int32_t)((float)grid->width / sheet->square_px), 1);
    sheet->rows = max_i((int32_t)((float)grid->height / sheet->square_px), 1);
    sheet->cover = SCRATCH(canvas->job, uint8_t, sheet->columns * sheet->rows);
    sheet->water_edge = canvas_water_edge(canvas);
    for (int32_t row = 0; job_ok(canvas->job) && row < sheet->rows; row++) {
        const float *edge = sheet->water_edge + (int32_t)(((float)row + 0.5f) * sheet->square_px) * grid->width;
        uint8_t *cover = sheet->cover + row * sheet->columns;
        for (int32_t col = 0; col < sheet->columns; col++) {
            cover[col] = edge[(int32_t)(((float)col + 0.5f) * sheet->square_px)] > 0 ? ON_WATER : 0;
            uint8_t beside = (uint8_t)((col ? cover[col] ^ cover[col - 1] : 0) |
                                       (row ? cover[col] ^ cover[col - sheet->columns] : 0));
            cover[col] |= beside & ON_WATER ? ON_SHORE : 0;
        }
    }
    return job_ok(canvas->job);
}

void sheet_end(Sheet *sheet) {
    Job *job = sheet->canvas->job;
    cuesta_drawing *drawing = sheet->canvas->drawing, *top = &sheet->top_shapes;
    Buffer *const pairs[][2] = {
        {&drawing->shapes, &top->shapes}, {&drawing->points, &top->points}, {&drawing->text, &top->text}};
    for (int32_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][1]->size) {
            buffer_append(job, pairs[i][0], pairs[i][1]->bytes, pairs[i][1]->size);
        }
        buffer_free(&job->host, pairs[i][1]);
    }
}

/* From -1 to `count`. */
static int32_t square_at(const Sheet *sheet, float pixels, int32_t count) {
    return floor_i(clamp_f(pixels / sheet->square_px, -1, (float)count));
}

uint8_t sheet_cover(const Sheet *sheet, Pixel at) { return sheet_cover_of_box(sheet, at, at); }

uint8_t sheet_cover_of_box(const Sheet *sheet, Pixel low, Pixel high) {
    int32_t west = square_at(sheet, low.x, sheet->columns), east = square_at(sheet, high.x, sheet->columns);
    int32_t north = square_at(sheet, low.y, sheet->rows), south = square_at(sheet, high.y, sheet->rows);
    uint8_t cover = 0;
    if (west < 0 || north < 0 || east >= sheet->columns || south >= sheet->rows) {
        return TAKEN;
    }
    for (int32_t row = north; row <= south; row++) {
        for (int32_t col = west; col <= east; col++) {
            cover |= sheet->cover[row * sheet->columns + col];
        }
    }
    return cover;
}

void sheet_mark_box(Sheet *sheet, Pixel low, Pixel high, uint8_t cover) {
    int32_t west = max_i(square_at(sheet, low.x, sheet->columns), 0);
    int32_t east = min_i(square_at(sheet, high.x, sheet->columns), sheet->columns - 1);
    int32_t south = min_i(square_at(sheet, high.y, sheet->rows), sheet->rows - 1);
    for (int32_t row = max_i(square_at(sheet, low.y, sheet->rows), 0); row <= south; row++) {
        for (int32_t col = west; col <= east; col++) {
            sheet->cover[row * sheet->columns + col] |= cover;
        }
    }
}

void sheet_mark_line(Sheet *sheet, const Pixel *line, int32_t count, uint8_t cover) {
    for (int32_t i = 1; i < count; i++) {
        int32_t steps = 1 + (int32_t)min_f(pixels_apart(line[i - 1], line[i]) / sheet->square_px, MOST_LINE_STEPS);
        for (int32_t step = 0; step < steps; step++) {
            Pixel at = pixel_plus(line[i - 1], pixel_minus(line[i], line[i - 1]), (float)step / (float)steps);
            sheet_mark_box(sheet, at, at, cover);
        }
    }
}

Pixel *sheet_feature_line(const Sheet *sheet, FeatureId kind, int32_t index, int32_t *count) {
    const cuesta_point *points = feature_points(sheet->canvas->world, kind, index, count);
    Pixel *line = SCRATCH(sheet->canvas->job, Pixel, *count);
    *count = line ? *count : 0;
    for (int32_t i = 0; i < *count; i++) {
        line[i] = canvas_pixel(sheet->canvas, points[i].x_m, points[i].y_m);
    }
    return line;
}

bool sheet_feature_spot(const Sheet *sheet, FeatureId kind, int32_t index, Pixel *at) {
    int32_t count;
    const cuesta_point *point = feature_points(sheet->canvas->world, kind, index, &count);
    *at = point ? canvas_pixel(sheet->canvas, point->x_m, point->y_m) : (Pixel){-1, -1};
    return at->x >= 0 && at->y >= 0 && at->x <= (float)sheet->canvas->grid.width &&
           at->y <= (float)sheet->canvas->grid.height;
}

void canvas_add_line(Canvas *canvas, Pixel *line, int32_t count, uint32_t colour, float width, float dash) {
    cuesta_shape shape = {.kind = CUESTA_SHAPE_LINE,
                          .point_count = count,
                          .points = (const float *)line,
                          .stroke = colour,
                          .stroke_width = width,
                          .dash = dash};
    float lap = 0, page = (float)canvas->grid.width;
    for (int32_t i = 0; canvas->grid.globe && i < count; i++) {
        lap = line[i].x < 0 ? page : line[i].x > page ? -page : lap;
    }
    for (int32_t copy = 0; count >= 2 && colour && copy < (lap != 0 ? 2 : 1); copy++) {
        canvas_add(canvas, shape);
        for (int32_t i = 0; i < count; i++) { /* there, and then back again */
            line[i].x += copy ? -lap : lap;
        }
    }
}

void canvas_add_polygon(Canvas *canvas, const Pixel *corners, int32_t count, uint32_t fill, uint32_t stroke,
                        float width) {
    canvas_add(canvas, (cuesta_shape){.kind = CUESTA_SHAPE_POLYGON,
                                      .point_count = count,
                                      .points = (const float *)corners,
                                      .fill = fill,
                                      .stroke = stroke,
                                      .stroke_width = width});
}

void canvas_add_disc(Canvas *canvas, Pixel at, float radius, uint32_t fill, uint32_t stroke, float width) {
    Pixel corners[DISC_CORNERS];
    for (int32_t i = 0; i < DISC_CORNERS; i++) {
        float angle = 2 * PI_F * (float)i / DISC_CORNERS;
        corners[i] = pixel_plus(at, (Pixel){cos_f(angle), sin_f(angle)}, radius);
    }
    canvas_add_polygon(canvas, corners, DISC_CORNERS, fill, stroke, width);
}
