#include "support/testing.h"

#include "base/noise.h"
#include "base/rotation.h"

enum { TRIALS = 200 };

static void assert_same_place(Vec3 one, Vec3 other) { assert_between(vec_length(vec_sub(one, other)), 0, 2e-5); }

static void a_quarter_turn_about_z_takes_x_to_y(void **state) {
    (void)state;
    assert_same_place(rotated(rotation_about(vec_scale(ZENITH, PI_F / 2)), (Vec3){1, 0, 0}), (Vec3){0, 1, 0});
}

static void rotations_compose_in_order_and_can_be_undone(void **state) {
    (void)state;
    for (int32_t i = 0; i < TRIALS; i++) {
        Vec3 at = random_direction(1, i), near = vec_unit(vec_add(at, vec_scale(random_direction(2, i), 0.9f)));
        Rotation first = rotation_between(at, near), second = rotation_about(vec_scale(random_direction(3, i), 2));
        assert_same_place(rotated(first, at), near);
        assert_same_place(rotated(rotation_then(first, second), at), rotated(second, near));
        assert_same_place(rotated(rotation_inverse(second), rotated(second, at)), at);
    }
}

/* A cap of a unit sphere has the area 2 pi (1 - z). */
static void the_flat_map_keeps_areas_and_can_be_undone(void **state) {
    (void)state;
    for (int32_t i = 0; i < TRIALS; i++) {
        Vec3 at = vec_unit(vec_add(random_direction(4, i), vec_scale(ZENITH, 1.01f))), place = sphere_to_plane(at, 3);
        assert_near(vec_dot(place, place), 9 * 2 * (1 - at.z), 1e-4);
        assert_same_place(plane_to_sphere(place, 3), at);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_quarter_turn_about_z_takes_x_to_y),
                                       cmocka_unit_test(rotations_compose_in_order_and_can_be_undone),
                                       cmocka_unit_test(the_flat_map_keeps_areas_and_can_be_undone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
