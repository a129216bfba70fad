/* Where every text file becomes UTF-8: recipes, species, tilesets, text grids and the notes beside a raster. The
 * program and its module both hold it. */
#ifndef CUESTA_CLI_RASTERS_DECODE_TEXT_H
#define CUESTA_CLI_RASTERS_DECODE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Decoded {
    const char *text; /* the bytes that were given, unless they are text in another encoding */
    size_t count;
    char *copy;      /* to be freed */
    bool is_western; /* it was not Unicode, and was taken for Windows-1252 */
} Decoded;

Decoded decode_text(const void *bytes, size_t count);

#endif
