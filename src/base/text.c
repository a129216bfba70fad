#include "base/text.h"

#include "base/decimal.h"
#include "base/maths.h"

enum { EXACT_DIGITS = 17 };

typedef struct TextBuffer {
    char *text;
    size_t capacity, length;
    bool cut;
} TextBuffer;

static void put_char(TextBuffer *out, char letter) {
    if (out->length + 1 < out->capacity) {
        out->text[out->length++] = letter;
    } else {
        out->cut = true;
    }
}

static void put_text(TextBuffer *out, const char *text) {
    for (; *text; text++) {
        put_char(out, *text);
    }
}

static void put_unsigned(TextBuffer *out, uint64_t value, uint32_t base, int32_t least_digits) {
    char digits[64];
    int32_t count = 0;
    for (; value > 0 || count < least_digits; value /= base) {
        digits[count++] = "0123456789abcdef"[value % base];
    }
    while (count > 0) {
        put_char(out, digits[--count]);
    }
}

static void put_signed(TextBuffer *out, int64_t value) {
    put_text(out, value < 0 ? "-" : "");
    put_unsigned(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 10, 1);
}

/* Powers of ten up to 10^22 are exact, so that within them one operation rounds correctly (Clinger 1990). */
static double times_power_of_ten(double value, int32_t exponent) {
    while (exponent != 0) {
        int32_t step = clamp_i(exponent, -22, 22);
        double power = 1;
        for (int32_t i = 0; i < step || i < -step; i++) {
            power *= 10;
        }
        value = step > 0 ? value * power : value / power;
        exponent -= step;
    }
    return value;
}

static void put_decimal(TextBuffer *out, uint64_t digits, int32_t decimals) {
    char plain[48];
    TextBuffer whole = {plain, sizeof plain, 0, false};
    put_unsigned(&whole, digits, 10, max_i(decimals, 0) + 1);
    for (int32_t i = 0; i < (int32_t)whole.length; i++) {
        put_text(out, (int32_t)whole.length - i == decimals ? "." : "");
        put_char(out, plain[i]);
    }
    for (int32_t zero = decimals; zero < 0; zero++) {
        put_char(out, '0');
    }
}

static Decimal rounded_decimal(double size, int32_t significant) {
    int32_t decimals = significant - 1 - floor_d(log_d(size) * 0.4342944819032518 + 1e-13);
    return (Decimal){(uint64_t)(times_power_of_ten(size, decimals) + 0.5), -decimals};
}

static void put_number(TextBuffer *out, double value, int32_t significant) {
    double size = abs_d(value);
    bool is_exact = significant >= EXACT_DIGITS, is_zero = is_exact ? size == 0 : size < 1e-300;
    if (!(size <= DBL_MAX) || is_zero) {
        put_text(out, is_zero ? "0" : size > DBL_MAX ? "infinity" : "NaN");
        return;
    }
    Decimal decimal = is_exact ? shortest_decimal(size) : rounded_decimal(size, significant);
    for (; decimal.digits % 10 == 0 && decimal.digits > 0; decimal.digits /= 10) {
        decimal.exponent++;
    }
    put_text(out, value < 0 ? "-" : "");
    bool is_plain = size >= 1e-6 && size < 1e18;
    put_decimal(out, decimal.digits, is_plain ? -decimal.exponent : 0);
    if (!is_plain) {
        put_char(out, 'e');
        put_signed(out, decimal.exponent);
    }
}

static void drop_last_character(TextBuffer *out) {
    while (out->length > 0 && ((uint8_t)out->text[--out->length] & 0xc0) == 0x80) {
    }
}

size_t text_format_list(char *out, size_t capacity, const char *format, va_list arguments) {
    TextBuffer buffer = {out, capacity, 0, false};
    for (const char *at = format; *at; at++) {
        if (*at != '%') {
            put_char(&buffer, *at);
            continue;
        }
        int32_t digits = 0;
        bool is_long = false;
        for (at++; *at == '.' || *at == 'l' || (*at >= '0' && *at <= '9'); at++) {
            is_long |= *at == 'l';
            digits = *at >= '0' && *at <= '9' ? digits * 10 + (*at - '0') : digits;
        }
        if (*at == 's') {
            put_text(&buffer, va_arg(arguments, const char *));
        } else if (*at == 'c') {
            put_char(&buffer, (char)va_arg(arguments, int));
        } else if (*at == 'd') {
            put_signed(&buffer, is_long ? va_arg(arguments, long long) : (long long)va_arg(arguments, int));
        } else if (is_long && (*at == 'u' || *at == 'x')) {
            put_unsigned(&buffer, va_arg(arguments, unsigned long long), *at == 'x' ? 16 : 10, max_i(digits, 1));
        } else if (*at == 'g') {
            put_number(&buffer, va_arg(arguments, double), digits ? digits : 9);
        } else if (*at == '%') {
            put_char(&buffer, '%');
        } else { /* its argument's size is unknown, so no later one can be read */
            put_text(&buffer, "[a conversion that text_format lacks]");
            break;
        }
    }
    if (buffer.cut && buffer.length > 0 && (uint8_t)out[buffer.length - 1] >= 0x80) {
        drop_last_character(&buffer);
    }
    out[buffer.length] = 0;
    return buffer.length;
}

size_t text_format(char *out, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = text_format_list(out, capacity, format, arguments);
    va_end(arguments);
    return length;
}

bool text_to_u64(const char *text, uint64_t *number) {
    uint64_t value = 0;
    for (const char *at = text; *at; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (*at < '0' || *at > '9' || value > (UINT64_MAX - digit) / 10) {
            return false;
        }
        value = value * 10 + digit;
    }
    *number = value;
    return *text != 0;
}

bool text_to_number(const char *text, double *number) {
    enum { MOST_DIGITS = 1100, MOST_POWER = 9999, DIGITS_OF_A_DOUBLE = 15, EXACT_POWER = 22 };
    const char *at = text + (*text == '-' || *text == '+');
    uint8_t digits[MOST_DECIMAL_DIGITS];
    int32_t count = 0, exponent = 0, seen = 0;
    for (bool past_point = false; (*at >= '0' && *at <= '9') || (*at == '.' && !past_point); at++) {
        if (*at == '.') {
            past_point = true;
        } else if (++seen > MOST_DIGITS) {
            return false;
        } else if (count < MOST_DECIMAL_DIGITS) {
            digits[count] = (uint8_t)(*at - '0');
            count += count > 0 || *at != '0';
            exponent -= past_point;
        } else {
            exponent += !past_point;
        }
    }
    if (*at == 'e' || *at == 'E') {
        uint64_t power = 0;
        if (!text_to_u64(at + 1 + (at[1] == '-' || at[1] == '+'), &power) || power > MOST_POWER) {
            return false;
        }
        exponent += at[1] == '-' ? -(int32_t)power : (int32_t)power;
    } else if (*at) {
        return false;
    }
    double size = 0;
    if (count <= DIGITS_OF_A_DOUBLE && exponent >= -EXACT_POWER && exponent <= EXACT_POWER) {
        for (int32_t i = 0; i < count; i++) {
            size = 10 * size + digits[i];
        }
        size = times_power_of_ten(size, exponent);
    } else {
        size = nearest_double(digits, count, exponent);
    }
    *number = *text == '-' && size > 0 ? -size : size;
    return seen > 0 && size <= DBL_MAX;
}

double round_to_printed(double number) {
    char text[40];
    double printed;
    text_format(text, sizeof text, "%g", number);
    return text_to_number(text, &printed) ? printed : number;
}

size_t text_character_length(const char *text) {
    const uint8_t *at = (const uint8_t *)text;
    size_t length = *at < 0x80 ? 1 : *at < 0xc2 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : *at < 0xf5 ? 4 : 0;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) {
            return 0;
        }
    }
    bool is_overlong = (*at == 0xe0 && at[1] < 0xa0) || (*at == 0xf0 && at[1] < 0x90);
    bool is_no_character = (*at == 0xed && at[1] >= 0xa0) || (*at == 0xf4 && at[1] >= 0x90);
    return is_overlong || is_no_character ? 0 : length;
}

bool text_is_utf8(const char *text) {
    for (size_t length; *text && (length = text_character_length(text)) > 0;) {
        text += length;
    }
    return *text == 0;
}

uint32_t next_code_point(const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    size_t length = text_character_length(*text);
    uint32_t point = length == 0 ? 0xfffd : length == 1 ? bytes[0] : bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        point = point << 6 | (bytes[i] & 0x3fu);
    }
    *text += length ? length : 1;
    return point;
}

int32_t text_hex_digit(char letter) {
    int32_t lower = letter | ('a' - 'A');
    return letter >= '0' && letter <= '9' ? letter - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}
