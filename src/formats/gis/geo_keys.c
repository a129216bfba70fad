#include "formats/gis/geo_keys.h"

#include "base/maths.h"

enum { GEOKEY_FIRST_PARAMETER = 3078, GEOKEY_IN_NUMBERS = 34736 };

/* What one of the keys from GEOKEY_FIRST_PARAMETER on gives: several name the same thing for different methods. */
static const uint8_t PARAMETER_OF_KEY[] = {PARALLEL_1, PARALLEL_2, ORIGIN_X,  ORIGIN_Y,  FALSE_X,     FALSE_Y,
                                           ORIGIN_X,   ORIGIN_Y,   FALSE_X,   FALSE_Y,   ORIGIN_X,    ORIGIN_Y,
                                           FALSE_X,    FALSE_Y,    MAP_SCALE, MAP_SCALE, MAP_AZIMUTH, ORIGIN_X};
static const char *const PARAMETER_TEXTS[][2] = {
    [PARALLEL_1] = {"\"standard_parallel_1"},
    [PARALLEL_2] = {"\"standard_parallel_2"},
    [ORIGIN_X] = {"\"central_meridian", "\"longitude_of_"},
    [ORIGIN_Y] = {"\"latitude_of_"},
    [FALSE_X] = {"\"false_easting"},
    [FALSE_Y] = {"\"false_northing"},
    [MAP_SCALE] = {"\"scale_factor"},
};

double geo_key_item(const GeoKeys *keys, int32_t key, int32_t index, double otherwise) {
    const cuesta_georeference *place = keys->place;
    for (int32_t at = 4; at + 4 <= place->geo_key_count; at += 4) {
        const uint16_t *entry = place->geo_keys + at;
        if (entry[0] == key && entry[1] == 0 && index == 0) {
            return entry[3];
        }
        if (entry[0] == key && entry[1] == GEOKEY_IN_NUMBERS && index < entry[2] &&
            entry[3] + index < place->geo_number_count && abs_d(place->geo_numbers[entry[3] + index]) < 1e9) {
            return place->geo_numbers[entry[3] + index];
        }
    }
    return otherwise;
}

double geo_key(const GeoKeys *keys, int32_t key, double otherwise) { return geo_key_item(keys, key, 0, otherwise); }

const char *last_mention(const char *text, const char *part) {
    const char *found = NULL;
    for (; *text; text++) {
        size_t same = 0;
        while (part[same] && part[same] == text[same]) {
            same++;
        }
        found = part[same] ? found : text;
    }
    return found;
}

double geo_text_number(const GeoKeys *keys, const char *start, int32_t commas, double otherwise) {
    const char *at = start ? last_mention(keys->text, start) : NULL;
    char digits[40];
    size_t length = 0;
    for (; at && *at && *at != ']' && commas >= 0 && length + 1 < sizeof digits; at++) {
        if (*at == ',') {
            commas--;
        } else if (commas == 0 && *at > ' ') {
            digits[length++] = *at;
        }
    }
    digits[length] = 0;
    double number;
    return text_to_number(digits, &number) && abs_d(number) < 1e9 ? number : otherwise;
}

double map_parameter(const GeoKeys *keys, MapParameter parameter, double value) {
    for (int32_t i = 0; i < 2; i++) {
        value = geo_text_number(keys, PARAMETER_TEXTS[parameter][i], 1, value);
    }
    for (int32_t i = 0; i < COUNT_OF(PARAMETER_OF_KEY); i++) {
        value = PARAMETER_OF_KEY[i] == parameter ? geo_key(keys, GEOKEY_FIRST_PARAMETER + i, value) : value;
    }
    return value;
}

GeoKeys geo_keys_of(Job *job, const cuesta_georeference *place) {
    const char *start = last_mention(place->geo_text, "PROJCS[");
    size_t length = 0;
    while (start && start[length] && start[length] != '|') {
        length++;
    }
    char *copy = SCRATCH_ZEROED(job, char, (int64_t)length + 1),
         *lower = SCRATCH_ZEROED(job, char, (int64_t)length + 1);
    if (!job_ok(job)) {
        return (GeoKeys){place, "", ""};
    }
    for (size_t i = 0; i < length; i++) {
        copy[i] = start[i];
        lower[i] = (char)(start[i] >= 'A' && start[i] <= 'Z' ? start[i] + ('a' - 'A') : start[i]);
    }
    return (GeoKeys){place, copy, lower};
}
