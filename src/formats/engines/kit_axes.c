/* Places in an engine's own axes and units. */
#include "formats/engines/kit.h"

EngineVector kit_place(const Kit *kit, double east_m, double south_m, double up_m) {
    double east = (kit->land.east_m + east_m) * kit->units_per_m,
           south = (kit->land.south_m + south_m) * kit->units_per_m, up = up_m * kit->units_per_m;
    return kit->axes == AXES_Y_SOUTH_Z_UP
               ? (EngineVector){east, south, up}
               : (EngineVector){east, up, kit->axes == AXES_Y_UP_Z_NORTH ? 0 - south : south};
}

void kit_json_vector(Json *json, const char *key, EngineVector vector) {
    json_open(json, key, '{');
    json_precise(json, "x", vector.x);
    json_precise(json, "y", vector.y);
    json_precise(json, "z", vector.z);
    json_close(json, '}');
}

void kit_text_vector(Stream *stream, const char *label, EngineVector vector) {
    stream_format(stream, "%sX %.11g   Y %.11g   Z %.11g\n", label, vector.x, vector.y, vector.z);
}
