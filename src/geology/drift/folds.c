#include "geology/drift/surface.h"

#define FOLD_SPACING_M (75 * KM)
#define FOLD_LENGTH_M (380 * KM)

typedef struct Folding {
    const Under *under;
    const float *across_m;
    float spacing_m, length_m, height;
    float *folds;
} Folding;

INLINE void fold_octave(const Folding *shared, int32_t seed) {
    const Folding folding = *shared;
    EACH_LANE (i) {
        folding.folds[i] += folding.height * noise_3d((uint32_t)seed, folding.under->x_m[i] / folding.length_m,
                                                      folding.under->y_m[i] / folding.length_m,
                                                      clamp_f(folding.across_m[i] / folding.spacing_m, -1e6f, 1e6f));
    }
}
VECTORISE(fold_octave)

void run_fold(const Run *run, const Under *under, const Lanes across_m, float size, Lanes folds) {
    float finest_m = 2 * run->zone.cell_m;
    Folding folding = {under, across_m, max_f(size * FOLD_SPACING_M, finest_m), size * FOLD_LENGTH_M, 0.9f, folds};
    memset(folds, 0, sizeof(Lanes));
    for (int32_t octave = 0; octave < 2 && folding.spacing_m >= finest_m; octave++) {
        VECTORISED(run->job, fold_octave)(&folding, octave);
        folding = (Folding){under, across_m, folding.spacing_m / 2.7f, folding.length_m / 2.3f, 0.5f, folds};
    }
}
