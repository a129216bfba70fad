/* Paints passages as a survey does: one inked wall round all that is joined, and a bridge where one crosses another. */
#include "draw/cave_survey.h"

#include "base/noise.h"

#define CROSSING_M 3.5f /* a passage so much nearer passes in front */
#define NOTHING_M (-1e9f)

uint32_t cave_level_colour(int32_t level) {
    static const uint32_t COLOURS[] = {0xf9dd96, 0xeab36a, 0xd28c5a, 0xb0725c};
    return COLOURS[clamp_i(level, 0, COUNT_OF(COLOURS) - 1)];
}

static float passage_number(const cuesta_world *world, ColumnId column, int32_t index) {
    return (float)clamp_d(column_number(world, column, index), 0, 60);
}

PassageView passage_view(const cuesta_world *world, int32_t index) {
    PassageView view = {.kind = (PassageKind)passage_number(world, PASSAGES_KIND, index),
                        .height_m = max_f(passage_number(world, PASSAGES_HEIGHT_M, index), 0.1f),
                        .water_m = passage_number(world, PASSAGES_WATER_M, index),
                        .is_flooded = passage_number(world, PASSAGES_IS_FLOODED, index) > 0,
                        .has_dripstone = passage_number(world, PASSAGES_HAS_DRIPSTONE, index) > 0};
    view.points = feature_points(world, FEATURE_PASSAGES, index, &view.count);
    view.colour =
        view.is_flooded ? DROWNED_WATER : cave_level_colour((int32_t)passage_number(world, PASSAGES_LEVEL, index));
    return view;
}

/* What each pixel shows. */
typedef struct HollowPixel {
    float nearness_m, inside; /* of the nearest hollow, and how many pixels within its wall */
    float water, ink;
    const Hollow *hollow;
} HollowPixel;

typedef struct HollowPage {
    Canvas *canvas;
    int32_t top;
    float wall; /* its width */
    HollowPixel *pixels;
} HollowPage;

static void lay_hollow(const HollowPage *page, const Hollow *hollow, bool is_wall) {
    const Canvas *canvas = page->canvas;
    float squeeze = 1 + hollow->narrowing, east = squeeze * (hollow->to.x - hollow->from.x),
          south = hollow->to.y - hollow->from.y;
    float per_length2 = 1 / max_f(east * east + south * south, 1e-9f), grain = 1 / (8 * canvas->unit);
    PixelBox box = close_up_box(canvas, hollow->from, hollow->to,
                                1.3f * max_f(hollow->from_radius, hollow->to_radius) + page->wall + 2);
    for (int32_t row = max_i(box.top, page->top); row <= box.bottom; row++) {
        for (int32_t col = box.left; col <= box.right; col++) {
            HollowPixel *pixel = &page->pixels[(row - page->top) * canvas->grid.width + col];
            float x = squeeze * ((float)col + 0.5f - hollow->from.x), y = (float)row + 0.5f - hollow->from.y;
            float along = clamp_f((x * east + y * south) * per_length2, 0, 1), down = y - along * south;
            float radius = lerp_f(hollow->from_radius, hollow->to_radius, along), out = hypot_f(x - along * east, down);
            float inside =
                radius - out +
                min_f(0.09f * radius, 0.9f * canvas->unit) * noise_2d(7, grain * (float)col, grain * (float)row);
            bool is_in_front = hollow->nearness_m > pixel->nearness_m + CROSSING_M;
            if (is_wall) {
                float band = clamp_f(min_f(0.5f - inside, inside + page->wall + 0.5f), 0, 1);
                pixel->ink = max_f(pixel->ink, is_in_front ? band : min_f(band, 0.5f - pixel->inside));
            } else if (inside > -0.5f && hollow->nearness_m > pixel->nearness_m - CROSSING_M) {
                bool is_owner = is_in_front || inside > pixel->inside;
                if (hollow->stream_radius > 0) {
                    float water = clamp_f(min_f(hollow->stream_radius, 0.6f * radius) - out + 0.5f, 0, 1);
                    pixel->water = max_f(is_in_front ? 0 : pixel->water, water);
                } else if (is_in_front || (is_owner && page->top > 0)) {
                    pixel->water = hollow->water_share > 0
                                       ? clamp_f(down - radius * (1 - 2 * hollow->water_share) + 0.5f, 0, 1)
                                       : 0;
                }
                pixel->hollow = is_owner ? hollow : pixel->hollow;
                pixel->inside = is_in_front ? inside : max_f(pixel->inside, inside);
                pixel->nearness_m = max_f(pixel->nearness_m, hollow->nearness_m);
            }
        }
    }
}

void canvas_paint_hollows(Canvas *canvas, Buffer *hollows, int32_t top, const float *opacity) {
    Job *job = canvas->job;
    ScratchMark mark = scratch_mark(job);
    int32_t first = top * canvas->grid.width, count = hollows->size ? grid_cells(&canvas->grid) - first : 0;
    HollowPage page = {canvas, top, clamp_f(0.5f * close_up_pixels_per_m(canvas), 0.6f, 1.25f * canvas->unit),
                       SCRATCH(job, HollowPixel, count)};
    for (int32_t i = 0; job_ok(job) && i < count; i++) {
        page.pixels[i] = (HollowPixel){.nearness_m = NOTHING_M, .inside = -1};
    }
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; job_ok(job) && i < BUFFER_COUNT(*hollows, Hollow); i++) {
            lay_hollow(&page, (const Hollow *)hollows->bytes + i, pass == 1);
        }
    }
    for (int32_t i = 0; job_ok(job) && i < count; i++) {
        const HollowPixel *pixel = &page.pixels[i];
        float strength = opacity ? opacity[i] : 1, cover = strength * clamp_f(pixel->inside + 0.5f, 0, 1);
        if (pixel->hollow) {
            float light = 0.88f + 0.14f * smoothstep(0, 5 * canvas->unit, pixel->inside);
            close_up_blend(canvas, first + i, pixel->hollow->colour, light, cover);
            close_up_blend(canvas, first + i, CAVE_WATER, 1, cover * pixel->water);
        }
        if (pixel->ink > 0) {
            close_up_blend(canvas, first + i, SURVEY_INK, 1, strength * pixel->ink);
        }
    }
    buffer_free(&job->host, hollows);
    scratch_release(job, mark);
}
