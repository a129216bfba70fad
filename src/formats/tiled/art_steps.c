/* Steps in the ground, whose pieces cover their higher corners, and the walls of caves. */
#include "formats/tiled/art.h"

enum { LIP_PX = 3, BACK_LIP_PX = 10, FACE_PX = 10 };

static const Tones CLIFF_TONES = {0x4a3434, 0x7a5842, 0x9c7650, 0xb89262, 0xd2b07c};
static const Tones WATERFALL_TONES = {0x48a2d2, 0x6cc8d4, 0xa4e2ea, 0xd8f6f6, 0xffffff};
static const Tones CAVE_WALL_TONES = {0x17131f, 0x342c40, 0x4a4054, 0x625668, 0x82748a};
static const Tones STAIR_TONES = {0x8a6440, 0xb08a58, 0xdabc84, 0xe8d09c, 0xf4e2b8};

/* A top that lies to the north ends high in the tile, which leaves room for its face. Where the edge leaves by a side,
 * it follows that side's two corners, as the next tile's does. */
static float lip_depth(int32_t corners, int32_t x, int32_t y) {
    const float half = 0.5f * TILE_PX;
    int32_t west = corners & (CORNER_NW | CORNER_SW), east = corners >> 1 & (CORNER_NW | CORNER_SW);
    bool is_west_crossed = west == CORNER_NW || west == CORNER_SW,
         is_east_crossed = east == CORNER_NW || east == CORNER_SW;
    int32_t side = is_west_crossed && (x < TILE_PX / 2 || !is_east_crossed) ? west : east;
    float lip = side == CORNER_SW ? BACK_LIP_PX : LIP_PX;
    float down = (float)y + 0.5f - lip + (float)("0110012100110121"[x & 15] - '1') * 0.5f;
    down = half + down * half / (down < 0 ? lip : TILE_PX - lip);
    return corner_depth(corners, (float)x + 0.5f + (float)("00011110"[y & 7] - '0') * 0.7f, down);
}

/* The face leans out, so that it shows a little to the north and to the sides too. */
static bool is_cliff_face(int32_t corners, int32_t x, int32_t y) {
    static const float LEAN_PX[FACE_PX] = {4.5f, 5.5f, 6, 6, 6, 5.5f, 5, 4, 2.8f, 1.4f};
    float bulge = (float)("1222210122210011"[x & 15] - '1') * 0.6f + (float)("12221011"[y & 7] - '1') * 0.5f;
    bool is_face = false;
    for (int32_t drop = 0; drop < FACE_PX; drop++) {
        is_face |= lip_depth(corners, x, y - drop) > -LEAN_PX[drop] - (drop < FACE_PX / 2 ? bulge : 0);
    }
    return is_face;
}

static Tone face_tone(const Easel *easel, int32_t x, int32_t y) {
    static const char ROCKS[8][TILE_PX + 1] = {"3444321344332213", "3433321333332213", "3333221333322113",
                                               "3332221233222112", "2322211122221111", "2221113443111221",
                                               "1111234333321111", "2331133333221132"};
    if (easel->kind == TILE_WATERFALL) {
        return ("2334432112"[(y + pixel_chance(3, x, 0) % 10) % 10] - '0');
    }
    return (ROCKS[(y + 3) & 7][x] - '0');
}

void paint_cliff(Easel *easel) {
    int32_t corners = easel->piece ? easel->piece : ALL_CORNERS;
    bool is_cave = easel->kind == TILE_CAVE_WALL, is_water = easel->kind == TILE_WATERFALL;
    const uint32_t *tones = is_cave ? CAVE_WALL_TONES : is_water ? WATERFALL_TONES : CLIFF_TONES;
    for (int32_t i = 0; i < TILE_PX * TILE_PX; i++) {
        int32_t x = i % TILE_PX, y = i / TILE_PX;
        float depth = lip_depth(corners, x, y);
        if (depth > 0) {
            easel->pixels[i] = is_cave        ? tones[depth < 1.6f   ? TONE_BRIGHT
                                                      : depth < 3.6f ? TONE_DARK
                                                                     : TONE_LINE]
                               : depth < 1.6f ? PAINT_GLINT
                                              : PAINT_CLEAR;
        } else if (is_cliff_face(corners, x, y)) {
            bool is_foot = !is_cliff_face(corners, x, y + 1) || !is_cliff_face(corners, x, y - 1) ||
                           !is_cliff_face(corners, x - 1, y) || !is_cliff_face(corners, x + 1, y);
            is_foot |= y == TILE_PX - 1 && !(corners & (CORNER_SW | CORNER_SE));
            bool is_lip = lip_depth(corners, x, y - 1) > 0;
            Tone tone = face_tone(easel, x, y);
            tone -= !is_water && tone > TONE_DARK && !is_cliff_face(corners, x, y + 3);
            easel->pixels[i] = tones[is_water ? (is_foot ? TONE_BRIGHT : tone) : is_foot || is_lip ? TONE_LINE : tone];
        } else if (is_cliff_face(corners, x - 1, y - 2)) {
            easel->pixels[i] = is_water ? tones[TONE_LIGHT] : PAINT_SHADOW;
        } else if (!is_water && (is_cliff_face(corners, x, y + 3) || is_cliff_face(corners, x + 2, y))) {
            easel->pixels[i] = PAINT_SHADE;
        }
    }
}

/* A bank that takes the colour of the ground under it. */
void paint_ramp(Easel *easel) {
    for (int32_t i = 0; i < TILE_PX * TILE_PX; i++) {
        int32_t x = i % TILE_PX, y = i / TILE_PX;
        float depth = corner_depth(easel->piece ? easel->piece : ALL_CORNERS, (float)x + 0.5f, (float)y + 0.5f);
        bool is_shaded = depth < 2 && depth > ((x + y) & 1 ? -2.0f : -5.0f);
        easel->pixels[i] = is_shaded ? PAINT_SHADE : depth >= 2 && depth < 3.2f ? PAINT_GLINT : PAINT_CLEAR;
    }
}

void paint_stairs(Easel *easel) {
    for (int32_t i = 0; i < TILE_PX * TILE_PX; i++) {
        int32_t x = i % TILE_PX, y = i / TILE_PX;
        float depth = corner_depth(easel->piece ? easel->piece : ALL_CORNERS, (float)x + 0.5f, (float)y + 0.5f);
        int32_t down = floor_i(6 - depth);
        if (down >= 0 && down < 12) {
            easel->pixels[i] = STAIR_TONES["431043103210"[down] - '0'];
        }
    }
}
