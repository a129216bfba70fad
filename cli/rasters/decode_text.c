/* libmagic names the encoding by rule, not by statistics, so that valid UTF-8 is never taken for anything else. */
#include "rasters/decode_text.h"

#include <iconv.h>
#include <magic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_GROWTH = 3 /* a byte of Windows-1252 may take three of UTF-8 */ };

static Decoded converted(Decoded given, const char *encoding, bool is_western) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return given;
    }
    size_t left = given.count, room = MOST_GROWTH * left;
    char *from = (char *)given.text, *copy = malloc(room + 1), *to = copy;
    bool is_whole = copy && iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    iconv_close(converter);
    if (!is_whole) {
        free(copy);
        return given;
    }
    return (Decoded){copy, (size_t)(to - copy), copy, is_western};
}

Decoded decode_text(const void *bytes, size_t count) {
    static const size_t EXAMINED_BYTES = 1 << 20;
    magic_t magic =
        magic_open(MAGIC_MIME_ENCODING | (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING) | MAGIC_NO_CHECK_SOFT);
    bool is_ready = magic && magic_setparam(magic, MAGIC_PARAM_ENCODING_MAX, &EXAMINED_BYTES) == 0 &&
                    magic_load(magic, "/dev/null") == 0;
    const char *name = is_ready ? magic_buffer(magic, bytes, count) : NULL;
    Decoded decoded = {.text = bytes, .count = count};
    if (name && (strstr(name, "utf-16") || strstr(name, "utf-32"))) {
        decoded = converted(decoded, name, false);
    } else if (name && (strstr(name, "8859") || strstr(name, "8bit"))) {
        decoded = converted(decoded, "WINDOWS-1252", true);
    }
    magic_close(magic);
    return decoded;
}
