/* The rock cut open along a cave's route, which is unrolled: what surveyors call an extended elevation. */
#include "draw/cave_survey.h"

#include "base/noise.h"
#include "derive/rock.h"

#define CUTAWAY_POINTS 440.0f
#define APRON_M 22.0f /* of ground shown beyond each end */
#define SKY 0xeef3f2
#define TURF 0x6f8f4e

/* The ground and strata at one column of pixels. */
typedef struct CutColumn {
    cuesta_point at;
    float ground_m, level_m;
    RockColumn rock;
} CutColumn;

typedef struct Cutaway {
    Canvas *canvas;
    const CaveRoute *route;
    PixelBox frame;
    float across, up; /* pixels to a metre */
    float top_m;
    CutColumn *columns; /* of the frame */
} Cutaway;

static Pixel cut_pixel(const Cutaway *cut, float along_m, float height_m) {
    return (Pixel){(float)cut->frame.left + (along_m + APRON_M) * cut->across,
                   (float)cut->frame.top + clamp_f(cut->top_m - height_m, -1e5f, 1e5f) * cut->up};
}

static cuesta_point point_between(cuesta_point a, cuesta_point b, float share) {
    return (cuesta_point){a.x_m + (b.x_m - a.x_m) * share, a.y_m + (b.y_m - a.y_m) * share, a.z_m, 0};
}

/* Beyond its ends the section runs straight on. */
static void place_columns(const Cutaway *cut) {
    const cuesta_world *world = cut->canvas->world;
    int32_t col = 0, width = cut->frame.right - cut->frame.left + 1;
    for (const UnrolledPassage *part = cut->route->passages;
         part < cut->route->passages + cut->route->count && part->is_on_route; part++) {
        PassageView view = passage_view(world, part->index);
        float along_m = part->start_m;
        for (int32_t i = 1; i < view.count; i++) {
            cuesta_point from = unrolled_point(view, part, i - 1), to = unrolled_point(view, part, i);
            float length_m = cave_points_apart_m(world, from, to);
            for (int32_t at = col; length_m > 0.1f && at < width; at++) {
                float share = (((float)at + 0.5f) / cut->across - APRON_M - along_m) / length_m;
                cut->columns[at].at = point_between(from, to, share);
                col = share <= 1 ? at + 1 : col;
                if (share * length_m > length_m + APRON_M + 2) {
                    break;
                }
            }
            along_m += length_m;
        }
    }
}

static void survey_cut_columns(const Cutaway *cut) {
    const cuesta_world *world = cut->canvas->world;
    place_columns(cut);
    for (CutColumn *column = cut->columns; column <= cut->columns + cut->frame.right - cut->frame.left; column++) {
        float col = world_col(world, column->at.x_m), row = world_row(world, column->at.y_m);
        column->ground_m = field_sample(&world->grid, world->layers[LAYER_ELEVATION], col, row);
        column->level_m = field_sample(&world->grid, world->layers[LAYER_WATER_LEVEL], col, row);
        rock_column_at(world, column->at.x_m, column->at.y_m, &column->rock);
    }
}

/* Heights are stretched by a whole number, if there is room. */
static void choose_heights(Cutaway *cut) {
    float low_m = FAR_M, high_m = -FAR_M, pixels = (float)(cut->frame.bottom - cut->frame.top);
    for (int32_t col = 0; col <= cut->frame.right - cut->frame.left; col++) {
        low_m = min_f(low_m, cut->columns[col].at.z_m);
        high_m = max_f(high_m, min_f(cut->columns[col].ground_m, cut->columns[col].at.z_m + 70));
    }
    float span_m = clamp_f(high_m - low_m, 10, 1e5f), fits = 0.8f * pixels / span_m;
    cut->up = fits < cut->across ? fits : cut->across * (float)(int32_t)min_f(fits / cut->across, 4);
    cut->top_m = clamp_f(low_m, -1e6f, 1e6f) + span_m / 2 + 0.5f * pixels / cut->up;
}

static Rock rock_in_cut(const Cutaway *cut, const CutColumn *column, float height_m) {
    return rock_at_height(cut->canvas->world, column->rock, height_m);
}

/* The usual ornaments, from 0 to 1 of ink: bricks in limestone, dashes in shale, and specks in the rest. */
static float rock_ornament(const Cutaway *cut, Rock rock, float x, float above_datum_m) {
    float unit = cut->canvas->unit, course = (rock == LIMESTONE ? 13.0f : 6.0f) * unit;
    float courses = clamp_f(above_datum_m * cut->up / course, -1e6f, 1e6f);
    int32_t band = floor_i(courses);
    float from_line = course * abs_f(courses - (float)band - 0.5f), period = (rock == LIMESTONE ? 44.0f : 17.0f) * unit;
    float bricks = x / period + unit_of(mix32((uint32_t)band)),
          from_joint = period * abs_f(bricks - (float)floor_i(bricks) - 0.5f);
    float away = rock == LIMESTONE ? min_f(course / 2 - from_line, from_joint)
                 : rock == SHALE   ? max_f(from_line, from_joint - 5 * unit)
                                   : hypot_f(from_line, from_joint) - 0.6f * unit;
    return clamp_f(0.9f * unit - away, 0, 1);
}

/* Fills `buried` with how much of each pixel is rock. */
static void paint_beds(const Cutaway *cut, float *buried) {
    Canvas *canvas = cut->canvas;
    for (int32_t row = cut->frame.top; row <= cut->frame.bottom; row++) {
        float height_m = cut->top_m - ((float)(row - cut->frame.top) + 0.5f) / cut->up;
        for (int32_t col = cut->frame.left; col <= cut->frame.right; col++) {
            const CutColumn *column = &cut->columns[col - cut->frame.left];
            int32_t pixel = row * canvas->grid.width + col;
            float depth = (column->ground_m - height_m) * cut->up, cover = clamp_f(depth + 0.5f, 0, 1);
            close_up_blend(canvas, pixel,
                           height_m < column->level_m && column->level_m > column->ground_m ? CAVE_WATER : SKY, 1, 1);
            for (int32_t part = 0; cover > 0 && part < 3; part++) { /* three looks smooth the contacts */
                Rock rock = rock_in_cut(cut, column, height_m + (float)(part - 1) / (3 * cut->up));
                float light =
                    1 - 0.2f * rock_ornament(cut, rock, (float)col,
                                             height_m - (rock == BASALT ? column->ground_m : column->rock.datum_m));
                close_up_blend(canvas, pixel, SURVEY_ROCK_COLOURS[rock], light, cover / (float)(part + 1));
            }
            close_up_blend(canvas, pixel, column->level_m > column->ground_m ? SURVEY_INK : TURF, 1,
                           cover * clamp_f(3 * canvas->unit - depth, 0, 1));
            buried[pixel - cut->frame.top * canvas->grid.width] = cover;
        }
    }
}

static void add_dripstone(const Cutaway *cut, const Hollow *hollow, uint32_t bits) {
    float radius = hollow->to_radius, half = 1.5f * cut->canvas->unit;
    for (int32_t side = -1; radius > 2 * half && side <= 1; side += 2, bits = mix32(bits)) {
        float x = hollow->to.x, root = hollow->to.y + 1.05f * radius * (float)side;
        const Pixel spike[3] = {
            {x - half, root}, {x + half, root}, {x, root - (float)side * radius * (0.3f + 0.6f * unit_of(bits))}};
        if (unit_of(mix32(~bits)) < (side < 0 ? 0.75f : 0.4f)) {
            canvas_add_polygon(cut->canvas, spike, 3, OPAQUE(DRIPSTONE_INK), 0, 0);
        }
    }
}

static void cut_passage(const Cutaway *cut, const UnrolledPassage *part, Buffer *hollows) {
    const cuesta_world *world = cut->canvas->world;
    PassageView view = passage_view(world, part->index);
    Hollow hollow = {.colour = view.colour};
    float water_px = view.water_m > 0 && !view.is_flooded ? max_f(view.water_m * cut->up, 2.5f * cut->canvas->unit) : 0;
    hollow.narrowing = view.kind == PASSAGE_SHAFT ? 0 : clamp_f(0.4f * (cut->up / cut->across - 1), 0, 1);
    float along_m = part->start_m, widest_m = 0.1f;
    for (int32_t i = 0; i < view.count; i++) {
        widest_m = max_f(widest_m, view.points[i].width_m);
    }
    for (int32_t i = 0; i < view.count; i++) {
        cuesta_point at = unrolled_point(view, part, i);
        along_m += i ? part->direction * cave_points_apart_m(world, unrolled_point(view, part, i - 1), at) : 0;
        float arch = lerp_f(view.kind == PASSAGE_CHAMBER ? 0.3f : 0.55f, 1, clamp_f(at.width_m / widest_m, 0, 1));
        hollow.from = hollow.to;
        hollow.from_radius = hollow.to_radius;
        hollow.to_radius = view.kind == PASSAGE_SHAFT ? clamp_f(at.width_m, 0, 20) * cut->across / 2
                                                      : arch * view.height_m * cut->up / 2;
        hollow.to_radius = clamp_f(hollow.to_radius, cut->canvas->unit, 60 * cut->canvas->unit);
        hollow.water_share = min_f(water_px / (hollow.from_radius + hollow.to_radius), 0.7f);
        hollow.to = cut_pixel(cut, along_m, at.z_m);
        hollow.to.y -= hollow.to_radius;
        if (i > 0) {
            buffer_append(cut->canvas->job, hollows, &hollow, sizeof hollow);
        }
        float change = abs_f(hollow.to.y - hollow.from.y) + abs_f(hollow.to_radius - hollow.from_radius);
        if (i > 0 && view.has_dripstone && part->is_on_route && change < abs_f(hollow.to.x - hollow.from.x)) {
            add_dripstone(cut, &hollow, hash_cell(1, part->index, i));
        }
    }
}

/* The route is, and so are the shafts that join it. The other passages lie behind the cut. */
static bool is_cut_open(const Cutaway *cut, const UnrolledPassage *part) {
    PassageView view = passage_view(cut->canvas->world, part->index);
    int32_t col = round_i(cut_pixel(cut, part->start_m, 0).x);
    const CutColumn *column = &cut->columns[clamp_i(col, cut->frame.left, cut->frame.right) - cut->frame.left];
    return part->is_on_route ||
           (view.kind == PASSAGE_SHAFT && cave_points_apart_m(cut->canvas->world, column->at, view.points[0]) < 2);
}

/* Each bed is named once, where it is thickest at the edges of the frame. */
static void name_beds(const Cutaway *cut) {
    bool is_named[ROCK_KINDS] = {false};
    float unit = cut->canvas->unit;
    for (int32_t side = 0; side < 2; side++) {
        int32_t col = side ? cut->frame.right - round_i(40 * unit) : cut->frame.left + round_i(40 * unit), run = 0;
        const CutColumn *column = &cut->columns[clamp_i(col, cut->frame.left, cut->frame.right) - cut->frame.left];
        Rock last = ROCK_KINDS;
        for (int32_t row = cut->frame.bottom; row > cut->frame.top; row--) {
            float height_m = cut->top_m - (float)(row - cut->frame.top) / cut->up;
            bool is_clear = height_m < column->ground_m && abs_f(height_m - column->at.z_m - 2) > 5;
            Rock rock = is_clear ? rock_in_cut(cut, column, height_m) : ROCK_KINDS;
            run = rock == last ? run + 1 : 0;
            last = rock;
            if (is_clear && !is_named[rock] && (float)run > 24 * unit) {
                is_named[rock] = true;
                survey_write(cut->canvas, (Pixel){(float)col, (float)row + 15 * unit}, 0.5f, 14, CUESTA_FONT_ITALIC,
                             layer_info(LAYER_ROCK)->legend[rock].name);
            }
        }
    }
}

static void letter_cutaway(const Cutaway *cut) {
    Canvas *canvas = cut->canvas;
    float unit = canvas->unit, left = (float)cut->frame.left, top = (float)cut->frame.top;
    float right = (float)cut->frame.right + 1, bottom = (float)cut->frame.bottom + 1;
    char text[96];
    canvas_add_box(canvas, left, top, right - left, bottom - top, 0, OPAQUE(SURVEY_INK));
    for (int32_t axis = 0; axis < 2; axis++) {
        float step_m = (float)round_length(axis ? 150 * unit / cut->across : 75 * unit / cut->up);
        for (int32_t tick = 0; tick < 40; tick++) {
            float value_m = axis ? step_m * (float)tick
                                 : step_m * (float)(floor_i(clamp_f(cut->top_m / step_m, -1e6f, 1e6f)) - tick);
            Pixel at =
                axis ? (Pixel){cut_pixel(cut, value_m, 0).x, bottom} : (Pixel){left, cut_pixel(cut, 0, value_m).y};
            Pixel mark[2] = {at, {at.x - (axis ? 0 : 5 * unit), at.y + (axis ? 5 * unit : 0)}};
            if (at.x < right - 20 * unit && at.y <= bottom) {
                canvas_add_line(canvas, mark, 2, OPAQUE(SURVEY_INK), unit, 0);
                text_format(text, sizeof text, "%g m", (double)value_m);
                survey_write(canvas, (Pixel){at.x - (axis ? 0 : 8 * unit), at.y + (axis ? 18.0f : 4.0f) * unit},
                             axis ? 0.5f : 1, 12, 0, text);
            }
        }
    }
    size_t length = text_format(text, sizeof text, "Cutaway from A to B, unrolled");
    if (cut->up != cut->across) {
        text_format(text + length, sizeof text - length, "; heights \xc3\x97 %.2g", (double)(cut->up / cut->across));
    }
    survey_write(canvas, (Pixel){right, top - 15 * unit}, 1, 14, CUESTA_FONT_ITALIC, text);
    for (int32_t end = 0; end < 2; end++) {
        survey_write(canvas, (Pixel){cut_pixel(cut, end ? cut->route->length_m : 0, 0).x, top + 20 * unit}, 0.5f, 17,
                     CUESTA_FONT_BOLD, end ? "B" : "A");
    }
    name_beds(cut);
}

static bool lengthen_page(Canvas *canvas, int32_t rows) {
    int32_t kept = grid_cells(&canvas->grid), added = rows * canvas->grid.width;
    float *colour[3];
    for (int32_t channel = 0; channel < 3; channel++) {
        colour[channel] = SCRATCH(canvas->job, float, (int64_t)kept + added);
    }
    for (int32_t channel = 0; channel < 3 && job_ok(canvas->job); channel++) {
        canvas->colour[channel] = memcpy(colour[channel], canvas->colour[channel], sizeof(float) * (size_t)kept);
        for (int32_t i = kept; i < kept + added; i++) {
            colour[channel][i] = colour_channel(SURVEY_PAPER, channel) * (i < kept + canvas->grid.width ? 0.3f : 1);
        }
    }
    canvas->grid.height += job_ok(canvas->job) ? rows : 0;
    canvas->drawing->height = canvas->grid.height;
    return job_ok(canvas->job);
}

void canvas_add_cutaway(Canvas *canvas, const CaveRoute *route) {
    float unit = canvas->unit;
    int32_t top = canvas->grid.height, rows = round_i(CUTAWAY_POINTS * unit), width = canvas->grid.width;
    Cutaway cut = {.canvas = canvas,
                   .route = route,
                   .frame = {round_i(58 * unit), top + round_i(74 * unit), width - round_i(20 * unit),
                             top + rows - round_i(32 * unit)}};
    if (!rock_column_at(canvas->world, canvas->world->about.origin_m[0], canvas->world->about.origin_m[1],
                        &(RockColumn){0}) ||
        route->length_m < 1 || (float)width < 200 * unit || !lengthen_page(canvas, rows)) {
        return;
    }
    cut.across = (float)(cut.frame.right - cut.frame.left) / (route->length_m + 2 * APRON_M);
    cut.columns = SCRATCH_ZEROED(canvas->job, CutColumn, width);
    int32_t pixels = (top + rows - cut.frame.top) * width;
    float *buried = SCRATCH_ZEROED(canvas->job, float, pixels), *ghostly = SCRATCH(canvas->job, float, pixels);
    if (!job_ok(canvas->job)) {
        return;
    }
    survey_cut_columns(&cut);
    choose_heights(&cut);
    paint_beds(&cut, buried);
    for (int32_t i = 0; i < pixels; i++) {
        ghostly[i] = 0.33f * buried[i];
    }
    for (int32_t on_route = 0; on_route < 2; on_route++) {
        Buffer hollows = {0};
        for (const UnrolledPassage *part = route->passages; part < route->passages + route->count; part++) {
            if (is_cut_open(&cut, part) == on_route) {
                cut_passage(&cut, part, &hollows);
            }
        }
        canvas_paint_hollows(canvas, &hollows, cut.frame.top, on_route ? buried : ghostly);
    }
    letter_cutaway(&cut);
}
