/* Small things of one tile. The pieces of a class vary in place and in colour. */
#include "formats/tiled/art.h"

typedef struct DetailArt {
    int32_t room_x, room_y; /* how many places it may take */
    int32_t copies;
    int32_t palette, palettes; /* the first of DETAIL_TONES that it uses, and how many */
    const char *rows[2];       /* for even pieces, and for odd ones if they differ */
} DetailArt;

enum { PETALS = 0, LEAVES = 4, STONES = 6, ROOFING = 7, FOAM = 9, CALCITE = 10, CAPS = 11, SUNLIGHT = 13 };
static const Tones DETAIL_TONES[] = {{0, 0xd8dce8, 0xfff8f0, 0xffd75a, 0},
                                     {0, 0xe8a83c, 0xffe060, 0xe8863c, 0},
                                     {0, 0xd8708c, 0xf8a8c0, 0xfff4d0, 0},
                                     {0, 0x6878d0, 0x94b0f8, 0xfff4d0, 0},
                                     {0x22503a, 0x347440, 0x4c9646, 0x70b850, 0xa0d468},
                                     {0x1c4038, 0x285c46, 0x367850, 0x52965a, 0x7cb468},
                                     {0x4a4450, 0x7c767e, 0xa09a98, 0xc0bab0, 0xdcd6c8},
                                     {0x5c2a2c, 0xa0443a, 0xc85c42, 0xe07a50, 0xf4a470},
                                     {0x5e4028, 0xa87c38, 0xcca04a, 0xe2bc60, 0xf4dc8c},
                                     {0, 0, 0xb0ffffff, 0x70ffffff, 0x30ffffff},
                                     {0x3c3038, 0x8c7868, 0xb8a488, 0xdcccac, 0xf6ecd4},
                                     {0, 0xa03438, 0xd8484a, 0xfff8e8, 0xe8d8b8},
                                     {0, 0x8a5c38, 0xb8844c, 0xd8ac70, 0xe8d8b8},
                                     {0, 0, 0xb8ffe890, 0x70ffec9c, 0x28fff8c8}};

/* clang-format off */
static const DetailArt DETAIL_ARTS[] = {
    [TILE_HUT] = {2, 3, 1, ROOFING, 2, {
        ("   00000000   /"
         "  0444444440  /"
         " 033333333220 /"
         "03232323232210/"
         "02222222222110/"
         "00000000000000/"
         " knnnnnnnnnnks/"
         " kwwwwwwwwwwks/"
         " kwbbwwNNNwwks/"
         " kwbbwwNnNwwks/"
         " kwwwwwNnNwwks/"
         " kkkkkkkkkkkks/"
         "  ssssssssssss")}},
    [TILE_CHIMNEY] = {9, 3, 1, STONES, 1, {
        ("000000/"
         "04kk30/"
         "044330/"
         "000000/"
         " 0320s/"
         " 0210s/"
         " 0320s/"
         " 0000s/"
         "  ssss")}},
    [TILE_DORMER] = {1, 1, 1, STONES, 1, {
        ("              /"
         "       NN     /"
         "     NNnnNN   /"
         "   NNnnwwnnNN /"
         "  NnnwwwwwwnnN/"
         "  NNwNNNNNNwNN/"
         "   NwNbwNbNwNs/"
         "   NwNbbNbNwNs/"
         "   NwNbbNbNwNs/"
         "   NwNNNNNNwNs/"
         "   NNNNNNNNNNs/"
         "    ssssssssss")}},
    [TILE_BELFRY] = {1, 1, 1, STONES, 1, {
        ("       y    /"
         "      yyy   /"
         "       y    /"
         "      0r0   /"
         "     0rrr0  /"
         "    0orrrr0 /"
         "   0orrrrrr0/"
         "   000000000/"
         "    04kkk20s/"
         "    03kyk20s/"
         "    03yyy10s/"
         "    03kok10s/"
         "    0433220s/"
         "    0322110s/"
         "    0000000s/"
         "     sssssss")}},
    [TILE_SIGN] = {1, 1, 1, STONES, 1, {
        ("   kkkkkkkkkk/"
         "    k      k /"
         "   NNNNNNNNNN/"
         "   NnnwwwnnnN/"
         "   NnnyyywnnN/"
         "   NnnyyynwnN/"
         "   NnnyyywnnN/"
         "   NnnooonnnN/"
         "   NNNNNNNNNN")}},
    [TILE_FLOWERS] = {12, 12, 3, PETALS, 4, {
        " 2/232/ 1/gG",
        "22/21/ Gg"}},
    [TILE_TUFTS] = {10, 11, 2, LEAVES, 1, {
        ("  4  /"
         "3 3 4/"
         "3 2 3/"
         "12121/"
         " 111 "),
        " 4 3/ 3 2 3/32 212/ 1111"}},
    [TILE_PEBBLES] = {11, 12, 2, STONES, 1, {
        " 43/4321/1110s/ sss",
        "43/21s/ s"}},
    [TILE_MUSHROOMS] = {11, 11, 2, CAPS, 2, {
        (" 232 /"
         "32221/"
         "11111/"
         "  4s /"
         "  4s "),
        " 32/2221/ 4s"}},
    [TILE_VEGETABLES] = {2, 5, 1, LEAVES, 1, {
        (" NNNNNNNNNNNNN /"
         "Nn43nn43nn43nnN/"
         "N4332433243321N/"
         "N3221322132211N/"
         "Nn11nn11nn11nnN/"
         "NNNNNNNNNNNNNNN/"
         "Nn43nn43nn43nnN/"
         "N4332433243321N/"
         "N3221322132211N/"
         "Nn11nn11nn11nnN/"
         " NNNNNNNNNNNNN "),
        (" NNNNNNNNNNNNN /"
         "Nnn3nnnnn2nnnnN/"
         "Nnyoo3nnyoon3nN/"
         "Nyooor2yooor2nN/"
         "NnorrNnnorrNnnN/"
         "Nnnn23nnnnn3nnN/"
         "Nn3nnnyoo2nnnnN/"
         "Nn23nyooorn32nN/"
         "NnnnnnorrNnnnnN/"
         " NNNNNNNNNNNNN ")}},
    [TILE_SHEEP] = {3, 7, 1, STONES, 1, {
        ("     00 00   /"
         "   00ww0ww0  /"
         "  0wwwwwwww0 /"
         " kkkwwwwwww40/"
         "kwkkkwwwww440/"
         "kkkk4wwww4430/"
         " kk034444330 /"
         "    0k0000k0s/"
         "   ssksssskss"),
        ("   00 00     /"
         "  0ww0ww00   /"
         " 0wwwwwwww0  /"
         "0wwwwwwwww40 /"
         "0wwwwwww4kkk /"
         "04wwww44kkkwk/"
         " 03444330kkkk/"
         "  0k000k0sskk/"
         "  sksssksssss")}},
    [TILE_WAVES] = {8, 13, 1, FOAM, 1, {
        "  344/234  432",
        " 3/343/ 3"}},
    [TILE_WOOD] = {4, 5, 1, LEAVES, 1, {
        ("    00000    /"
         "  003443200  /"
         " 03444332210 /"
         " 03433222210 /"
         "0333322343210/"
         "0232221332210/"
         "0122211222110/"
         " 01111111110 /"
         "  001101100  /"
         "   s0NnN0sss /"
         "  sssNnNsssss/"
         "   sssssssss ")}},
    [TILE_PINEWOOD] = {6, 3, 1, LEAVES + 1, 1, {
        ("     0     /"
         "    040    /"
         "    0320   /"
         "   04320   /"
         "   033210  /"
         "  0132110  /"
         "  0432210  /"
         " 043322110 /"
         " 011321110 /"
         "04332222110/"
         "01121121110/"
         " 0000N0000s/"
         "   ssNnssss/"
         "    sssss  ")}},
    [TILE_DRIPSTONE] = {3, 6, 1, CALCITE, 1, {
        ("   0          /"
         "  040         /"
         "  030         /"
         "  0320        /"
         " 04320  0     /"
         " 03320 040    /"
         " 03221003200  /"
         "0432211032210s/"
         "0332111022110s/"
         " 000000s0000s "),
        ("  0   /"
         " 040  /"
         " 0320 /"
         "04320 /"
         "03221s/"
         " 0000s")}},
    [TILE_LADDER] = {2, 3, 1, CALCITE, 1, {
        ("   Nn    Nn   /"
         "   NnnnnnNn   /"
         "   NnNNNNNn   /"
         "   Nn    Nn   /"
         " 00NnnnnnNn00 /"
         "01kNnNNNNNnk10/"
         "0kkNnkkkkNnkk0/"
         "0kkNnnnnnNnkk0/"
         "0kkNNkkkkNNkk0/"
         "0kkNNNNNNNNkk0/"
         " 0kkkkkkkkkk0 /"
         "  3333333333  ")}},
    [TILE_DAYLIGHT] = {1, 1, 1, SUNLIGHT, 1, {
        ("    22222222    /"
         "  222333333222  /"
         " 22333333333322 /"
         " 23333444433332 /"
         "2233444444443322/"
         "2333444444443332/"
         "2334444444444332/"
         "2334444444444332/"
         "2334444444444332/"
         "2333444444443332/"
         "2233444444443322/"
         " 23333444433332 /"
         " 22333333333322 /"
         "  222333333222  /"
         "    22222222    ")}},
};
/* clang-format on */

void paint_detail(Easel *easel) {
    const DetailArt *art = &DETAIL_ARTS[easel->kind];
    const uint32_t *tones = DETAIL_TONES[art->palette + easel->piece / 2 % art->palettes];
    for (int32_t copy = 0; copy < art->copies; copy++) {
        int32_t chance = pixel_chance(easel->kind, easel->piece, copy);
        int32_t band = art->room_y / art->copies; /* each copy keeps to its own, so that they do not pile up */
        easel_stamp(easel, chance % art->room_x, copy * band + chance / 16 % band,
                    art->rows[art->rows[1] && (easel->piece + copy) & 1], tones);
    }
}
