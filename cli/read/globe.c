/* Many whole-world grids have their samples on the gridlines: on both poles, and twice on the seam. Ours are centres.
 */
#include "read/reader.h"

/* Linear, over the corners that have data. */
static float between(const HeightFile *file, double col, double row) {
    int32_t west = (int32_t)col, north = (int32_t)row;
    double sum = 0, weights = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        int32_t east = corner % 2, south = corner / 2;
        double weight = (east ? col - west : 1 - (col - west)) * (south ? row - north : 1 - (row - north));
        float value =
            weight > 0 ? file->values[(size_t)(north + south) * (size_t)file->width + (size_t)(west + east)] : NAN;
        sum += isnan(value) ? 0 : weight * value;
        weights += isnan(value) ? 0 : weight;
    }
    return weights > 0 ? (float)(sum / weights) : NAN;
}

/* Where the centre of cell `index` of `count` lies among the file's `samples`. */
static double position(int32_t index, int32_t count, int32_t samples, bool on_gridlines) {
    double at = (index + 0.5) * (samples - on_gridlines) / count - (on_gridlines ? 0 : 0.5);
    return fmin(fmax(at, 0), samples - 1);
}

bool height_file_fit_globe(HeightFile *file) {
    int32_t excess = file->width - 2 * file->height;
    bool is_whole = file->circumference_m > 0;
    bool repeats_seam = is_whole ? file->repeats_seam : excess == 1 || excess == -1;
    bool has_pole_rows = is_whole ? file->has_pole_rows : excess == -1 || excess == -2;
    int32_t height = (file->width - repeats_seam + 1) / 2, width = 2 * height;
    if ((!repeats_seam && !has_pole_rows && (excess == 0 || !is_whole)) || height < 1 || file->height < 2) {
        return true;
    }
    float *values = calloc((size_t)width * (size_t)height, sizeof *values);
    if (!values) {
        return false;
    }
    for (int32_t row = 0; row < height; row++) {
        for (int32_t col = 0; col < width; col++) {
            values[(size_t)row * (size_t)width + (size_t)col] =
                between(file, position(col, width, file->width, repeats_seam),
                        position(row, height, file->height, has_pole_rows));
        }
    }
    read_note(&(Reader){.file = file}, "Resampled the globe's %d x %d samples to the centres of %d x %d cells.",
              file->width, file->height, width, height);
    FilePlace *place = &file->place;
    place->west += repeats_seam ? place->step_x / 2 : 0;
    place->north -= has_pole_rows ? place->step_y / 2 : 0;
    place->step_x *= (double)(file->width - repeats_seam) / width;
    place->step_y *= (double)(file->height - has_pole_rows) / height;
    free(file->values);
    file->values = values;
    file->width = width;
    file->height = height;
    file->step = 0; /* the means lie between the levels */
    file->repeats_seam = file->has_pole_rows = false;
    return true;
}
