/* Buildings stand at any angle, but tiles do not. Each becomes the largest upright block of tiles that its footprint
 * holds, with its front to the south. That needs nothing but the building, so it is the same in every region. */
#include "formats/tiled/tiled.h"

#include "region/build/land_use.h"

#define EAVES_M 0.7 /* less than half the gap between two buildings */
enum { MOST_HOUSE_TILES = 400 };

typedef struct TileBlock {
    int32_t col, row, width, height;
} TileBlock;

typedef struct HouseLook {
    TileClass roof, wall, fitting;
    int32_t storeys;
    uint32_t chance;
} HouseLook;

/* Narrows [*west, *east] to the middles of this row's tiles that are inside the edge from `a` to `b`. */
static void clip_row_to_edge(TilePlace a, TilePlace b, double eaves, int32_t row, double *west, double *east) {
    double along = b.col - a.col, down = b.row - a.row;
    double room = along * (row + 0.5 - a.row) + eaves * sqrt(along * along + down * down);
    if (abs_d(down) < 1e-6) {
        *east = room < 0 ? -2e6 : *east;
    } else if (down > 0) {
        *east = clamp_d(a.col + room / down - 0.5, -2e6, *east);
    } else {
        *west = clamp_d(a.col + room / down - 0.5, *west, 2e6);
    }
}

static TileBlock block_in_footprint(const TileMap *map, const cuesta_point *footprint) {
    TilePlace corners[4], least = {1e6, 1e6}, most = {-1e6, -1e6};
    for (int32_t i = 0; i < 4; i++) {
        corners[i] = tile_place(map, footprint[i]);
        least = (TilePlace){min_d(least.col, corners[i].col), min_d(least.row, corners[i].row)};
        most = (TilePlace){max_d(most.col, corners[i].col), max_d(most.row, corners[i].row)};
    }
    int32_t north = floor_d(least.row), rows = min_i(floor_d(most.row) - north + 1, MOST_HOUSE_TILES);
    int32_t wests[MOST_HOUSE_TILES], easts[MOST_HOUSE_TILES];
    for (int32_t row = 0; row < rows; row++) {
        double west = floor_d(least.col), east = floor_d(min_d(most.col, west + MOST_HOUSE_TILES));
        for (int32_t i = 0; i < 4; i++) {
            clip_row_to_edge(corners[i], corners[(i + 1) % 4], EAVES_M / max_d(map->world->grid.cell_m, 1), north + row,
                             &west, &east);
        }
        wests[row] = -floor_d(-west);
        easts[row] = floor_d(east);
    }
    TileBlock best = {floor_d((least.col + most.col) / 2), floor_d((least.row + most.row) / 2), 1, 1};
    for (int32_t top = 0, best_score = 0; top < rows; top++) {
        for (int32_t bottom = top, west = wests[top], east = easts[top]; bottom < rows; bottom++) {
            west = max_i(west, wests[bottom]);
            east = min_i(east, easts[bottom]);
            int32_t width = max_i(east - west + 1, 0), height = bottom - top + 1;
            int32_t score =
                min_i(width, 3 * height - 2) * min_i(height, width + 1) * 2 + (width > height); /* no slivers */
            if (width > 0 && score > best_score) {
                best = (TileBlock){west, north + top, height == 1 ? 1 : width, min_i(height, width + 1)};
                best_score = score;
            }
        }
    }
    return best;
}

static HouseLook look_of_building(const TileMap *map, int32_t index) {
    uint32_t chance = (uint32_t)(feature_luck(map->world, FEATURE_BUILDINGS, index) >> 40);
    HouseLook look = {TILE_TILE_ROOF, TILE_TIMBER_WALL, TILE_CHIMNEY,
                      column_number(map->world, BUILDINGS_STOREYS, index) > 1 ? 2 : 1, chance};
    switch ((int32_t)clamp_d(column_number(map->world, BUILDINGS_USE, index), 0, 255)) {
    case USE_TEMPLE:
    case USE_HALL:
        return (HouseLook){TILE_SLATE_ROOF, TILE_STONE_WALL, TILE_BELFRY, look.storeys, chance};
    case USE_BARN:
    case USE_WAREHOUSE:
        return (HouseLook){TILE_SHINGLE_ROOF, TILE_PLANK_WALL, 0, 1, chance};
    case USE_SMITHY:
    case USE_MILL:
        return (HouseLook){TILE_SHINGLE_ROOF, TILE_STONE_WALL, TILE_CHIMNEY, look.storeys, chance};
    case USE_INN:
        look.fitting = TILE_SIGN;
        return look;
    case USE_FARM:
        look.roof = TILE_THATCH_ROOF;
        return look;
    default:
        look.roof = chance % 7 == 0 ? TILE_SLATE_ROOF : chance % 7 < 3 ? TILE_THATCH_ROOF : TILE_TILE_ROOF;
        look.wall = chance / 7 % 4 == 0 ? TILE_STONE_WALL : TILE_TIMBER_WALL;
        return look;
    }
}

static int32_t stretch_at(int32_t index, int32_t count) {
    return count == 1 ? STRETCH_ONLY : index == 0 ? STRETCH_FIRST : index == count - 1 ? STRETCH_LAST : STRETCH_MIDDLE;
}

static Tile house_tile(TileBlock block, HouseLook look, int32_t x, int32_t y, bool is_fitting) {
    int32_t roof_rows = block.height - (block.height >= 4 ? look.storeys : 1) - block.height / 7;
    int32_t door = (block.width - (int32_t)(look.chance >> 8 & 1)) / 2,
            variant = (int32_t)(look.chance >> 9) % TILE_PIECES;
    if (block.height == 1) {
        return is_fitting ? 0 : tile_of(TILE_HUT, variant);
    }
    if (is_fitting && roof_rows > 2 && y == roof_rows - 2 && (x + door) % 2 == 0 && look.wall != TILE_PLANK_WALL) {
        return tile_of(TILE_DORMER, variant);
    }
    if (is_fitting) {
        bool is_here = look.fitting == TILE_CHIMNEY ? x == (variant & 1 ? 0 : block.width - 1) && y == 0
                                                    : x == door && y == (look.fitting == TILE_SIGN ? roof_rows - 1 : 0);
        return look.fitting && is_here ? tile_of(look.fitting, variant) : 0;
    }
    if (y < roof_rows) {
        return tile_of(look.roof, 4 * stretch_at(y, roof_rows) + stretch_at(x, block.width));
    }
    Opening opening = x == door && y == block.height - 1                                    ? OPENING_DOOR
                      : look.wall == TILE_PLANK_WALL || (block.width > 4 && (x + door) % 2) ? OPENING_NONE
                      : variant & 2 && look.fitting != TILE_BELFRY                          ? OPENING_FLOWERS
                                                                                            : OPENING_WINDOW;
    return tile_of(look.wall, 4 * (int32_t)opening + stretch_at(x, block.width));
}

static void lay_house(TileMap *map, int32_t index, bool is_fitting) {
    int32_t count;
    const cuesta_point *footprint = feature_points(map->world, FEATURE_BUILDINGS, index, &count);
    TileBlock block = count == 4 ? block_in_footprint(map, footprint) : (TileBlock){0};
    HouseLook look = look_of_building(map, index);
    for (int32_t y = max_i(-block.row, 0); y < min_i(block.height, map->rows - block.row); y++) {
        for (int32_t x = max_i(-block.col, 0); x < min_i(block.width, map->columns - block.col); x++) {
            int32_t i = (block.row + y) * map->columns + block.col + x;
            map->tiles[i] = house_tile(block, look, x, y, is_fitting);
            map->marks[i] |= MARK_SOLID | MARK_TAKEN;
        }
    }
}

/* On a map too coarse for buildings, a settlement is a cluster of huts. */
static void lay_settlement(TileMap *map, int32_t index) {
    static const int8_t PLOTS[][2] = {{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -2}, {-2, 0}, {2, 0}, {0, 2}};
    int32_t count, size = (int32_t)clamp_d(column_number(map->world, SETTLEMENTS_KIND, index), 0, 3);
    const cuesta_point *at = feature_points(map->world, FEATURE_SETTLEMENTS, index, &count);
    int32_t middle = at ? tile_under(map, *at) : -1;
    int32_t huts = map->world->about.parent_hash ? 1 : "1359"[size] - '0'; /* a neighbouring region does not list it */
    for (int32_t hut = 0; middle >= 0 && hut < huts; hut++) {
        int32_t col = middle % map->columns + PLOTS[hut][0], row = middle / map->columns + PLOTS[hut][1];
        int32_t i = row * map->columns + col;
        if (min_i(col, row) >= 0 && col < map->columns && row < map->rows &&
            (hut == 0 || !(map->marks[i] & MARK_SOLID))) {
            map->tiles[i] = tile_of(TILE_HUT, (int32_t)(tile_chance(map, i, TILE_HUT) % TILE_PIECES));
        }
    }
}

void write_house_layers(TileMap *map) {
    for (int32_t i = 0; !map->has_instances && i < feature_count(map->world, FEATURE_SETTLEMENTS); i++) {
        lay_settlement(map, i);
    }
    for (int32_t is_fitting = 0; is_fitting < 2; is_fitting++) {
        for (int32_t i = 0; i < feature_count(map->world, FEATURE_BUILDINGS); i++) {
            lay_house(map, i, is_fitting);
        }
        write_tile_layer(map, is_fitting ? "fittings" : "houses", true, true);
    }
}
