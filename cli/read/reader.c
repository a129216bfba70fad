#include "read/reader.h"

#include <ctype.h>
#include <stdarg.h>

bool read_fail(Reader *reader, const char *format, ...) {
    if (reader->error->status == CUESTA_OK) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(reader->error->message, sizeof reader->error->message, format, arguments);
        va_end(arguments);
        reader->error->status = CUESTA_BAD_DATA;
    }
    return false;
}

void read_note(Reader *reader, const char *format, ...) {
    HeightFile *file = reader->file;
    if (file->note_count < MAX_NOTES) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(file->notes[file->note_count++], NOTE_BYTES, format, arguments);
        va_end(arguments);
    }
}

bool read_set_size(Reader *reader, double width, double height) {
    if (!(width >= 1 && height >= 1) || width != floor(width) || height != floor(height)) {
        return read_fail(reader, "its header gives a size of %.15g x %.15g, which no map can have. " COPY_AGAIN, width,
                         height);
    }
    if (width > CUESTA_MAX_SIDE || height > CUESTA_MAX_SIDE || width * height > CUESTA_MAX_CELLS) {
        return read_fail(reader,
                         "its header claims %.15g x %.15g samples, which is too large: the limit is %d a side and %d "
                         "in all. Crop or shrink the map, or export it again if that size is wrong.",
                         width, height, CUESTA_MAX_SIDE, CUESTA_MAX_CELLS);
    }
    if (reader->options.max_cells > 0 && width * height > (double)reader->options.max_cells) {
        return read_fail(reader,
                         "its header claims %.0f x %.0f samples, which is too large for this machine's memory. Crop "
                         "or shrink the map to about %.0f samples a side.",
                         width, height, floor(sqrt((double)reader->options.max_cells)));
    }
    reader->file->width = (int32_t)width;
    reader->file->height = (int32_t)height;
    return true;
}

bool read_allocate(Reader *reader) {
    HeightFile *file = reader->file;
    file->values = calloc(file_cells(file), sizeof(float));
    if (!file->values) {
        read_fail(reader, "there is not enough memory for its %d x %d samples. Crop or shrink the map.", file->width,
                  file->height);
        reader->error->status = CUESTA_OUT_OF_MEMORY;
    }
    return file->values != NULL;
}

bool read_fail_short(Reader *reader, double needed_bytes) {
    return read_fail(reader,
                     "the file is truncated, or its header is wrong: %d x %d samples need at least %.0f bytes, and it "
                     "has %.0f. " COPY_AGAIN,
                     reader->file->width, reader->file->height, needed_bytes, (double)reader->count);
}

bool height_file_check_size(double width, double height, const ReadOptions *options, cuesta_error *error) {
    HeightFile file;
    *error = (cuesta_error){0};
    return read_set_size(&(Reader){.options = *options, .file = &file, .error = error}, width, height);
}

bool name_ends(const char *name, const char *lower_case_ending) {
    size_t length = strlen(name), ending = strlen(lower_case_ending);
    bool same = length >= ending;
    for (size_t i = 0; same && i < ending; i++) {
        same = tolower((unsigned char)name[length - ending + i]) == lower_case_ending[i];
    }
    return same;
}
