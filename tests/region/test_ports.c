/* Close up, ports open to the ocean, and rivers end at its shore. PORTS=N tries more of them, and prints. */
#include "regions.h"

#include "base/field.h"
#include "base/patches.h"

#include <stdlib.h>

enum { SIDE = 257 };
#define CELL_M 40.0

/* Whether the sea within `near_m` of the middle goes on, side by side, to the region's edge. */
static bool opens_to_edge(Job *job, const cuesta_world *region, double near_m) {
    uint8_t *water = SCRATCH(job, uint8_t, grid_cells(&region->grid));
    int32_t *queue = SCRATCH(job, int32_t, grid_cells(&region->grid));
    memcpy(water, region->layers[LAYER_WATER], (size_t)grid_cells(&region->grid));
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t east = i % SIDE - SIDE / 2, south = i / SIDE - SIDE / 2;
        bool is_near = hypot_f((float)east, (float)south) * region->about.ground_cell_m < near_m;
        for (int32_t left = is_near && water[i] == WATER_SEA ? flood_sides(&region->grid, water, queue, i, 255) : 0;
             left--;) {
            if (max_i(abs(queue[left] % SIDE - SIDE / 2), abs(queue[left] / SIDE - SIDE / 2)) == SIDE / 2) {
                return true;
            }
        }
    }
    return false;
}

static double farthest_river_at_sea_m(Job *job, const cuesta_world *region) {
    uint8_t *is_ashore = SCRATCH(job, uint8_t, grid_cells(&region->grid));
    float *offshore_m = FIELD(job, &region->grid), farthest_m = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        is_ashore[i] = ((const uint8_t *)region->layers[LAYER_WATER])[i] != WATER_SEA || i < SIDE ||
                       i >= SIDE * (SIDE - 1) || (i + 1) % SIDE < 2;
    }
    field_distance(job, &region->grid, is_ashore, offshore_m);
    for (int32_t river = 0, count; river < feature_count(region, FEATURE_RIVERS); river++) {
        const cuesta_point *points = feature_points(region, FEATURE_RIVERS, river, &count);
        for (int32_t i = 0; i < count; i++) {
            farthest_m = max_f(farthest_m, offshore_m[world_cell(region, points[i].x_m, points[i].y_m)]);
        }
    }
    return farthest_m * region->about.ground_cell_m / region->grid.cell_m;
}

static int32_t faults_of_port(const cuesta_world *world, int32_t index) {
    int32_t faults = 0;
    for (int32_t coarser = 1; coarser * CELL_M * SIDE < 25 * world->grid.cell_m && coarser <= 64; coarser *= 8) {
        Job job;
        job_begin(&job, NULL);
        cuesta_world *region =
            region_around(world, point_of(world, FEATURE_SETTLEMENTS, index, 0), SIDE, coarser * CELL_M);
        bool is_open = opens_to_edge(&job, region, max_d(400, 3 * coarser * CELL_M));
        double at_sea_m = farthest_river_at_sea_m(&job, region);
        if (!is_open || at_sea_m > 2.5 * coarser * CELL_M) {
            print_error("%s of %s %s at %g m: %s, with a river %.0f m out\n",
                        column_text(world, SETTLEMENTS_NAME, index), world->preset, world->seed, coarser * CELL_M,
                        is_open ? "open" : "closed", at_sea_m);
            faults++;
        }
        cuesta_world_free(region);
        assert_int_equal(job_end(&job, NULL), CUESTA_OK);
    }
    return faults;
}

static void ports_open_to_the_ocean_and_no_river_runs_out_to_sea(void **state) {
    (void)state;
    const char *asked = getenv("PORTS");
    int32_t each = asked ? (int32_t)strtol(asked, NULL, 10) / 4 : 4, faults = 0, tried = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        cuesta_world *world = make_world(seed & 1 ? "continent" : "planet", seed + 10 * (uint64_t)each, 512, 0, "");
        for (int32_t i = 0, ports = 0; i < feature_count(world, FEATURE_SETTLEMENTS) && ports < each; i++) {
            if (column_number(world, SETTLEMENTS_IS_PORT, i) != 0) {
                faults += faults_of_port(world, i);
                ports++;
                tried++;
            }
        }
        cuesta_world_free(world);
    }
    print_message("%d faults at %d ports\n", faults, tried);
    assert_true(tried >= 3 * each);
    assert_int_equal(faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(ports_open_to_the_ocean_and_no_river_runs_out_to_sea)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
