/* Mirrors and quarter turns. */
#include "read/reader.h"

Turn exif_turn(int32_t orientation) {
    int32_t corner = orientation >= 1 && orientation <= 8 ? (orientation - 1) % 4 : 0;
    return (Turn){orientation >= 5 && orientation <= 8, corner == 1 || corner == 2, corner >= 2};
}

static bool swap_axes(Reader *reader) {
    HeightFile *file = reader->file;
    float *stored = file->values;
    size_t width = (size_t)file->width, height = (size_t)file->height;
    bool has_room = read_allocate(reader);
    for (size_t row = 0; has_room && row < height; row++) {
        for (size_t col = 0; col < width; col++) {
            file->values[col * height + row] = stored[row * width + col];
        }
    }
    free(stored);
    file->width = (int32_t)height;
    file->height = (int32_t)width;
    return has_room;
}

bool read_turn(Reader *reader, Turn turn) {
    if (turn.swaps_axes && !swap_axes(reader)) {
        return false;
    }
    float *values = reader->file->values;
    size_t width = (size_t)reader->file->width, height = (size_t)reader->file->height;
    for (size_t row = 0; (turn.mirrors_cols || turn.mirrors_rows) && row < height; row++) {
        for (size_t col = 0; col < width; col++) {
            size_t here = row * width + col;
            size_t there =
                (turn.mirrors_rows ? height - 1 - row : row) * width + (turn.mirrors_cols ? width - 1 - col : col);
            if (here < there) {
                float kept = values[here];
                values[here] = values[there];
                values[there] = kept;
            }
        }
    }
    return true;
}
