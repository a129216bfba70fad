/* Splits the text of a grid into words, and tells numbers, however a program or a locale spelt them. */
#ifndef CUESTA_CLI_READ_WORDS_H
#define CUESTA_CLI_READ_WORDS_H

#include <stdbool.h>
#include <stdint.h>

enum { WORD_BYTES = 64 };

typedef struct Words {
    const uint8_t *at, *end;
    bool commas_separate; /* otherwise they are decimal commas */
    int64_t line;
    char word[WORD_BYTES]; /* in lower case, with ? for what is not printable ASCII */
} Words;

/* False at the end. Skips comments, which begin with #. */
bool next_word(Words *words);

/* Writes the word in the one spelling, or returns false if it is no number. */
bool respell_number(const char *word, char plain[WORD_BYTES]);

#endif
