/* The layers that follow from the coarse geology. */
#include "derive/request.h"

#define OLDEST_FLOOR_MY 280.0f /* on Earth, under the Ionian Sea */
#define MOST_STRAIN 2.0f       /* a cubic may overshoot */
enum { VOTERS_A_SIDE = 2 * KEPT_FIELD_REACH, VOTERS = VOTERS_A_SIDE * VOTERS_A_SIDE };

static void spread_strain(const Request *request, KeptId id, float least) {
    float *values = request->values;
    spread_kept_field(request, id, 0);
    for (int32_t i = 0, cells = job_ok(request->job) ? window_cells(request->window) : 0; i < cells; i++) {
        values[i] = clamp_f(values[i], least, MOST_STRAIN);
    }
}

void derive_uplift(const Request *request) { spread_strain(request, KEPT_UPLAND, 0); }
void derive_convergence(const Request *request) { spread_strain(request, KEPT_CONVERGENCE, -MOST_STRAIN); }

/* The triweight kernel, whose deviation is one coarse cell. */
static void weigh_voters(double at, float weights[VOTERS_A_SIDE]) {
    for (int32_t i = 0; i < VOTERS_A_SIDE; i++) {
        float near = 1 - square_f((float)(at - floor_d(at) - (i + 1 - KEPT_FIELD_REACH)) / KEPT_FIELD_REACH);
        weights[i] = near * near * near;
    }
}

static uint8_t elected_plate(const uint8_t voters[VOTERS], double col, double row) {
    float across[VOTERS_A_SIDE], down[VOTERS_A_SIDE], votes[UINT8_MAX + 1];
    weigh_voters(col, across);
    weigh_voters(row, down);
    for (int32_t i = 0; i < VOTERS; i++) {
        votes[voters[i]] = 0;
    }
    uint8_t best = voters[0];
    for (int32_t i = 0; i < VOTERS; i++) {
        votes[voters[i]] += across[i % VOTERS_A_SIDE] * down[i / VOTERS_A_SIDE];
        best = votes[voters[i]] > votes[best] ? voters[i] : best;
    }
    return best;
}

static void plate_row(const void *arguments, int32_t down) {
    const Request *request = arguments;
    KeptField plates;
    kept_field(request->world, KEPT_PLATES, &plates);
    const uint8_t *coarse = plates.kept.records;
    double row = field_row_at(&plates, request->map_row[down]);
    uint8_t voters[VOTERS] = {0};
    bool is_unanimous = true;
    for (int32_t across = 0, width = window_width(request->window), last = INT32_MIN; across < width; across++) {
        double col = field_col_at(&plates, request->map_col[across]);
        for (int32_t i = 0, west = floor_d(col) + 1 - KEPT_FIELD_REACH; floor_d(col) != last && i < VOTERS; i++) {
            int32_t line = record_row(&plates, floor_d(row) + 1 - KEPT_FIELD_REACH + i / VOTERS_A_SIDE);
            voters[i] = coarse[line * plates.kept.width + record_col(&plates, west + i % VOTERS_A_SIDE)];
            is_unanimous = i == 0 || (is_unanimous && voters[i] == voters[0]);
        }
        last = floor_d(col);
        ((uint8_t *)request->values)[down * width + across] =
            is_unanimous ? voters[0] : elected_plate(voters, col, row);
    }
}

/* The coarse cells round a sample vote for its plate, so that their steps do not show. */
void derive_plate(const Request *request) { request_rows(request, VOTERS_A_SIDE, plate_row, request); }

enum { AGES_A_SIDE = 4 };

static void weigh_by_b_spline(double at, float weights[AGES_A_SIDE]) {
    float past = (float)(at - floor_d(at)), left = 1 - past;
    weights[0] = left * left * left / 6;
    weights[1] = 2.0f / 3 - past * past * (1 - past / 2);
    weights[2] = 2.0f / 3 - left * left * (1 - left / 2);
    weights[3] = past * past * past / 6;
}

static void crust_age_row(const void *arguments, int32_t down) {
    const Request *request = arguments;
    KeptField field;
    kept_field(request->world, KEPT_CRUST, &field);
    double row = field_row_at(&field, request->map_row[down]);
    const Crust *lines[AGES_A_SIDE];
    float along[AGES_A_SIDE], between[AGES_A_SIDE];
    weigh_by_b_spline(row, between);
    for (int32_t i = 0; i < AGES_A_SIDE; i++) {
        lines[i] = (const Crust *)field.kept.records + record_row(&field, floor_d(row) - 1 + i) * field.kept.width;
    }
    for (int32_t across = 0, width = window_width(request->window); across < width; across++) {
        double col = field_col_at(&field, request->map_col[across]);
        float weight[2] = {0, 0}, sum_my[2] = {0, 0};
        weigh_by_b_spline(col, along);
        for (int32_t east = 0; east < AGES_A_SIDE; east++) {
            int32_t record = record_col(&field, floor_d(col) - 1 + east);
            for (int32_t south = 0; south < AGES_A_SIDE; south++) {
                float age_my = lines[south][record].age_my;
                weight[age_my > OLDEST_FLOOR_MY] += along[east] * between[south];
                sum_my[age_my > OLDEST_FLOOR_MY] += along[east] * between[south] * age_my;
            }
        }
        bool is_old = weight[1] > weight[0];
        ((float *)request->values)[down * width + across] = sum_my[is_old] / weight[is_old];
    }
}

/* No crust is half craton and half floor, so the coarse cells vote for one, and only those of that kind are averaged.
 */
void derive_crust_age(const Request *request) { request_rows(request, 2 * AGES_A_SIDE, crust_age_row, request); }
