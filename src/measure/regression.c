/* The least-squares line. */
#include "measure/measure.h"

double fitted_slope(const double *x, const double *y, int32_t count) {
    double mean_x = 0, spread = 0, together = 0;
    for (int32_t i = 0; i < count; i++) {
        mean_x += x[i] / count;
    }
    for (int32_t i = 0; i < count; i++) {
        spread += (x[i] - mean_x) * (x[i] - mean_x);
        together += (x[i] - mean_x) * y[i];
    }
    return spread > 0 ? together / spread : 0;
}
