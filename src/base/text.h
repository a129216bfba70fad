/* Numbers to text and back, whatever the host's locale. */
#ifndef CUESTA_BASE_TEXT_H
#define CUESTA_BASE_TEXT_H

#include "base/platform.h"

#include <stdarg.h>

/* A small snprintf: %s %c %d %lld %llu %016llx %% and %g, which has 9 significant digits unless written %.Ng.
 * %.17g has as few as read back exactly. Cuts at a whole UTF-8 character, always ends the text, and returns its length.
 */
PRINTF_LIKE(3) size_t text_format(char *out, size_t capacity, const char *format, ...);
size_t text_format_list(char *out, size_t capacity, const char *format, va_list arguments);

/* Both take the whole text or nothing. A number is rounded correctly from its first 40 digits. */
bool text_to_number(const char *text, double *number);
bool text_to_u64(const char *text, uint64_t *number);

/* The number that %g's text reads back as. Settings are kept so, which lets a recipe hold them exactly. */
double round_to_printed(double number);

/* The bytes in the well-formed UTF-8 character that starts the text, or 0. */
size_t text_character_length(const char *text);
bool text_is_utf8(const char *text);

/* Reads one character of UTF-8 and moves past it. A stray byte reads as U+FFFD. */
uint32_t next_code_point(const char **text);

int32_t text_hex_digit(char letter); /* -1 if it is none */

INLINE bool text_equal(const char *a, const char *b) { return strcmp(a, b) == 0; }

#endif
