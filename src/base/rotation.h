/* Rotations of a sphere as unit quaternions, and the flat map of a sphere about its +z axis. */
#ifndef CUESTA_BASE_ROTATION_H
#define CUESTA_BASE_ROTATION_H

#include "base/grid.h"

typedef struct Rotation {
    Vec3 axis;    /* as long as the sine of half the angle */
    float cosine; /* of half the angle */
} Rotation;

#define NO_ROTATION ((Rotation){{0, 0, 0}, 1})
#define ZENITH ((Vec3){0, 0, 1})

INLINE Rotation rotation_unit(Rotation turn) {
    float per_length = 1 / max_f(sqrtf(vec_dot(turn.axis, turn.axis) + square_f(turn.cosine)), 1e-20f);
    return (Rotation){vec_scale(turn.axis, per_length), turn.cosine * per_length};
}

/* About a vector whose length is the angle. */
INLINE Rotation rotation_about(Vec3 radians) {
    float half = 0.5f * vec_length(radians);
    return (Rotation){vec_scale(vec_unit(radians), sin_f(half)), cos_f(half)};
}

/* The shortest that takes one unit vector to another. */
INLINE Rotation rotation_between(Vec3 from, Vec3 to) {
    return rotation_unit((Rotation){vec_cross(from, to), 1.000001f + vec_dot(from, to)});
}

INLINE Rotation rotation_inverse(Rotation turn) { return (Rotation){vec_scale(turn.axis, -1), turn.cosine}; }

INLINE Rotation rotation_then(Rotation first, Rotation second) {
    Vec3 axis = vec_add(vec_scale(first.axis, second.cosine), vec_scale(second.axis, first.cosine));
    return rotation_unit((Rotation){vec_add(axis, vec_cross(second.axis, first.axis)),
                                    first.cosine * second.cosine - vec_dot(first.axis, second.axis)});
}

INLINE Vec3 rotated(Rotation turn, Vec3 at) {
    Vec3 twice = vec_scale(vec_cross(turn.axis, at), 2);
    return vec_add(vec_add(at, vec_scale(twice, turn.cosine)), vec_cross(turn.axis, twice));
}

/* Lambert's azimuthal equal-area projection, from a unit vector to a place with z = 0, and back. */
INLINE Vec3 sphere_to_plane(Vec3 at, float radius_m) {
    float stretch_m = radius_m * sqrtf(2 / max_f(1 + at.z, 1e-4f));
    return (Vec3){at.x * stretch_m, at.y * stretch_m, 0};
}

INLINE Vec3 plane_to_sphere(Vec3 place, float radius_m) {
    float x = place.x / radius_m, y = place.y / radius_m, chord2 = min_f(x * x + y * y, 3.99f);
    float shrink = sqrtf(1 - chord2 / 4);
    return (Vec3){x * shrink, y * shrink, 1 - chord2 / 2};
}

#endif
