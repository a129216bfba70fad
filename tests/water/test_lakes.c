/* A round basin on a slope, under more and less rain. */
#include "support/testing.h"

#include "base/field.h"
#include "water/water.h"

enum { SIDE = 81, CELLS = SIDE * SIDE, MIDDLE = 40 * SIDE + 40 };

typedef struct Basin {
    float ground_m[CELLS], runoff_mm[CELLS], evaporation_mm[CELLS], level_m[CELLS], area_m2[CELLS],
        discharge_m3_s[CELLS];
    uint8_t sea[CELLS], ice[CELLS], water[CELLS];
    int32_t counts[WATER_KINDS], highest_order;
    bool overflows;
    WaterOutputs outputs;
} Basin;

/* Ice covers the columns from `ice_west` up to `ice_east`. */
static const Basin *settle_iced_basin(float runoff_mm, float least_lake_depth_m, int32_t ice_west, int32_t ice_east) {
    static Basin basin;
    memset(&basin, 0, sizeof basin);
    Grid grid = grid_flat(SIDE, SIDE, 100);
    for (int32_t i = 0; i < CELLS; i++) {
        int32_t east = i % SIDE - 40, south = i / SIDE - 40;
        basin.ground_m[i] =
            300 + 2.0f * (float)east - 200 * exp_f(-(float)(east * east + south * south) / 300) + random_unit(1, i);
        basin.ice[i] = i % SIDE >= ice_west && i % SIDE < ice_east;
        basin.runoff_mm[i] = runoff_mm;
        basin.evaporation_mm[i] = 1500;
    }
    Job job;
    job_begin(&job, NULL);
    Flow flow = flow_new(&job, &grid);
    WaterInputs inputs = {.elevation_m = basin.ground_m,
                          .sea = basin.sea,
                          .ice = basin.ice,
                          .runoff_mm = basin.runoff_mm,
                          .evaporation_mm = basin.evaporation_mm,
                          .least_lake_depth_m = least_lake_depth_m,
                          .least_lake_m2 = 1e5f,
                          .least_river_m2 = 1e5f,
                          .inflow_cell = -1};
    basin.outputs = (WaterOutputs){.water = basin.water,
                                   .level_m = basin.level_m,
                                   .area_m2 = basin.area_m2,
                                   .discharge_m3_s = basin.discharge_m3_s};
    water_settle(&job, &flow, &inputs, &basin.outputs);
    int32_t end = MIDDLE;
    while (flow_moves(&flow, end)) {
        end = flow_receiver(&flow, end);
    }
    basin.overflows = end % SIDE == 0;
    for (int32_t i = 0; i < CELLS; i++) {
        basin.counts[basin.water[i]]++;
        assert_true(!basin.ice[i] || basin.water[i] == WATER_LAND);
        assert_true(basin.water[i] != WATER_RIVER || basin.water[flow_receiver(&flow, i)] != WATER_LAND);
    }
    RiverNetwork rivers = trace_rivers(&job, &flow, basin.water, basin.discharge_m3_s);
    for (int32_t i = 0; i < rivers.count; i++) {
        const RiverNode *node = &rivers.nodes[i];
        assert_true(node->up >= 0 ? node->order >= rivers.nodes[node->up].order : node->order == 1);
        basin.highest_order = max_i(basin.highest_order, node->order);
    }
    assert_int_equal(job_end(&job, NULL), CUESTA_OK);
    assert_near(basin.outputs.runoff_m3_s, CELLS * 1e4 * runoff_mm / 1000 / SECONDS_PER_YEAR,
                1e-4 * basin.outputs.runoff_m3_s);
    assert_near(basin.outputs.outflow_m3_s + basin.outputs.evaporated_m3_s, basin.outputs.runoff_m3_s,
                1e-4 * basin.outputs.runoff_m3_s);
    return &basin;
}

static const Basin *settle_basin(float runoff_mm, float least_lake_depth_m) {
    return settle_iced_basin(runoff_mm, least_lake_depth_m, 0, 0);
}

static void a_wet_basin_fills_and_overflows(void **state) {
    (void)state;
    const Basin *basin = settle_basin(1500, 5);
    assert_true(basin->overflows && basin->water[MIDDLE] == WATER_LAKE && basin->highest_order >= 2);
    for (int32_t i = 0; i < CELLS; i++) {
        assert_true(basin->water[i] != WATER_LAKE || basin->level_m[i] == basin->level_m[MIDDLE]);
    }
}

static void a_dry_basin_keeps_the_lake_that_its_inflow_can_feed(void **state) {
    (void)state;
    const Basin *basin = settle_basin(60, 5);
    assert_true(!basin->overflows && basin->counts[WATER_PLAYA] > 0);
    double loss_m3_s = basin->counts[WATER_LAKE] * 1e4 * 1.5 / SECONDS_PER_YEAR;
    assert_near(loss_m3_s, basin->outputs.evaporated_m3_s, 0.05 * loss_m3_s);
}

static void a_parched_basin_is_a_playa(void **state) {
    (void)state;
    const Basin *basin = settle_basin(1, 5);
    assert_true(!basin->overflows && basin->counts[WATER_LAKE] == 0 && basin->water[MIDDLE] == WATER_PLAYA);
}

static void water_crosses_a_hollow_too_shallow_for_a_lake(void **state) {
    (void)state;
    const Basin *basin = settle_basin(60, 500);
    assert_true(basin->overflows && basin->counts[WATER_LAKE] == 0);
}

static void water_passes_under_ice_and_comes_out_at_its_margin(void **state) {
    (void)state;
    const Basin *basin = settle_iced_basin(1500, 5, 10, 65);
    int32_t ponds = 0, greatest = 9;
    for (int32_t start = 0; start < CELLS; start += SIDE) {
        ponds += basin->water[start + 65] == WATER_LAKE;
        greatest = basin->discharge_m3_s[start + 9] > basin->discharge_m3_s[greatest] ? start + 9 : greatest;
    }
    assert_true(basin->overflows && ponds > 0 && basin->water[greatest] == WATER_RIVER);
    assert_between(basin->discharge_m3_s[greatest] / basin->outputs.runoff_m3_s, 0.3, 1);
}

static void a_dry_basin_half_under_ice_stays_closed(void **state) {
    (void)state;
    const Basin *basin = settle_iced_basin(60, 5, 40, SIDE);
    assert_true(!basin->overflows && basin->counts[WATER_LAKE] > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(water_passes_under_ice_and_comes_out_at_its_margin),
                                       cmocka_unit_test(a_dry_basin_half_under_ice_stays_closed),
                                       cmocka_unit_test(a_wet_basin_fills_and_overflows),
                                       cmocka_unit_test(a_dry_basin_keeps_the_lake_that_its_inflow_can_feed),
                                       cmocka_unit_test(a_parched_basin_is_a_playa),
                                       cmocka_unit_test(water_crosses_a_hollow_too_shallow_for_a_lake)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
