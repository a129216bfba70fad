#include "read/text_grid.h"

#include "read/reader.h"
#include "read/words.h"

#include <ctype.h>

enum { MOST_TITLE_WORDS = 200, WORDS_TO_JUDGE_COMMAS = 64, XYZ_COLUMNS = 3 };

static bool is_number(const char *word) { return respell_number(word, (char[WORD_BYTES]){0}); }

/* A header's key in its usual spelling, or NULL. */
static const char *header_key(const char *word) {
    static const char *const KEYS[][2] = {{"ncols"},
                                          {"nrows"},
                                          {"xllcorner"},
                                          {"yllcorner"},
                                          {"xllcenter", "xllcentre"},
                                          {"yllcenter", "yllcentre"},
                                          {"cellsize"},
                                          {"dx", "xdim"},
                                          {"dy", "ydim"},
                                          {"nodata_value", "nodata"}};
    size_t length = strcspn(word, ",:");
    for (size_t i = 0; i < 2 * (sizeof KEYS / sizeof KEYS[0]); i++) {
        const char *name = KEYS[i / 2][i % 2];
        if (name && strlen(name) == length && strncmp(word, name, length) == 0) {
            return KEYS[i / 2][0];
        }
    }
    return NULL;
}

/* A decimal comma stands alone in its word, before a digit. */
static bool commas_separate(Words words) {
    words.commas_separate = false;
    for (int32_t seen = 0; seen < WORDS_TO_JUDGE_COMMAS && next_word(&words); seen++) {
        const char *comma = strchr(words.word, ',');
        if (comma && (!comma[1] || !is_number(words.word))) {
            return true;
        }
    }
    return false;
}

typedef struct Line {
    int32_t words, numbers;
} Line;

/* Passes the next line that has words, or as many of them as a title may have. */
static Line pass_line(Words *words) {
    Line line = {0, 0};
    Words ahead = *words;
    while (line.words < MOST_TITLE_WORDS && next_word(&ahead) && (line.words == 0 || ahead.line == words->line)) {
        line.words++;
        line.numbers += is_number(ahead.word);
        *words = ahead;
    }
    return line;
}

/* Leaves `words` past any title: before a header's first key, or before the first point. `names` is then before the
 * line above that point. */
static TextKind find_start(Words *words, Words *names) {
    Words ahead = *words;
    ahead.commas_separate = true;
    for (int32_t seen = 0; seen < MOST_TITLE_WORDS; seen++) {
        Words before = ahead;
        if (next_word(&ahead) && header_key(ahead.word) && (seen == 0 || ahead.line > before.line)) {
            *words = before;
            return TEXT_ESRI_GRID;
        }
    }
    *names = (Words){0};
    for (int32_t seen = 0; seen < MOST_TITLE_WORDS;) {
        words->commas_separate = commas_separate(*words);
        Words before = *words;
        Line line = pass_line(words);
        if (line.numbers >= 2 && line.numbers >= line.words - 1) { /* a point with a fault is no title */
            *words = before;
            return TEXT_XYZ;
        }
        seen += line.words > 0 ? line.words : MOST_TITLE_WORDS;
        *names = before;
    }
    return TEXT_OTHER;
}

static Words words_open(const uint8_t *bytes, size_t count) {
    return (Words){.at = bytes, .end = count ? bytes + count : bytes, .line = 1};
}

TextKind text_grid_kind(const uint8_t *bytes, size_t count) {
    const size_t start_bytes = 8192;
    count = count < start_bytes ? count : start_bytes;
    Words words = words_open(bytes, count), names;
    return count == 0 || memchr(bytes, 0, count) ? TEXT_OTHER : find_start(&words, &names);
}

typedef struct Tidier {
    Reader reader;
    Words words;
    TextGrid *grid;
    bool has_point, has_comma;
} Tidier;

static bool append(Tidier *tidier, const char *word, char after) {
    TextGrid *grid = tidier->grid;
    size_t length = strlen(word);
    if (grid->length + length + 2 > grid->capacity) {
        size_t capacity = 2 * grid->capacity + 4 * (size_t)WORD_BYTES;
        char *grown = realloc(grid->text, capacity);
        if (!grown) {
            return read_fail(&tidier->reader, "there is not enough memory for its text. Crop or shrink the map.");
        }
        grid->text = grown;
        grid->capacity = capacity;
    }
    memcpy(grid->text + grid->length, word, length);
    grid->length += length;
    grid->text[grid->length++] = after;
    grid->text[grid->length] = 0;
    return true;
}

static bool tidy_header(Tidier *tidier) {
    Words ahead = tidier->words;
    ahead.commas_separate = false;
    next_word(&ahead);
    tidier->words.commas_separate = strchr(ahead.word, ',') != NULL;
    for (ahead = tidier->words; next_word(&ahead) && header_key(ahead.word); tidier->words = ahead) {
        const char *key = header_key(ahead.word);
        char number[WORD_BYTES];
        if (!next_word(&ahead) || !respell_number(ahead.word, number)) {
            return read_fail(&tidier->reader, "line %.0f: %s needs a number, not \"%s\". Correct the header.",
                             (double)ahead.line, key, ahead.word);
        }
        if (!append(tidier, key, ' ') || !append(tidier, number, '\n')) {
            return false;
        }
    }
    tidier->words.commas_separate |= commas_separate(tidier->words);
    static const char *const NEEDED[][2] = {{"ncols", "ncols"}, {"nrows", "nrows"}, {"cellsize", "dx"}};
    for (size_t i = 0; i < sizeof NEEDED / sizeof NEEDED[0]; i++) {
        const char *header = tidier->grid->text;
        if (!header || (!strstr(header, NEEDED[i][0]) && !strstr(header, NEEDED[i][1]))) {
            return read_fail(&tidier->reader, "the grid's header lacks %s, or the file is truncated. Add that line.",
                             NEEDED[i][0]);
        }
    }
    return true;
}

static bool tidy_number(Tidier *tidier, char after) {
    const Words *words = &tidier->words;
    char number[WORD_BYTES];
    if (!respell_number(words->word, number)) {
        return read_fail(&tidier->reader, "line %.0f: \"%s\" is not a number. Correct or remove it.",
                         (double)words->line, words->word);
    }
    tidier->has_point |= strchr(words->word, '.') != NULL;
    tidier->has_comma |= strchr(words->word, ',') != NULL;
    if (tidier->has_point && tidier->has_comma) {
        return read_fail(&tidier->reader,
                         "line %.0f: \"%s\" is ambiguous, as the numbers have both points and commas. Use one decimal "
                         "mark and no thousands separators.",
                         (double)words->line, words->word);
    }
    tidier->grid->numbers++;
    return append(tidier, number, after);
}

static bool tidy_heights(Tidier *tidier) {
    while (next_word(&tidier->words)) {
        if (!tidy_number(tidier, ' ')) {
            return false;
        }
    }
    return true;
}

/* Names count only if there is one for each column. Without them, a point is x, y and z. */
static bool tidy_points(Tidier *tidier, Words names) {
    Words *words = &tidier->words, first = *words, above = names;
    int32_t columns = pass_line(&first).words;
    Line heading = names.at ? pass_line(&above) : (Line){0, 0};
    bool has_names = columns >= XYZ_COLUMNS && heading.words == columns && heading.numbers == 0 &&
                     isalpha((unsigned char)*above.word),
         ok = true;
    for (int32_t i = 0; has_names && ok && i < columns && next_word(&names); i++) {
        ok = append(tidier, names.word, i + 1 < columns ? ' ' : '\n');
    }
    columns = has_names ? columns : XYZ_COLUMNS;
    for (bool more = next_word(words); ok && more;) {
        int64_t line = words->line, count = 0;
        tidier->grid->points++;
        for (; ok && more && words->line == line; more = next_word(words)) {
            ok = tidy_number(tidier, ++count < columns ? ' ' : '\n');
        }
        ok = ok &&
             (count == columns ||
              read_fail(&tidier->reader,
                        "line %.0f has %.0f numbers, where a point has %d. Write x, y and the height on each line, "
                        "without thousands separators; or, above a table of heights, an ESRI header.",
                        (double)line, (double)count, columns));
    }
    return ok;
}

bool text_grid_tidy(const uint8_t *bytes, size_t count, TextGrid *grid, cuesta_error *error) {
    *grid = (TextGrid){0};
    *error = (cuesta_error){0};
    Tidier tidier = {.reader = {.error = error}, .words = words_open(bytes, count), .grid = grid};
    Words names;
    TextKind kind = find_start(&tidier.words, &names);
    bool ok = kind == TEXT_ESRI_GRID ? tidy_header(&tidier) && tidy_heights(&tidier)
              : kind == TEXT_XYZ     ? tidy_points(&tidier, names)
                                 : read_fail(&tidier.reader, "this is no ESRI ASCII grid, nor lines of x, y and z.");
    if (!ok) {
        free(grid->text);
        *grid = (TextGrid){0};
    }
    return ok;
}
