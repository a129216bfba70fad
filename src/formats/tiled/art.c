/* The tools that all the painters share. */
#include "formats/tiled/art.h"

static const char INK_LETTERS[] = "kwyorpbgGnNs";
static const uint32_t INKS[] = {0x33262e, 0xfff8e8, 0xffd75a, 0xe8963c, 0xd8484a, 0xf4a0c0,
                                0x7cb8f0, 0x5aa648, 0x2f6e3e, 0xa8744a, 0x6a4432, PAINT_SHADOW};

void easel_put(Easel *easel, int32_t x, int32_t y, uint32_t colour) {
    if (min_i(x, y) >= 0 && max_i(x, y) < easel->side) {
        easel->pixels[y * easel->side + x] = colour;
    }
}

void easel_fill(Easel *easel, int32_t x, int32_t y, int32_t width, int32_t height, uint32_t colour) {
    for (int32_t i = 0; i < width * height; i++) {
        easel_put(easel, x + i % width, y + i / width, colour);
    }
}

void easel_stamp(Easel *easel, int32_t x, int32_t y, const char *rows, const Tones tones) {
    for (int32_t across = 0; *rows; rows++, across++) {
        for (int32_t ink = 0; INK_LETTERS[ink]; ink++) {
            if (*rows == INK_LETTERS[ink]) {
                easel_put(easel, x + across, y, INKS[ink]);
            }
        }
        if (*rows == '/') {
            across = -1;
            y++;
        } else if (*rows >= '0' && *rows < '0' + TONES) {
            easel_put(easel, x + across, y, tones[*rows - '0']);
        }
    }
}

static bool is_painted_body(const Easel *easel, int32_t x, int32_t y, uint32_t line) {
    uint32_t colour = min_i(x, y) >= 0 && max_i(x, y) < easel->side ? easel->pixels[y * easel->side + x] : line;
    return colour >> 24 == 0 && colour != line;
}

void easel_outline(Easel *easel, uint32_t colour) {
    for (int32_t i = 0; i < easel->side * easel->side; i++) {
        int32_t x = i % easel->side, y = i / easel->side;
        if (easel->pixels[i] == PAINT_CLEAR &&
            (is_painted_body(easel, x - 1, y, colour) || is_painted_body(easel, x + 1, y, colour) ||
             is_painted_body(easel, x, y - 1, colour) || is_painted_body(easel, x, y + 1, colour))) {
            easel->pixels[i] = colour;
        }
    }
}

void easel_shadow(Easel *easel, float x, float y, float half_width, float half_height) {
    for (int32_t i = 0; i < easel->side * easel->side; i++) {
        int32_t col = i % easel->side, row = i / easel->side;
        float away = hypot_f(((float)col + 0.5f - x) / half_width, ((float)row + 0.5f - y) / half_height);
        easel->pixels[i] = away < 1 && easel->pixels[i] == PAINT_CLEAR ? PAINT_SHADOW : easel->pixels[i];
    }
}

/* Halfway between a circle and a diamond, so that both bends and long diagonals look right. */
static float away_from_corner(int32_t corner, float x, float y) {
    float across = corner & 1 ? TILE_PX - x : x, down = corner & 2 ? TILE_PX - y : y;
    return 0.5f * (hypot_f(across, down) + across + down);
}

float corner_depth(int32_t corners, float x, float y) {
    const float half = 0.5f * TILE_PX;
    x = clamp_f(x, 0, TILE_PX);
    y = clamp_f(y, 0, TILE_PX);
    switch (corners) {
    case CORNER_NW | CORNER_NE:
        return half - y;
    case CORNER_SW | CORNER_SE:
        return y - half;
    case CORNER_NW | CORNER_SW:
        return half - x;
    case CORNER_NE | CORNER_SE:
        return x - half;
    default:
        break;
    }
    float depth = TILE_PX; /* opposite corners join, so that a thin road or stream does not break */
    for (int32_t corner = 0; corner < 4; corner++) {
        if (corners == 1 << corner) {
            return half - away_from_corner(corner, x, y);
        }
        depth = corners >> corner & 1 ? depth : min_f(depth, away_from_corner(corner, x, y) - half);
    }
    return depth;
}
