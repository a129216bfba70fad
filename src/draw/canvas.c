/* What every style adds to a canvas with. */
#include "draw/canvas.h"

Pixel canvas_pixel(const Canvas *canvas, double x_m, double y_m) {
    const cuesta_world *world = canvas->world;
    return (Pixel){grid_col_on(&world->grid, &canvas->grid, world_col(world, x_m)) + 0.5f,
                   grid_row_on(&world->grid, &canvas->grid, world_row(world, y_m)) + 0.5f};
}

void canvas_add(Canvas *canvas, cuesta_shape shape) {
    cuesta_drawing *drawing = canvas->drawing;
    const char *text = shape.text ? shape.text : "";
    buffer_append(canvas->job, &drawing->points, shape.points, 2 * sizeof(float) * (size_t)shape.point_count);
    buffer_append(canvas->job, &drawing->text, text, strlen(text) + 1);
    buffer_append(canvas->job, &drawing->shapes, &shape, sizeof shape);
}
