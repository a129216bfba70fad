/* The shortest decimal that reads back as a given double. */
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

#endif
