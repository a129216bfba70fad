#include "rasters/rasters.h"

#include <iconv.h>

uint8_t *from_utf16(const uint8_t *bytes, size_t *count) {
    if (*count < 2 || (memcmp(bytes, "\xff\xfe", 2) != 0 && memcmp(bytes, "\xfe\xff", 2) != 0)) {
        return NULL;
    }
    size_t left = *count, room = 2 * left;
    char *from = (char *)bytes, *text = malloc(room), *to = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool is_open = (intptr_t)converter != -1;
    if (text && is_open && iconv(converter, &from, &left, &to, &room) != (size_t)-1) {
        *count = (size_t)(to - text);
    } else {
        free(text);
        text = NULL;
    }
    if (is_open) {
        iconv_close(converter);
    }
    return (uint8_t *)text;
}
