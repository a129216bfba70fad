/* GDAL takes any word in a text grid for some number, and knows one spelling only. This checks the words first, and
 * writes them again in that spelling. What they mean is left to the reader. */
#ifndef CUESTA_CLI_READ_TEXT_GRID_H
#define CUESTA_CLI_READ_TEXT_GRID_H

#include "cuesta/base.h"

#include <stdbool.h>

typedef enum TextKind { TEXT_OTHER, TEXT_ESRI_GRID, TEXT_XYZ } TextKind;

/* ASCII, with points for decimals, spaces between words, and 1e38 for "no value". An ESRI grid begins with lines of a
 * key in lower case and a number; XYZ has a point on each line, perhaps under a line of column names. */
typedef struct TextGrid {
    char *text; /* to be freed */
    size_t length, capacity;
    int64_t numbers; /* after the header */
    int64_t points;  /* the lines of XYZ */
} TextGrid;

/* Both take UTF-8. */
TextKind text_grid_kind(const uint8_t *bytes, size_t count);
bool text_grid_tidy(const uint8_t *bytes, size_t count, TextGrid *grid, cuesta_error *error);

#endif
