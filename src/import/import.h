/* Makes imported heights ready for the later stages: which samples are sea, which lie outside the map, and what stands
 * in for those that are missing. No height that was given changes, unless its terraces are to be smoothed. */
#ifndef CUESTA_IMPORT_IMPORT_H
#define CUESTA_IMPORT_IMPORT_H

#include "base/field.h"

typedef enum SeaRule { SEA_RULE_NONE, SEA_RULE_OCEAN, SEA_RULE_ALL } SeaRule;

typedef struct SeaChoice {
    SeaRule rule;
    const int32_t *cells; /* unless there are none, the ocean is the low ground that holds these */
    int32_t count;
} SeaChoice;

enum { LISTED_SEAS = 3 };

typedef struct FoundSea {
    int32_t deepest_cell;
    double share; /* of the map's true area */
} FoundSea;

typedef struct Prepared {
    int32_t holes, hole_cells; /* inner gaps that were filled */
    int32_t missing_sea_cells; /* without data, beyond a coast */
    int32_t void_cells;        /* without data, outside the map */
    int32_t straits;           /* basins that are sea although the grid closes their strait */
    int32_t sunken_cells;      /* at or under 0, but not sea */
    double sea_share;          /* of the map's true area */

    /* The largest of the seas that were told from low land only by reaching the edge; the rest are zero. */
    FoundSea presumed[LISTED_SEAS];
} Prepared;

/* `elevation_m` comes in with a NaN or an infinity wherever there are no data, and goes out finite.
 * `step_m` is the height of its terraces, or 0 to leave them. */
Prepared import_prepare(Job *job, const Grid *grid, SeaChoice sea, float step_m, float *elevation_m, uint8_t *is_sea,
                        uint8_t *is_void);

/* Marks where the data show standing water: a level sheet, or a wide basin under sea level that is not sea. */
void import_find_lake_beds(Job *job, const Grid *grid, const float *elevation_m, const uint8_t *is_sea,
                           uint8_t *is_bed);

typedef struct Ground {
    Grid grid;
    float *elevation_m;
    uint8_t *is_sea, *is_void;
} Ground;

void import_resample(Job *job, const Ground *from, const Ground *to);

typedef struct Wear {
    uint64_t seed;
    float amount; /* 1 for mature valleys */
    float range_width_m, hillslope_m;
} Wear;

/* The sea and the void stay as they are. */
void import_wear(Job *job, Wear wear, const Ground *ground);

/* At an edge, the nearest cell stands in for one off the map. */
INLINE void import_neighbours(const Grid *grid, int32_t cell, int32_t neighbours[HEADINGS]) {
    int32_t width = grid->width, col = cell % width, row = cell / width, round_trip = grid->globe ? width - 1 : 0;
    int32_t across[3] = {col > 0 ? -1 : round_trip, 0, col < width - 1 ? 1 : -round_trip};
    int32_t down[3] = {row > 0 ? -width : 0, 0, row < grid->height - 1 ? width : 0};
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        neighbours[heading] = cell + across[1 + HEADING_COL[heading]] + down[1 + HEADING_ROW[heading]];
    }
}

INLINE double import_map_area_m2(const Grid *grid) {
    return grid->globe ? 4 * PI * grid_radius_m(grid) * grid_radius_m(grid)
                       : grid->cell_m * grid->row_m * grid_cells(grid);
}

/* The steps of import_prepare(). */
void import_sort_gaps(Job *job, const Grid *grid, const float *elevation_m, const uint8_t *missing, bool has_sea,
                      uint8_t *is_sea, uint8_t *is_void, Prepared *prepared);
void import_fill(Job *job, const Grid *grid, const uint8_t *missing, float *field);
void import_find_sea(Job *job, const Grid *grid, SeaChoice choice, const float *elevation_m, const uint8_t *is_void,
                     uint8_t *is_sea, Prepared *prepared);
void import_smooth_steps(Job *job, const Grid *grid, float step_m, const uint8_t *fixed, float *elevation_m);

#endif
