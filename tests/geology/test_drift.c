/* That planets and continents show what moving plates leave behind. */
#include "support/testing.h"

#include "base/field.h"
#include "base/patches.h"
#include "stages/build.h"

enum { FIRST_SEED = 31, SEEDS = 5, WIDTH = 384 };

typedef struct Planets {
    Job job;
    cuesta_world *of[SEEDS];
} Planets;

static int make_planets(void **state) {
    static Planets planets;
    job_begin(&planets.job, NULL);
    for (int32_t i = 0; i < SEEDS; i++) {
        planets.of[i] = make_world("planet", FIRST_SEED + (uint64_t)i, WIDTH, 0, "");
    }
    *state = &planets;
    return 0;
}

static int free_planets(void **state) {
    Planets *planets = *state;
    for (int32_t i = 0; i < SEEDS; i++) {
        cuesta_world_free(planets->of[i]);
    }
    return (int)job_end(&planets->job, NULL);
}

static Geology geology_of(const cuesta_world *world) {
    Geology geology;
    assert_true(world_geology(world, &geology));
    return geology;
}

static double row_area(const Grid *grid, int32_t cell) { return grid_east_m(grid, cell / grid->width) * grid->row_m; }

/* How many of the landmasses lay on each cell at a step of the drift. */
static uint8_t *landmasses_at(Job *job, const cuesta_world *world, const Grid *grid, int32_t step) {
    const Wandering *wandering = world->kept[KEPT_WANDERING].records;
    const uint8_t *blocks = world->kept[KEPT_BLOCKS].records;
    uint8_t *count = SCRATCH_ZEROED(job, uint8_t, grid_cells(grid));
    for (int32_t block = 0; block < (int32_t)world->settings[SET_LANDMASSES]; block++) {
        Rotation to_today = rotation_inverse(wandering[block * (DRIFT_STEPS + 1) + step].from_today);
        for (int32_t i = 0; i < grid_cells(grid); i++) {
            int32_t own_row = i / grid->width;
            float col, row;
            grid_locate(grid, rotated(to_today, grid_place(grid, (float)(i % grid->width), (float)own_row)), &col,
                        &row);
            count[i] = (uint8_t)(count[i] + (blocks[grid_index(grid, round_i(col), round_i(row))] == block + 1));
        }
    }
    return count;
}

static double largest_share(Job *job, const Grid *grid, const uint8_t *mask) {
    Patches patches = find_patches(job, grid, mask);
    double largest_m2 = 0, all_m2 = 0;
    for (int32_t i = 1; i <= patches.count; i++) {
        largest_m2 = max_d(largest_m2, patches.patch[i].area_m2);
        all_m2 += patches.patch[i].area_m2;
    }
    return largest_m2 / all_m2;
}

static void the_continents_fit_together_when_they_are_turned_back(void **state) {
    Planets *planets = *state;
    double joined_today = 0;
    for (int32_t seed = 0; seed < SEEDS; seed++) {
        Grid grid = geology_of(planets->of[seed]).grid;
        const uint8_t *then = landmasses_at(&planets->job, planets->of[seed], &grid, 0);
        double covered_m2 = 0, twice_m2 = 0;
        for (int32_t i = 0; i < grid_cells(&grid); i++) {
            covered_m2 += then[i] > 0 ? row_area(&grid, i) : 0;
            twice_m2 += then[i] > 1 ? row_area(&grid, i) : 0;
        }
        assert_between(largest_share(&planets->job, &grid, then), 0.9, 1);
        assert_between(twice_m2 / covered_m2, 0, 0.1);
        joined_today +=
            largest_share(&planets->job, &grid, landmasses_at(&planets->job, planets->of[seed], &grid, DRIFT_STEPS));
    }
    assert_between(joined_today / SEEDS, 0.2, 0.75);
}

static void the_floor_is_young_and_sinks_as_it_ages(void **state) {
    Planets *planets = *state;
    for (int32_t seed = 0; seed < SEEDS; seed++) {
        Geology geology = geology_of(planets->of[seed]);
        const uint8_t *blocks = planets->of[seed]->kept[KEPT_BLOCKS].records;
        double depth_m[2] = {0, 0}, cells[2] = {0, 0}, oldest_my = 0;
        for (int32_t i = 0; i < grid_cells(&geology.grid); i++) {
            float age_my = geology.crust[i].age_my;
            oldest_my = max_d(oldest_my, age_my);
            if (!blocks[i]) {
                assert_between(age_my, 0, 220);
                bool counts = (age_my < 10 || age_my > 60) && geology.crust[i].sediment_m < 100;
                depth_m[age_my > 60] -= counts ? geology.raised_m[i] : 0;
                cells[age_my > 60] += counts;
            }
        }
        assert_between(depth_m[0] / cells[0], 2400, 3600);
        assert_between(depth_m[1] / cells[1], 4600, 6000);
        assert_between(oldest_my, 1500, 4000);
    }
}

/* Earth has 6% of its land over 2000 m, and a quarter under 200 m. */
static void high_ground_is_rare_and_plains_are_vast(void **state) {
    Planets *planets = *state;
    double land_m2 = 0, high_m2 = 0, low_m2 = 0;
    for (int32_t seed = 0; seed < SEEDS; seed++) {
        const Grid *grid = &planets->of[seed]->grid;
        const float *ground_m = planets->of[seed]->layers[LAYER_ELEVATION];
        for (int32_t i = 0; i < grid_cells(grid); i++) {
            land_m2 += ground_m[i] > 0 ? row_area(grid, i) : 0;
            high_m2 += ground_m[i] > 2000 ? row_area(grid, i) : 0;
            low_m2 += ground_m[i] > 0 && ground_m[i] < 200 ? row_area(grid, i) : 0;
        }
    }
    assert_between(high_m2 / land_m2, 0.03, 0.1);
    assert_between(low_m2 / land_m2, 0.15, 0.4);
}

static void great_rivers_cross_the_continents(void **state) {
    Planets *planets = *state;
    int32_t with_one = 0;
    for (int32_t seed = 0; seed < SEEDS; seed++) {
        double longest_m = 0;
        for (int32_t i = 0; i < cuesta_feature_count(planets->of[seed], "rivers"); i++) {
            longest_m = max_d(longest_m, cuesta_feature_number(planets->of[seed], "rivers", i, "length_m"));
        }
        with_one += longest_m > 4e6;
    }
    assert_between(with_one, 3, SEEDS);
}

static void a_planet_is_the_same_at_another_size(void **state) {
    const cuesta_world *coarse = ((Planets *)*state)->of[0];
    cuesta_world *fine = make_world("planet", FIRST_SEED, 3 * WIDTH, 0, "");
    const float *coarse_m = coarse->layers[LAYER_ELEVATION], *fine_m = fine->layers[LAYER_ELEVATION];
    double both = 0, either = 0;
    for (int32_t i = 0; i < grid_cells(&coarse->grid); i++) {
        bool is_land = fine_m[(3 * (i / WIDTH) + 1) * 3 * WIDTH + 3 * (i % WIDTH) + 1] > 0;
        both += is_land && coarse_m[i] > 0 ? row_area(&coarse->grid, i) : 0;
        either += is_land || coarse_m[i] > 0 ? row_area(&coarse->grid, i) : 0;
    }
    assert_between(both / either, 0.95, 1);
    cuesta_world_free(fine);
}

typedef struct Undergoing {
    double trench_m, peak_m, parting;
} Undergoing;

static Undergoing undergoing(Job *job, const char *settings) {
    Undergoing mean = {0, 0, 0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        cuesta_world *world = make_world("continent", seed, 129, 0, settings);
        Geology geology = geology_of(world);
        float lowest_m, peak_m;
        field_range(job, &world->grid, world->layers[LAYER_ELEVATION], &lowest_m, &peak_m);
        mean.trench_m -= (lowest_m + figure_of(world, "median_sea_depth_m")) / SEEDS;
        mean.peak_m += peak_m / SEEDS;
        for (int32_t i = 0; i < grid_cells(&geology.grid); i++) {
            mean.parting += geology.raised_m[i] > 0 && geology.convergence[i] < -0.3f;
        }
        cuesta_world_free(world);
    }
    return mean;
}

static void a_continent_undergoes_what_is_asked(void **state) {
    Job *job = &((Planets *)*state)->job;
    Undergoing margin = undergoing(job, "tectonics=1"), collision = undergoing(job, "tectonics=2"),
               rift = undergoing(job, "tectonics=3");
    assert_between(margin.trench_m / rift.trench_m, 1.3, 5);
    assert_between(collision.peak_m / rift.peak_m, 1.2, 5);
    assert_between(rift.parting, 100 + 10 * (margin.parting + collision.parting), 1e9);
}

/* A square shelf would cover the places two thirds of the way to each corner. */
static void no_shelf_fills_the_frame(void **state) {
    (void)state;
    for (int32_t preset = 0; preset < 2; preset++) {
        int32_t deep_corners = 0;
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            cuesta_world *world = make_world(preset ? "continent" : "archipelago", seed, 129, 0, "");
            const float *ground_m = world->layers[LAYER_ELEVATION];
            for (int32_t corner = 0; corner < 4; corner++) {
                deep_corners += ground_m[(corner & 1 ? 22 : 106) * 129 + (corner & 2 ? 22 : 106)] <
                                -0.3 * world->settings[SET_SEA_DEPTH];
            }
            cuesta_world_free(world);
        }
        assert_between(deep_corners, 2 * SEEDS, 4 * SEEDS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_continents_fit_together_when_they_are_turned_back),
        cmocka_unit_test(the_floor_is_young_and_sinks_as_it_ages),
        cmocka_unit_test(high_ground_is_rare_and_plains_are_vast),
        cmocka_unit_test(great_rivers_cross_the_continents),
        cmocka_unit_test(a_planet_is_the_same_at_another_size),
        cmocka_unit_test(a_continent_undergoes_what_is_asked),
        cmocka_unit_test(no_shelf_fills_the_frame),
    };
    return cmocka_run_group_tests(tests, make_planets, free_planets);
}
