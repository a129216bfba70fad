/* Roofs and walls, in pieces that make a house of any size. */
#include "formats/tiled/art.h"

static const Tones ROOF_TONES[] = {{0x5c2a2c, 0xa0443a, 0xc85c42, 0xe07a50, 0xf4a470},
                                   {0x5e4028, 0xa87c38, 0xcca04a, 0xe2bc60, 0xf4dc8c},
                                   {0x2c3048, 0x485678, 0x5e7296, 0x7890b0, 0xa4bcd0},
                                   {0x402c28, 0x6e4c38, 0x8e6646, 0xa88056, 0xc8a474}};
static const Tones WALL_TONES[] = {{0x4a3028, 0x7c5238, 0xe4d2ac, 0xf6ead0, 0xfff8e8},
                                   {0x403a44, 0x847c7c, 0xaaa298, 0xc2baac, 0xd8d2c2},
                                   {0x402824, 0x7a4432, 0x9c5a3c, 0xb06c46, 0xc88a5c}};

static bool stretch_starts(int32_t stretch) { return stretch == STRETCH_FIRST || stretch == STRETCH_ONLY; }
static bool stretch_ends(int32_t stretch) { return stretch >= STRETCH_LAST; }

static Tone roofing_tone(TileClass kind, int32_t x, int32_t y) {
    static const char SCALES[4][5] = {"3322", "3222", "2221", "1112"}, SLATES[4][5] = {"3332", "2221", "2221", "1111"};
    int32_t along = x + 2 * (y / 4 & 1);
    if (kind == TILE_THATCH_ROOF) {
        int32_t down = (y + pixel_chance(1, x, 0) % 2) % 8;
        return ("13332221"[down] - '0' + (down % 7 && pixel_chance(2, x, y / 3) % 5 == 0));
    }
    int32_t tone = (kind == TILE_TILE_ROOF ? SCALES : SLATES)[y % 4][along % 4] - '0';
    return (tone + (tone > TONE_DARK && pixel_chance(kind, along & ~3, y / 4) % 7 == 0));
}

void paint_roof(Easel *easel) {
    enum { RIDGE_PX = 5 };
    int32_t across = easel->piece % 4, down = easel->piece / 4;
    for (int32_t i = 0; i < TILE_PX * TILE_PX; i++) {
        int32_t x = i % TILE_PX, y = i / TILE_PX;
        int32_t left = stretch_starts(across) ? x : 99, right = stretch_ends(across) ? TILE_PX - 1 - x : 99;
        int32_t top = stretch_starts(down) ? y : 99, bottom = stretch_ends(down) ? TILE_PX - 1 - y : 99;
        int32_t side = min_i(left, right) - max_i(RIDGE_PX - top, 0) / 2; /* the far slope narrows */
        int32_t tone = roofing_tone(easel->kind, x, y);
        tone = top < RIDGE_PX ? min_i(tone - 1, TONE_DARK) + (tone == TONE_DARK) : tone;
        tone = top == RIDGE_PX       ? TONE_BRIGHT
               : top == RIDGE_PX + 1 ? TONE_LIGHT
               : top == RIDGE_PX + 2 ? TONE_DARK
                                     : tone;
        tone = side == 1 ? (left < right ? TONE_BRIGHT : TONE_DARK) : bottom == 1 ? TONE_LIGHT : tone;
        if (side >= 0) {
            easel->pixels[i] =
                ROOF_TONES[easel->kind - TILE_TILE_ROOF][min_i(side, min_i(top, bottom)) ? tone : TONE_LINE];
        }
    }
}

static Tone walling_tone(TileClass kind, int32_t x, int32_t y) {
    int32_t along = x + 4 * (y / 4 & 1);
    switch (kind) {
    case TILE_TIMBER_WALL:
        return x == 0 || y >= 13 || y == 0 ? TONE_DARK : y < 4 ? TONE_BASE : TONE_LIGHT;
    case TILE_STONE_WALL:
        return y % 4 == 3 || along % 8 == 7 || y < 2
                   ? TONE_DARK
                   : TONE_BASE + (y % 4 == 0) + pixel_chance(4, along & ~7, y / 4) % 2;
    default:
        return x % 4 == 3 || y < 2 || y == 14 ? TONE_DARK : TONE_BASE + (x % 4 == 0);
    }
}

/* clang-format off */
static const char *const OPENINGS[] = {
    "",
    ("        /"
     "NNNNNNNN/"
     "NbwNNbwN/"
     "NbbNNbbN/"
     "NNNNNNNN/"
     "NbbNNbbN/"
     "NNNNNNNN/"
     " 444444 "),
    ("        /"
     " NNNNNN /"
     "GNwybyNG/"
     "GNyyyyNG/"
     "GNyyyyNG/"
     "GNNNNNNG/"
     " rgpgrg /"
     " nnnnnn /"
     " NNNNNN "),
    ("  kkkk  /"
     " kNNNNk /"
     "kNnNnnNk/"
     "kNnNnnNk/"
     "kNnNnnNk/"
     "kNNNNNNk/"
     "kNnNnnNk/"
     "kNnNnyNk/"
     "kNnNnnNk/"
     "kNNNNNNk/"
     "kNnNnnNk/"
     "44444444/"
     "11111111")};
/* clang-format on */

void paint_wall(Easel *easel) {
    const uint32_t *tones = WALL_TONES[easel->kind - TILE_TIMBER_WALL];
    int32_t across = easel->piece % 4, first = stretch_starts(across) ? 1 : -2, last = stretch_ends(across) ? 13 : 17;
    for (int32_t i = 0; i < TILE_PX * TILE_PX; i++) {
        int32_t x = i % TILE_PX, y = i / TILE_PX, side = min_i(x - first, last - x);
        Tone tone = side == 0 || y == 15 ? TONE_LINE : side == 1 ? TONE_DARK : walling_tone(easel->kind, x, y);
        easel->pixels[i] = side >= 0 ? tones[tone] : x > last ? PAINT_SHADOW : PAINT_CLEAR;
    }
    easel_stamp(easel, 4 + (across == STRETCH_FIRST) - (across == STRETCH_LAST), 3, OPENINGS[easel->piece / 4], tones);
}
