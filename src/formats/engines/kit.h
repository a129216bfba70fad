/* The files that Unity, Unreal and Godot all get beside their heightmap. */
#ifndef CUESTA_FORMATS_ENGINES_KIT_H
#define CUESTA_FORMATS_ENGINES_KIT_H

#include "formats/common/heightmap.h"
#include "meshes/surface.h"

/* X is east in all three. */
typedef enum EngineAxes {
    AXES_Y_UP_Z_NORTH, /* Unity's, whose raw files run from the south */
    AXES_Y_SOUTH_Z_UP, /* Unreal's */
    AXES_Y_UP_Z_SOUTH  /* Godot's */
} EngineAxes;

typedef struct Kit {
    Export *export;
    MeshSource land;
    HeightRange range;
    EngineAxes axes;
    double units_per_m;
    Grid grid; /* of the heightmap */
    const float *height_m;
    Surface surface;
} Kit;

/* With a heightmap of this size, and a metre to the unit. */
Kit kit_of(Export *export, EngineAxes axes, int32_t width, int32_t height);

/* Warns if the heightmap's size is not the world's. `sizes` lists those that the engine takes. */
void kit_warn_of_resampling(const Kit *kit, const char *engine, const char *sizes);

typedef struct EngineVector {
    double x, y, z;
} EngineVector;

/* The place in the engine's scene that lies so far east and south of the first sample. */
EngineVector kit_place(const Kit *kit, double east_m, double south_m, double up_m);

void kit_json_vector(Json *json, const char *key, EngineVector vector);

/* A line of import.txt. */
void kit_text_vector(Stream *stream, const char *label, EngineVector vector);

/* Little-endian, in the engine's order of rows. */
void kit_write_raw_heights(const Kit *kit, const char *name);

/* splat0.png and splat1.png, with four layers each. */
void kit_write_splats(const Kit *kit, const Grid *grid);

/* colour.png on this grid; water.png, water_level.r32 and any void.png on the heightmap's; and features.json. */
void kit_write_maps_and_features(const Kit *kit, const Grid *colour_grid);

/* Only features.json. */
void kit_write_features(const Kit *kit);

/* Starts height.json, and opens the object that holds the engine's own numbers. */
Json kit_begin_json(const Kit *kit, const char *engine, const char *height_file);
void kit_end_json(Json *json);

enum { MOST_COLOUR_PIXELS = 4400000 };

#endif
