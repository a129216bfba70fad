/* JSON's grammar, by recursive descent. */
#include "base/json_read.h"

#include "base/maths.h"

enum { SHOWN_BYTES = 21, HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_BITS = 10 };

typedef struct Parser {
    Job *job;
    const char *at, *end; /* a NUL lies at the end */
    const char *counted;  /* how far `line` and `column` have been followed */
    int32_t line, column, depth;
    JsonValue *unused, *last_value;
    char *free_text;
} Parser;

static void find_place(Parser *parser, JsonValue *value) {
    for (; parser->counted < parser->at; parser->counted++) {
        const char *letter = parser->counted;
        bool ends_line = *letter == '\n' || (*letter == '\r' && letter[1] != '\n');
        parser->line += ends_line;
        parser->column = ends_line ? 1 : parser->column + (((uint8_t)*letter & 0xc0) != 0x80);
    }
    value->line = parser->line;
    value->column = parser->column;
}

/* `within` gives the path. */
static bool fail_here(Parser *parser, const JsonValue *within, const char *cause) {
    JsonValue place = *within;
    find_place(parser, &place);
    size_t length = 0;
    char shown[SHOWN_BYTES] = "";
    for (size_t more; (uint8_t)parser->at[length] >= ' ' && (more = text_character_length(parser->at + length)) > 0 &&
                      length + more < SHOWN_BYTES;) {
        length += more;
    }
    memcpy(shown, parser->at, length);
    job_fail(parser->job, CUESTA_BAD_DATA, "%s%s%s%s", cause, length ? " (at '" : "", shown, length ? "')" : "");
    return json_blame(parser->job, &place);
}

static bool starts_with(const char *text, const char *start) {
    for (; *start && *text == *start; text++) {
        start++;
    }
    return !*start;
}

/* What people most often put where JSON does not allow it. */
static bool fail_unexpected(Parser *parser, const JsonValue *within, const char *expected) {
    static const char *const QUOTES = "JSON takes only straight double quotes: \"";
    static const char *const COMMENT = "JSON has no comments; remove this one";
    const char *const mistakes[][2] = {
        {"'", QUOTES},  {"\xe2\x80\x9c", QUOTES}, {"\xe2\x80\x9d", QUOTES},
        {"/", COMMENT}, {"#", COMMENT},           {"\xc2\xa0", "JSON takes no no-break space; type a plain one"}};
    const char *cause =
        parser->at == parser->end ? "the JSON ends too soon; it is cut short, or lacks a } or ]" : expected;
    for (int32_t i = 0; i < COUNT_OF(mistakes); i++) {
        cause = starts_with(parser->at, mistakes[i][0]) ? mistakes[i][1] : cause;
    }
    return fail_here(parser, within, cause);
}

static void skip_spaces(Parser *parser) {
    while (*parser->at == ' ' || *parser->at == '\t' || *parser->at == '\n' || *parser->at == '\r') {
        parser->at++;
    }
}

static bool take(Parser *parser, const char *word) {
    bool is_next = starts_with(parser->at, word);
    parser->at += is_next ? strlen(word) : 0;
    return is_next;
}

static bool take_digits(Parser *parser) {
    const char *start = parser->at;
    while (*parser->at >= '0' && *parser->at <= '9') {
        parser->at++;
    }
    return parser->at > start;
}

static bool parse_number(Parser *parser, JsonValue *value) {
    const char *start = parser->at;
    take(parser, "-");
    bool is_sound = take(parser, "0") ? !take_digits(parser) : take_digits(parser);
    is_sound = is_sound && (!take(parser, ".") || take_digits(parser));
    if (is_sound && (take(parser, "e") || take(parser, "E"))) {
        parser->at += *parser->at == '+' || *parser->at == '-';
        is_sound = take_digits(parser);
    }
    if (!is_sound) {
        parser->at = start;
        return fail_here(parser, value, "a JSON number looks like 7, -0.5 or 2e3, with no + or extra 0 before it");
    }
    size_t length = (size_t)(parser->at - start);
    value->type = JSON_NUMBER;
    value->text = memcpy(parser->free_text, start, length);
    parser->free_text[length] = 0;
    parser->free_text += length + 1;
    return true;
}

/* The code of \uXXXX, or -1. */
static int32_t escaped_unit(const char *text) {
    int32_t unit = starts_with(text, "\\u") ? 0 : -1;
    for (int32_t i = 2; i < 6 && unit >= 0; i++) {
        int32_t digit = text_hex_digit(text[i]);
        unit = digit < 0 ? -1 : 16 * unit + digit;
    }
    return unit;
}

static void put_utf8(Parser *parser, uint32_t point) {
    static const uint32_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    int32_t more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *parser->free_text++ = (char)(LEADS[more] | point >> 6 * more);
    while (more-- > 0) {
        *parser->free_text++ = (char)(0x80 | (point >> 6 * more & 0x3f));
    }
}

static bool parse_escape(Parser *parser, const JsonValue *within) {
    static const char LETTERS[] = "\"\\/bfnrt", MEANINGS[] = "\"\\/\b\f\n\r\t";
    const char *letter = memchr(LETTERS, parser->at[1], sizeof LETTERS - 1);
    int32_t point = letter ? MEANINGS[letter - LETTERS] : escaped_unit(parser->at), length = letter ? 2 : 6;
    if (point >> SURROGATE_BITS == HIGH_SURROGATE >> SURROGATE_BITS) {
        int32_t low = escaped_unit(parser->at + length) - LOW_SURROGATE;
        bool is_pair = low >= 0 && low < 1 << SURROGATE_BITS;
        point = is_pair ? 0x10000 + ((point - HIGH_SURROGATE) << SURROGATE_BITS) + low : point;
        length *= 2;
    }
    if (point <= 0) {
        return fail_here(parser, within,
                         point ? "in JSON a backslash is written \\\\; in a path, / will do"
                               : "a seed, name or other text cannot hold a NUL; remove it");
    }
    if (point >= HIGH_SURROGATE && point < LOW_SURROGATE + (1 << SURROGATE_BITS)) {
        return fail_here(parser, within, "this is half of a surrogate pair; give whole characters");
    }
    put_utf8(parser, (uint32_t)point);
    parser->at += length;
    return true;
}

/* After its opening quote. NULL if it is wrong. */
static const char *parse_text(Parser *parser, const JsonValue *within) {
    const char *text = parser->free_text;
    while (job_ok(parser->job) && *parser->at != '"') {
        if ((uint8_t)*parser->at < ' ') {
            fail_unexpected(parser, within, "a JSON text must close on its line, and write a tab as \\t; add the \"");
        } else if (*parser->at == '\\') {
            parse_escape(parser, within);
        } else {
            *parser->free_text++ = *parser->at++;
        }
    }
    *parser->free_text++ = 0;
    return job_ok(parser->job) && take(parser, "\"") ? text : NULL;
}

static bool parse_key(Parser *parser, JsonValue *member) {
    const JsonValue *object = member->parent;
    if (member->index == MOST_JSON_KEYS) {
        job_fail(parser->job, CUESTA_BAD_DATA, "a JSON object may have at most %d keys", MOST_JSON_KEYS);
        return json_blame(parser->job, object);
    }
    if (!take(parser, "\"")) {
        return fail_unexpected(parser, object, "JSON needs a key in double quotes here");
    }
    member->key = parse_text(parser, object);
    for (const JsonValue *other = object->first; member->key && other != member; other = other->next) {
        if (text_equal(other->key, member->key)) {
            return json_refuse(parser->job, member, "this key is given twice, first on line %d; keep one", other->line);
        }
    }
    if (!member->key) {
        return false;
    }
    skip_spaces(parser);
    return take(parser, ":") || fail_unexpected(parser, member, "JSON needs a colon after a key");
}

static bool parse_value(Parser *parser, JsonValue *value);

static bool parse_container(Parser *parser, JsonValue *container, JsonType type) {
    const char *closer = type == JSON_OBJECT ? "}" : "]";
    const JsonValue **link = &container->first;
    container->type = type;
    skip_spaces(parser);
    for (bool is_closed = take(parser, closer); !is_closed;) {
        if (parser->depth == MOST_JSON_DEPTH || parser->unused > parser->last_value) {
            job_fail(parser->job, CUESTA_BAD_DATA, "JSON may nest %d deep, and hold %d values", MOST_JSON_DEPTH,
                     MOST_JSON_VALUES);
            return json_blame(parser->job, container);
        }
        JsonValue *member = parser->unused++;
        *member = (JsonValue){.parent = container, .index = container->count++};
        *link = member;
        link = &member->next;
        find_place(parser, member);
        parser->depth++;
        if ((type == JSON_OBJECT && !parse_key(parser, member)) || !parse_value(parser, member)) {
            return false;
        }
        parser->depth--;
        is_closed = take(parser, closer);
        if (!is_closed && !take(parser, ",")) {
            return fail_unexpected(parser, container,
                                   type == JSON_OBJECT ? "JSON needs a comma or } here"
                                                       : "JSON needs a comma or ] here");
        }
        skip_spaces(parser);
        if (!is_closed && *parser->at == *closer) {
            return fail_here(parser, container, "JSON has no trailing commas; remove the one before this");
        }
    }
    return true;
}

/* With the spaces round it. */
static bool parse_value(Parser *parser, JsonValue *value) {
    skip_spaces(parser);
    char first = *parser->at;
    if (take(parser, "{") || take(parser, "[")) {
        parse_container(parser, value, first == '{' ? JSON_OBJECT : JSON_LIST);
    } else if (take(parser, "\"")) {
        value->type = JSON_TEXT;
        value->text = parse_text(parser, value);
    } else if (first == '-' || first == '+' || first == '.' || (first >= '0' && first <= '9')) {
        parse_number(parser, value);
    } else if (take(parser, "true") || take(parser, "false")) {
        value->type = first == 't' ? JSON_TRUE : JSON_FALSE;
    } else if (!take(parser, "null")) {
        fail_unexpected(parser, value, "JSON needs a value here: a number, text in double quotes, true, false, [ or {");
    }
    skip_spaces(parser);
    return job_ok(parser->job);
}

/* Returns no fewer than the values that the text holds. */
static int32_t check_characters(Parser *parser) {
    const char *start = parser->at;
    int32_t values = 1;
    for (size_t length; parser->at < parser->end; parser->at += length) {
        length = *parser->at ? text_character_length(parser->at) : 0;
        if (length == 0) {
            return fail_here(parser, &(JsonValue){0}, "this is not UTF-8 text; save the JSON as UTF-8");
        }
        values += *parser->at == ',' || *parser->at == '[' || *parser->at == '{';
    }
    parser->at = start;
    return values;
}

const JsonValue *json_parse(Job *job, const char *bytes, size_t count) {
    if (count > MOST_JSON_BYTES) {
        job_fail(job, CUESTA_BAD_DATA, "JSON may be at most %d MiB long; is this the right file?",
                 MOST_JSON_BYTES >> 20);
        return NULL;
    }
    char *source = SCRATCH(job, char, (int64_t)count + 1), *texts = SCRATCH(job, char, (int64_t)count + 1);
    if (!job_ok(job)) {
        return NULL;
    }
    memcpy(source, count ? bytes : "", count);
    source[count] = 0;
    Parser parser = {.job = job, .at = source, .end = source + count, .line = 1, .column = 1, .free_text = texts};
    take(&parser, "\xef\xbb\xbf");
    parser.counted = parser.at;
    int32_t capacity = min_i(check_characters(&parser), MOST_JSON_VALUES);
    JsonValue *root = SCRATCH(job, JsonValue, capacity);
    if (!root) {
        return NULL;
    }
    *root = (JsonValue){0};
    parser.unused = root + 1;
    parser.last_value = root + capacity - 1;
    skip_spaces(&parser);
    find_place(&parser, root);
    if (parser.at == parser.end) {
        fail_here(&parser, root, "it is empty, where JSON such as {\"seed\": \"42\"} should be");
    } else if (parse_value(&parser, root) && parser.at < parser.end) {
        fail_unexpected(&parser, root, "the JSON has ended; remove what follows, or the bracket that closed too soon");
    }
    return job_ok(job) ? root : NULL;
}
