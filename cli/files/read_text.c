/* Recipes, species and tilesets as UTF-8. libmagic names the encoding by rule, not by statistics, so that what is valid
 * UTF-8 is never taken for anything else. */
#include "files/files.h"

#include <iconv.h>
#include <magic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TEXT_BYTES = 1 << 26, MOST_GROWTH = 3 /* a byte of Windows-1252 may take three of UTF-8 */ };

static const char WESTERN[] = "WINDOWS-1252";

/* In iconv's words. It lasts until `magic` is closed. */
static const char *encoding_of(magic_t magic, const Contents *contents) {
    size_t whole = contents->count;
    magic_setparam(magic, MAGIC_PARAM_ENCODING_MAX, &whole);
    const char *name = magic_load(magic, "/dev/null") == 0 ? magic_buffer(magic, contents->bytes, whole) : NULL;
    return !name || strcmp(name, "binary") == 0 ? "UTF-8" : strncmp(name, "utf-", 4) == 0 ? name : WESTERN;
}

static Exit decode_text(const char *path, const Contents *contents, Contents *text) {
    magic_t magic =
        magic_open(MAGIC_MIME_ENCODING | (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING) | MAGIC_NO_CHECK_SOFT);
    size_t left = contents->count, room = MOST_GROWTH * left;
    char *from = contents->bytes, *to = text->bytes = calloc(room + 1, 1);
    if (!magic || !to) {
        magic_close(magic);
        return complain(FAILED, "out of memory");
    }
    const char *encoding = encoding_of(magic, contents);
    iconv_t converter = iconv_open("UTF-8", encoding);
    bool is_open = (intptr_t)converter != -1;
    bool is_text = is_open && (left == 0 || iconv(converter, &from, &left, &to, &room) != (size_t)-1);
    text->count = (size_t)(to - (char *)text->bytes);
    is_text = is_text && strlen(text->bytes) == text->count;
    if (is_text && encoding == WESTERN && text->count != contents->count) {
        complain(DONE, "warning: %s is not Unicode, so it is read as Windows-1252; if it is not, save it as UTF-8.",
                 path);
    }
    if (is_open) {
        iconv_close(converter);
    }
    magic_close(magic);
    return is_text ? DONE
                   : complain(FAILED,
                              "%s is not JSON text in UTF-8, in Windows-1252, or in UTF-16 or UTF-32 with a byte order "
                              "mark; save it as UTF-8",
                              path);
}

Exit text_read(const char *path, Contents *text) {
    Contents contents = {0};
    *text = contents;
    Exit status = contents_read(path, &contents);
    if (status == DONE) {
        status = contents.count <= MOST_TEXT_BYTES
                     ? decode_text(path, &contents, text)
                     : complain(FAILED, "%s is far too large for JSON; is it the right file?", path);
    }
    contents_free(&contents);
    return status;
}
