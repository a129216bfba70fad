#include "read/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Gives the ASCII for the few other characters that turn up among numbers, and a space for whatever parts them. */
static char take_character(Words *words) {
    static const char *const ALIKE[][2] = {{"\xef\xbb\xbf", " "}, {"\xc2\xa0", " "}, {"\xe2\x88\x92", "-"}};
    uint8_t byte = *words->at;
    for (size_t i = 0; byte > 127 && i < sizeof ALIKE / sizeof ALIKE[0]; i++) {
        size_t length = strlen(ALIKE[i][0]);
        if ((size_t)(words->end - words->at) >= length && memcmp(words->at, ALIKE[i][0], length) == 0) {
            words->at += length;
            return *ALIKE[i][1];
        }
    }
    words->at++;
    if (byte == '\n' || byte == '\r') {
        words->at += byte == '\r' && words->at < words->end && *words->at == '\n';
        return '\n';
    }
    if (isdigit(byte) || byte == '.') {
        return (char)byte;
    }
    bool separates = (byte && strchr(" \t\v\f;\"=|\x1a", byte)) || (byte == ',' && words->commas_separate);
    return (char)(separates ? ' ' : byte > ' ' && byte <= '~' ? tolower(byte) : '?');
}

bool next_word(Words *words) {
    int32_t length = 0;
    for (bool in_comment = false; words->at < words->end;) {
        const uint8_t *start = words->at;
        char letter = take_character(words);
        in_comment = letter != '\n' && (in_comment || (letter == '#' && length == 0));
        if (!in_comment && letter != ' ' && letter != '\n') {
            words->word[length++] = letter;
            if (length == WORD_BYTES - 1) {
                words->word[length - 1] = '?';
                break;
            }
        } else if (length > 0) {
            words->at = start;
            break;
        } else {
            words->line += letter == '\n';
        }
    }
    words->word[length] = 0;
    return length > 0;
}

static const char *past_digits(const char *at) {
    while (isdigit((unsigned char)*at)) {
        at++;
    }
    return at;
}

bool respell_number(const char *word, char plain[WORD_BYTES]) {
    static const char NO_VALUE[] = " * na nan -nan null inf -inf +inf -1.#ind 1.#qnan -1.#inf 1.#inf ";
    const char *whole = word + (*word == '-' || *word == '+'), *mark = past_digits(whole);
    const char *end = *mark == '.' || *mark == ',' ? past_digits(mark + 1) : mark, *exponent = end;
    bool has_digit = mark > whole || end > mark + 1;
    if (*exponent == 'e' || *exponent == 'd') { /* Fortran writes a D */
        const char *digits = exponent + 1 + (exponent[1] == '-' || exponent[1] == '+');
        end = isdigit((unsigned char)*digits) ? past_digits(digits) : end;
    }
    if (has_digit && !*end) {
        for (size_t i = 0; i <= (size_t)(end - word); i++) {
            plain[i] = (char)(word[i] == ',' ? '.' : word[i] == 'd' ? 'e' : word[i]);
        }
        return true;
    }
    char spaced[WORD_BYTES + 2];
    snprintf(spaced, sizeof spaced, " %s ", word);
    snprintf(plain, WORD_BYTES, "1e38");
    return *word && strstr(NO_VALUE, spaced);
}
