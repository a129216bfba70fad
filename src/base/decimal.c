#include "base/decimal.h"

#include "base/maths.h"

enum { FRACTION_BITS = 52, LEAST_EXPONENT = -1074, LIMBS = 40 /* room for 10^370 */ };

typedef struct Wide {
    int32_t count;
    uint32_t limb[LIMBS]; /* the lowest first; those from `count` on are 0 */
} Wide;

static Wide wide_of(uint64_t value) { return (Wide){2, {(uint32_t)value, (uint32_t)(value >> 32)}}; }

/* sum = sum * factor + other, where `other` may be NULL. */
static void wide_multiply_add(Wide *sum, uint32_t factor, const Wide *other) {
    uint64_t carry = 0;
    int32_t count = max_i(sum->count, other ? other->count : 0), i = 0;
    for (; i < count || (carry && i < LIMBS); i++, carry >>= 32) {
        carry += (uint64_t)sum->limb[i] * factor + (other ? other->limb[i] : 0);
        sum->limb[i] = (uint32_t)carry;
    }
    sum->count = i;
}

static void wide_scale(Wide *wide, uint32_t base, int32_t power) {
    for (int32_t i = 0; i < power; i++) {
        wide_multiply_add(wide, base, NULL);
    }
}

static void wide_subtract(Wide *from, const Wide *smaller) {
    uint64_t borrow = 0;
    for (int32_t i = 0; i < from->count; i++) {
        uint64_t difference = (uint64_t)from->limb[i] - smaller->limb[i] - borrow;
        from->limb[i] = (uint32_t)difference;
        borrow = difference >> 63;
    }
}

static bool wide_is_less(const Wide *a, const Wide *b) {
    int32_t i = max_i(a->count, b->count) - 1;
    while (i > 0 && a->limb[i] == b->limb[i]) {
        i--;
    }
    return a->limb[i] < b->limb[i];
}

/* Digits are drawn by exact arithmetic until no other double lies nearer to them (Steele and White 1990). */
Decimal shortest_decimal(double size) {
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    const uint64_t leading_one = (uint64_t)1 << FRACTION_BITS;
    int32_t biased = (int32_t)(bits >> FRACTION_BITS), twos = LEAST_EXPONENT + max_i(biased - 1, 0);
    uint64_t fraction = bits % leading_one + (biased ? leading_one : 0);

    /* The number is rest / unit. Halfway to the doubles beside it is `below` less and `above` more. */
    Wide rest = wide_of(4 * fraction), above = wide_of(2), unit = wide_of(4);
    Wide below = wide_of(fraction == leading_one && biased > 1 ? 1 : 2);
    Wide *const numerators[] = {&rest, &above, &below};
    int32_t exponent = floor_d((twos + FRACTION_BITS + 1) * 0.30103) + 2; /* above the first digit */
    for (int32_t i = 0; i < COUNT_OF(numerators); i++) {
        wide_scale(numerators[i], 2, twos);
        wide_scale(numerators[i], 10, -exponent);
    }
    wide_scale(&unit, 2, -twos);
    wide_scale(&unit, 10, exponent);

    for (Decimal decimal = {0, exponent};;) {
        for (int32_t i = 0; i < COUNT_OF(numerators); i++) {
            wide_scale(numerators[i], 10, 1);
        }
        decimal = (Decimal){10 * decimal.digits, decimal.exponent - 1};
        for (; !wide_is_less(&rest, &unit); decimal.digits++) {
            wide_subtract(&rest, &unit);
        }
        Wide reach = rest, doubled = rest;
        wide_multiply_add(&reach, 1, &above);
        wide_scale(&doubled, 2, 1);
        bool may_round_down = wide_is_less(&rest, &below), may_round_up = wide_is_less(&unit, &reach);
        if (may_round_down || may_round_up) {
            decimal.digits += may_round_up && !(may_round_down && wide_is_less(&doubled, &unit));
            return decimal;
        }
    }
}

/* Long division of the number by the power of two of a double's last bit, one bit at a time. */
double nearest_double(const uint8_t *digits, int32_t count, int32_t exponent) {
    enum { LEAST_TENS = -324, MOST_TENS = 309, INFINITE_BIASED = 2047 };
    int32_t tens = count + exponent; /* it is under 10^tens */
    if (count == 0 || tens < LEAST_TENS || tens > MOST_TENS) {
        return count > 0 && tens > MOST_TENS ? HUGE_VAL : 0;
    }
    Wide rest = wide_of(0), unit = wide_of(1);
    for (int32_t i = 0; i < count; i++) {
        Wide digit = wide_of(digits[i]);
        wide_multiply_add(&rest, 10, &digit);
    }
    int32_t twos = max_i(floor_d(tens * 3.321928094887362) + 2, LEAST_EXPONENT); /* above its first bit */
    wide_scale(&rest, 10, exponent);
    wide_scale(&unit, 10, -exponent);
    wide_scale(&rest, 2, -twos);
    wide_scale(&unit, 2, twos);
    uint64_t fraction = 0;
    for (; fraction >> FRACTION_BITS == 0 && twos > LEAST_EXPONENT; twos--) {
        wide_scale(&rest, 2, 1);
        fraction *= 2;
        if (!wide_is_less(&rest, &unit)) {
            wide_subtract(&rest, &unit);
            fraction++;
        }
    }
    wide_scale(&rest, 2, 1);
    fraction += wide_is_less(&unit, &rest) || (!wide_is_less(&rest, &unit) && fraction % 2);
    uint64_t bits = ((uint64_t)(twos - LEAST_EXPONENT) << FRACTION_BITS) + fraction; /* its leading 1 adds the bias */
    double size;
    memcpy(&size, &bits, sizeof size);
    return bits >> FRACTION_BITS >= INFINITE_BIASED ? HUGE_VAL : size;
}
