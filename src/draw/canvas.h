/* A map being drawn. A style tints the ground, shades it, paints the water, and then adds shapes. */
#ifndef CUESTA_DRAW_CANVAS_H
#define CUESTA_DRAW_CANVAS_H

#include "base/field.h"
#include "cuesta/draw.h"
#include "derive/layers.h"
#include "draw/legend.h"
#include "region/plane/frame.h"

struct cuesta_drawing {
    cuesta_host host;
    int32_t width, height;
    uint8_t *pixels;
    Buffer shapes; /* cuesta_shape; while drawing, its pointers are unset */
    Buffer points, text;
    Legend legend;
};

typedef struct Canvas {
    Job *job;
    const cuesta_world *world;
    const cuesta_world *whole; /* a tile's parent, which sets its scales of colour; otherwise the world itself */
    Frame frame;               /* a tile's */
    cuesta_draw_options options;
    cuesta_drawing *drawing;
    Legend *legend;           /* the drawing's */
    bool prints_legend;       /* in a corner, unless the map is bare */
    bool is_blended;          /* into another canvas, so that its own colours are not those that show */
    Grid grid;                /* the world's ground, with one sample a pixel */
    const float *elevation_m; /* on that grid */
    float *colour[3];         /* red, green and blue on that grid, from 0 to 255 */
    float unit;               /* pixels to a point: 1 on a map about 1000 pixels across */
} Canvas;

#define STYLE(name, function, help) void function(Canvas *canvas);
#include "draw/styles.def"
#undef STYLE

typedef struct Pixel {
    float x, y;
} Pixel;

Pixel canvas_pixel(const Canvas *canvas, double x_m, double y_m);

INLINE bool canvas_is_tile(const Canvas *canvas) { return canvas->whole != canvas->world; }

/* False outside an imported map's data. */
INLINE bool canvas_has_data(const Canvas *canvas, int32_t cell) {
    return !world_class_or(canvas->world, LAYER_VOID, cell, 0);
}

/* Fails the job unless options.parent is the world's own. */
void canvas_open_tile(Canvas *canvas);

/* Where a column or a row of the world lies on the whole one. */
float canvas_whole_col(const Canvas *canvas, int32_t col);
float canvas_whole_row(const Canvas *canvas, int32_t row);

/* Colours each pixel from three fields on the whole world's grid. */
void canvas_tint_whole(Canvas *canvas, float *const colour[3]);

/* Brings a tile's natural colours toward those of a close-up, the more the finer it is. */
void canvas_blend_close_up(Canvas *canvas);

/* On a tile that is fine enough: roads and lanes at their true width, and the plan of each building. */
void canvas_add_village_plan(Canvas *canvas, uint32_t ink, uint32_t paper);

/* Colours the ground by height. */
void canvas_tint_heights(Canvas *canvas);

/* Colours each pixel from three fields on the world's grid. */
void canvas_tint_cells(Canvas *canvas, float *const colour[3]);

/* Colours each pixel by a class layer's legend, and lists the classes that are on land. */
void canvas_tint_classes(Canvas *canvas, LayerId layer);

/* `strength` is 1 for a relief map. */
void canvas_shade(Canvas *canvas, float strength);

/* For each pixel, about how many pixels it lies inside the sea or a lake; negative on land. In scratch memory. */
float *canvas_water_edge(Canvas *canvas);

void canvas_paint_water(Canvas *canvas);
void canvas_flood_below_zero(Canvas *canvas); /* by its own elevation_m, where the world's water does not apply */
void canvas_paint_outside(Canvas *canvas);
void canvas_draw_rivers(Canvas *canvas, uint32_t colour);

/* As world_require_layer(), but of all the layers that the world shows. */
int32_t canvas_require_layer(const Canvas *canvas, const char *name);
void canvas_draw_layer(Canvas *canvas, LayerId id);

/* For options.ago_my. The first fails the job unless the second can draw it. */
bool canvas_check_past(const Canvas *canvas);
void canvas_draw_past(Canvas *canvas);

/* The main settlements and roads. A bare map gets only the roads. */
void canvas_add_places(Canvas *canvas);

/* Adds a shape; its points and text are copied. */
void canvas_add(Canvas *canvas, cuesta_shape shape);
void canvas_add_box(Canvas *canvas, float left, float top, float width, float height, uint32_t fill, uint32_t stroke);
void canvas_add_text(Canvas *canvas, Pixel at, float anchor, int32_t font, const char *text);

/* A people's code in the layer `people`. A region lists only some peoples, so this is not its index. */
INLINE uint8_t people_code(const cuesta_world *world, int32_t index) {
    return (uint8_t)clamp_d(feature_id(world, FEATURE_PEOPLES, index), 1, UINT8_MAX);
}

/* These two add no shape to a bare map. */
void canvas_add_scale_bar(Canvas *canvas);
void canvas_print_legend(Canvas *canvas);

/* By id, each people of the whole world takes a tint that none of its neighbours has. Unless it is NULL, `is_border`
 * is set where their lands meet. */
void canvas_choose_people_tints(const Canvas *canvas, uint32_t colours[256], uint8_t *is_border);

/* Chooses those colours, and tints the ground with them. */
void canvas_tint_peoples(Canvas *canvas, uint32_t colours[256]);

/* These add to the legend. Colours are 0xRRGGBB. */
void canvas_list_area(Canvas *canvas, const char *name, uint32_t colour);
void canvas_list_mark(Canvas *canvas, const char *name, uint32_t colour, cuesta_swatch swatch);
void canvas_list_peoples(Canvas *canvas, const uint32_t colours[256], const bool shows[256]);
void canvas_list_heights(Canvas *canvas, float lowest_m, float highest_m, uint32_t (*tint)(float share));

/* In the colours that they have by now: the sea and lakes; the biomes and what people have made of them. */
void canvas_list_waters(Canvas *canvas);
void canvas_list_cover(Canvas *canvas);

#define INK 0x23282effu
#define PLAIN_LAND 0xd9d6ce /* 0xRRGGBB, on a map of the sea */
#define PLAN_INK 0x4a4038e0u
#define PLAN_PAPER 0xfdf8ecffu
#define OPAQUE(rgb) ((uint32_t)(rgb) << 8 | 0xff)

/* Only a region has the layers for it. */
bool has_close_up(const cuesta_world *world);
void canvas_paint_close_up(Canvas *canvas);

#endif
