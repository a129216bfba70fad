/* Between decimals and doubles, exactly. */
#ifndef CUESTA_BASE_DECIMAL_H
#define CUESTA_BASE_DECIMAL_H

#include "base/platform.h"

/* digits x 10^exponent */
typedef struct Decimal {
    uint64_t digits;
    int32_t exponent;
} Decimal;

/* `size` is finite and above 0. */
Decimal shortest_decimal(double size);

/* To `count` digits, of which the first is not 0, times 10^exponent; a tie goes to the even one. May be infinite. */
enum { MOST_DECIMAL_DIGITS = 40 };
double nearest_double(const uint8_t *digits, int32_t count, int32_t exponent);

#endif
