/* The tables' names, and numbers, as a map's reader expects them. Each writes as text_format() does. */
#ifndef CUESTA_DRAW_TITLES_H
#define CUESTA_DRAW_TITLES_H

#include "world/layers.h"

/* As UTF-8, whatever the compiler's own encoding. */
#define MINUS_SIGN "\xe2\x88\x92"
#define DEGREE_SIGN "\xc2\xb0"
#define SQUARED_SIGN "\xc2\xb2"
#define CUBED_SIGN "\xc2\xb3"

/* "river_mouth" becomes "River mouth". */
size_t name_in_words(const char *name, char *text, size_t capacity);

/* "0.005", "2,500" or "15 million": with no exponent, for a round number. */
size_t number_in_words(double number, char *text, size_t capacity);

/* Of a monthly layer, such as "Rain in July". */
size_t layer_title_in_month(LayerId id, int32_t month, char *text, size_t capacity);

#endif
