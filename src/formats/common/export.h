/* What the exporters share. */
#ifndef CUESTA_FORMATS_COMMON_EXPORT_H
#define CUESTA_FORMATS_COMMON_EXPORT_H

#include "base/json_write.h"
#include "cuesta/export.h"
#include "world/world.h"

typedef struct Export {
    Job *job;
    const cuesta_world *world;
    cuesta_export_options options;
    cuesta_sink sink;
    Stream stream;
} Export;

#define FORMAT(name, function, files, help) void function(Export *export);
#include "formats/common/formats.def"
#undef FORMAT

/* Starts the next file. */
Stream *export_file(Export *export, const char *name);
void export_png(Export *export, const char *name, cuesta_image image);

/* Adds the image, as a PNG file's bytes, to a buffer that the caller frees. */
void export_png_into(Export *export, Buffer *buffer, cuesta_image image);

void write_manifest(Stream *stream, const cuesta_world *world, bool with_timings);
void write_features(Stream *stream, const cuesta_world *world);

/* The id and fields of one feature, as members of the open object. */
void write_feature_fields(Json *json, const cuesta_world *world, FeatureId kind, int32_t index);

#endif
