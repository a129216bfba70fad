/* OpenEXR's C++, for C. Each function that fails returns false or NULL, and exr_complaint() says why. */
#ifndef CUESTA_CLI_RASTERS_EXR_FILE_H
#define CUESTA_CLI_RASTERS_EXR_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ExrFile ExrFile;

ExrFile *exr_open(const uint8_t *bytes, size_t count, int32_t most_side, int32_t *width, int32_t *height);
void exr_close(ExrFile *file);

/* The channels of all parts that have a sample in each of the first part's pixels; NULL past the last. */
const char *exr_channel_name(const ExrFile *file, int32_t index);
bool exr_read_channel(ExrFile *file, int32_t index, float *samples);

const char *exr_complaint(void);

#ifdef __cplusplus
}
#endif
#endif
