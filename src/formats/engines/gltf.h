#ifndef CUESTA_FORMATS_ENGINES_GLTF_H
#define CUESTA_FORMATS_ENGINES_GLTF_H

#include "formats/common/export.h"

/* A normal map of small bumps that repeats without a seam, as a PNG file. */
void gltf_bumps(Export *export, Buffer *png);

#endif
