/* Continental drift, shared by the files of this folder.
 *
 * Rigid blocks of continental crust move on a sphere. Each carries a sheet of smooth fields in its own frame, so
 * nothing is resampled as it moves, and today's surface can be read off at any resolution. Places are unit vectors.
 * Lengths are Earth's: a map whose ranges are narrower than Earth's is taken to be that much larger. */
#ifndef CUESTA_GEOLOGY_DRIFT_DRIFT_H
#define CUESTA_GEOLOGY_DRIFT_DRIFT_H

#include "geology/setting.h"

#define KM 1000.0f
#define EARTH_RADIUS_M (6371 * KM)
#define FOREARC_M (80 * KM)  /* from the edge of the crust to the trench */
#define SUTURE_M (150 * KM)  /* the half-width of a worn belt */
#define SUTURE_AGE_MY 300.0f /* of those that built the supercontinent */
#define EARTH_UPLAND 0.3f    /* the setting `mountains` that gives belts of Earth's width */

enum { MOST_TERRANES = MOST_BLOCKS - MOST_LANDMASSES, MOST_RIM_POINTS = 96 };

/* The fields of a sheet. Its distances are positive inward. */
enum {
    SHEET_INSIDE_M,      /* from the edge of the crust */
    SHEET_SMOOTH_M,      /* from that edge without its capes and bays */
    SHEET_BEHIND_M,      /* from the line that a trench would take */
    SHEET_ACTIVE,        /* 1 where floor dives under the nearest margin */
    SHEET_RIFTED,        /* 1 where that margin was torn from another continent */
    SHEET_OLD_BELT,      /* 1 along the youngest sutures of the supercontinent */
    SHEET_RIFT_ACROSS_M, /* from the axis of a rift that has not yet opened */
    SHEET_RIFT,          /* how far that has come, 0 to 1 */
    SHEET_FIELDS,
    SHEET_AGE_MY = SHEET_FIELDS, /* of the craton, which shapes nothing */
    SHEET_ALL_FIELDS
};

/* A landmass, or a terrane that one sweeps up. */
typedef struct Block {
    uint64_t seed;
    Grid sheet; /* sphere_to_plane() of its own frame */
    float *fields[SHEET_ALL_FIELDS];
    float *packed;  /* the first SHEET_FIELDS, cell by cell */
    float radius_m; /* of a disc of its area */
    Vec3 rim[MOST_RIM_POINTS];
    int32_t rim_points;

    int32_t host;       /* the block that it rides with: a landmass until it parts, a terrane always */
    float parted_my;    /* ago */
    float docked_my;    /* ago, when a terrane stopped pushing in */
    float shortening_m; /* how far a terrane pushes in; below 0 it stays offshore */

    Rotation path[DRIFT_STEPS + 1]; /* from its own frame to the planet's, ending today */
    Vec3 centre;                    /* today */
    Vec3 spin;                      /* today's, in radians each million years */
} Block;

/* The ocean's part of a plate. A landmass's plate has that block's number. */
typedef struct OceanPlate {
    Vec3 centre, spin;
} OceanPlate;

typedef struct Drift {
    const GeologyParams *params;
    const Grid *map;
    uint64_t seed;
    float scale;          /* metres here to one of the map */
    float sphere_m;       /* its radius */
    float crust_share;    /* of the map that is continental */
    float crust_radius_m; /* of a disc of all the crust that drifts */
    float size;           /* up to 1: a small continent has less of everything */
    float sheet_cell_m;
    float frame_m;       /* how far crust is pushed back from a flat map's edge */
    Tectonics tectonics; /* ANY_TECTONICS on a globe, which has them all */

    Block blocks[MOST_BLOCKS];
    int32_t landmasses, block_count; /* the terranes come after the landmasses */

    OceanPlate plates[MOST_LANDMASSES + MOST_PLATES];
    int32_t plate_count;
    Grid plate_grid, age_grid;
    uint8_t *floor_plate; /* on the first */
    float *floor_age_my;  /* on the second */
} Drift;

INLINE Rotation block_today(const Block *block) { return block->path[DRIFT_STEPS]; }
INLINE Vec3 block_centre(const Block *block, int32_t step) { return rotated(block->path[step], ZENITH); }
INLINE float drift_apart_m(const Drift *drift, Vec3 a, Vec3 b) { return drift->sphere_m * vec_length(vec_sub(a, b)); }

/* The unit step along the ground from one place toward another. */
INLINE Vec3 heading_toward(Vec3 from, Vec3 to) { return vec_unit(vec_sub(to, vec_scale(from, vec_dot(from, to)))); }
INLINE Vec3 random_heading(Vec3 at, uint64_t seed, int32_t index) {
    return heading_toward(at, random_direction(seed, index));
}

/* The rotation that carries a place so far along a heading. */
INLINE Rotation drift_step(const Drift *drift, Vec3 at, Vec3 heading, float distance_m) {
    return rotation_about(vec_scale(vec_cross(at, heading), distance_m / drift->sphere_m));
}

/* sheets.c */

/* From a place of any grid over the map to the sphere, and back. */
INLINE Vec3 drift_from_map(const Drift *drift, Vec3 place) {
    return drift->map->globe ? vec_unit(place) : plane_to_sphere(vec_scale(place, drift->scale), drift->sphere_m);
}
INLINE Vec3 drift_to_map(const Drift *drift, Vec3 at) {
    return vec_scale(drift->map->globe ? vec_scale(at, drift->sphere_m) : sphere_to_plane(at, drift->sphere_m),
                     1 / drift->scale);
}

INLINE Vec3 drift_place(const Drift *drift, const Grid *grid, int32_t cell) {
    int32_t row = cell / grid->width;
    return drift_from_map(drift, grid_place(grid, (float)(cell % grid->width), (float)row));
}

INLINE float drift_latitude_rad(const Drift *drift, const Grid *grid, int32_t row) {
    float north_rad = (float)((0.5 * (grid->height - 1) - row) * grid->row_m) / EARTH_RADIUS_M;
    return grid->globe ? grid_latitude_rad(grid, (float)row)
                       : clamp_f(drift->params->latitude_deg * RADIANS_PER_DEGREE + north_rad, -PI_F / 2, PI_F / 2);
}

/* A place drawn evenly from the sphere within so far of its +z axis. */
Vec3 drift_random_place(const Drift *drift, uint64_t seed, int32_t index, float within_m);

/* Adds a block that starts at `centre`, with empty fields in scratch memory for crust within `reach_m` of it. */
Block *block_add(Job *job, Drift *drift, Vec3 centre, float reach_m);

/* The place of a sheet's cell in the block's own frame. */
Vec3 block_own_place(const Drift *drift, const Block *block, int32_t cell);

/* Gives it its crust, which is where `tendency` on its sheet is above 0. */
void block_set_outline(Job *job, const Drift *drift, Block *block, const float *tendency);

/* Where a place on a sheet's plane lies among its cells. */
typedef struct SheetSpot {
    int32_t cell;
    float across, down, beyond_m;
} SheetSpot;

INLINE SheetSpot spot_on_sheet(const Grid *sheet, Vec3 place) {
    float cell_m = (float)sheet->cell_m, last = (float)(sheet->width - 1);
    float col = place.x / cell_m + 0.5f * last, row = place.y / cell_m + 0.5f * last;
    float on_col = clamp_f(col, 0, last - 1e-3f), on_row = clamp_f(row, 0, last - 1e-3f);
    int32_t west = (int32_t)on_col, north = (int32_t)on_row;
    return (SheetSpot){north * sheet->width + west, on_col - (float)west, on_row - (float)north,
                       cell_m * hypot_f(col - on_col, row - on_row)};
}

/* Distances go on falling beyond the sheet. */
float sheet_value(const Block *block, int32_t field, Vec3 place);

/* Once its fields are final. */
void block_pack(Job *job, Block *block);

INLINE Vec3 block_sheet_place(const Drift *drift, const Block *block, int32_t step, Vec3 at) {
    return sphere_to_plane(rotated(rotation_inverse(block->path[step]), at), drift->sphere_m);
}

/* The steps, in order. */

/* Assembles a supercontinent, cracks it into landmasses, and scatters terranes in the ocean round it. */
void supercontinent_crack(Job *job, Drift *drift);

/* Or takes the landmasses from `inland_m`, a sketch's distance from its shore on `grid`. */
void landmasses_from_sketch(Job *job, Drift *drift, const Grid *grid, const float *inland_m);

/* Gives a block its cratons and the old sutures between them. */
void block_lay_cratons(Job *job, const Drift *drift, Block *block);

void blocks_drift(Drift *drift);
void margins_classify(Job *job, Drift *drift);
void ocean_spread(Job *job, Drift *drift, const Grid *grid);

/* The number of the plate that a block is part of, and of that which has the floor at a cell of any grid. */
uint8_t ocean_plate_of_block(const Drift *drift, int32_t block);
uint8_t ocean_plate_at(const Drift *drift, const Grid *grid, int32_t cell);

/* What the surface is read with, so that the sea covers its share. */
typedef struct Calibration {
    float crust_growth_m, spread_m; /* at each margin; and how far land may then lie beyond the blocks */
    float massif_foot;              /* of their noise */
} Calibration;

/* The user's pictures on a grid, or NULL. */
typedef struct Sketched {
    const float *inland_m, *uplift;
} Sketched;

Calibration surface_calibrate(Job *job, const Drift *drift, const Grid *grid);

/* Today's surface. With a `setting` on the same grid, it also fills that and `geology`. */
void surface_raise(Job *job, const Drift *drift, const Grid *grid, Sketched sketched, Calibration calibration,
                   Setting *setting, Geology *geology, float *raised_m);

/* Lists the volcanoes in `geology`, and marks their lava in `setting`. */
void hotspots_place(const Drift *drift, const Setting *setting, Geology *geology);

/* Builds them, with the seamounts that each hotspot has left behind. `lava` may be NULL. */
void hotspots_raise(const Drift *drift, const Geology *geology, const Grid *grid, float *raised_m, float *lava);

#endif
