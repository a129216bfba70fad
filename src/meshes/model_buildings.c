/* Buildings by their use, in the style of their climate. Each wall is drawn as the front, with the model turned. */
#include "meshes/model.h"

#include "base/hash.h"
#include "meshes/surface.h"
#include "region/build/land_use.h"

#define STOREY_M 2.8f
#define PLINTH_M 0.35f
#define FOOTING_M 2.5f /* below the floor, so that no corner hangs over a slope */
#define DARK_OAK 0x4e3826
#define PALE_OAK 0x8f6f48
#define MASONRY 0x948f84
#define SLATE 0x5c6672
#define WINDOW_GLASS 0x2c3c4a

typedef struct House {
    Model *model;
    BuildingPlan plan;
    uint32_t wall, roof, paint;
    float half_m[2];      /* of the front, and of the side */
    float eaves_m, pitch; /* rise over run; 0 for a flat roof */
    bool is_boarded, is_framed, is_stone;
} House;

static House design_house(Model *model, BuildingPlan plan) {
    static const struct {
        uint32_t wall[3], roof[3];
        float pitch;
    } STYLES[] = {
        [STYLE_LOG] = {{0x7d5a3a, 0x8e4433, 0x6d5a46}, {0x5d5148, 0x4f565e, 0x66733f}, 1.1f},
        [STYLE_TIMBERED] = {{0xeee4cc, 0xe6cf9c, 0xcdbf9f}, {0xa5523a, 0xb4955a, 0x66707c}, 0.95f},
        [STYLE_TILED] = {{0xf2ecdf, 0xe8c995, 0xe6bfa5}, {0xb85f3b, 0xa8573a, 0xc27548}, 0.45f},
        [STYLE_ADOBE] = {{0xd2ab7c, 0xe4d3b2, 0xc4966a}, {0xb8946a, 0xc9b896, 0xad845c}, 0},
    };
    static const uint32_t PAINTS[] = {0x3f6650, 0x3f5f82, 0x8a3c30};
    House house = {model,
                   plan,
                   STYLES[plan.style].wall[plan.variant],
                   STYLES[plan.style].roof[plan.variant],
                   PAINTS[(plan.variant + plan.storeys + plan.use) % 3],
                   {(float)plan.front_m / 2, (float)plan.depth_m / 2},
                   PLINTH_M + STOREY_M * (float)plan.storeys,
                   STYLES[plan.style].pitch,
                   plan.style == STYLE_LOG,
                   false,
                   false};
    bool is_grand = plan.use == USE_TEMPLE || plan.use == USE_HALL,
         is_store = plan.use == USE_BARN || plan.use == USE_WAREHOUSE;
    if (plan.style <= STYLE_TIMBERED && (is_grand || plan.use == USE_SMITHY)) {
        house.wall = is_grand ? 0xcfc4ab : MASONRY;
        house.roof = SLATE;
        house.is_boarded = false;
        house.is_stone = true;
    } else if (is_store && plan.style != STYLE_ADOBE) {
        house.wall = STYLES[STYLE_LOG].wall[plan.variant];
        house.is_boarded = true;
    } else {
        house.is_framed = plan.style == STYLE_TIMBERED && plan.variant < 2;
        house.is_stone = plan.style == STYLE_TIMBERED && !house.is_framed;
    }
    house.eaves_m += plan.use == USE_BARN ? 0.8f : 0;
    return house;
}

/* A flat rectangle that faces the front, given by the middle of its lower edge. */
static void add_panel(Model *model, float x, float y, float z, float width, float height, uint32_t colour) {
    float left = x - width / 2, right = x + width / 2;
    model_quad(model, (Vec3){left, y, z}, (Vec3){right, y, z}, (Vec3){right, y + height, z},
               (Vec3){left, y + height, z}, colour);
}

static void add_beam(Model *model, Vec3 from, Vec3 to, uint32_t colour) {
    model_limb(model, from, to, 0.11f, 0.11f, 4, colour);
}

static void add_window(const House *house, float x, float y, float z, float height) {
    Model *model = house->model;
    uint32_t frame = house->is_boarded ? 0xd9cdb4 : DARK_OAK;
    if (house->plan.use != USE_TEMPLE && house->plan.style != STYLE_ADOBE) {
        add_panel(model, x, y, z + 0.02f, 1.7f, height, house->paint);
    }
    add_panel(model, x, y - 0.06f, z + 0.04f, 0.92f, height + 0.12f, frame);
    add_panel(model, x, y + 0.03f, z + 0.06f, 0.74f, height - 0.06f, WINDOW_GLASS);
    add_panel(model, x, y, z + 0.08f, 0.05f, height, 0xd9cdb4);
    add_panel(model, x, y + 0.58f * height, z + 0.08f, 0.74f, 0.05f, 0xd9cdb4);
    model_box(model, (Vec3){x, y - 0.14f, z}, (Vec3){1.1f, 0.09f, 0.3f}, frame);
}

static void add_door(const House *house, float y, float z, float width, float height) {
    Model *model = house->model;
    model_box(model, (Vec3){0, y, z}, (Vec3){width + 0.36f, height + 0.2f, 0.26f}, DARK_OAK);
    for (int32_t plank = 0, planks = (int32_t)(width * 4); plank < planks; plank++) {
        float each = width / (float)planks;
        add_panel(model, each * ((float)plank + 0.5f) - width / 2, y, z + 0.15f, each - 0.02f, height,
                  colour_lit(width > 2 ? PALE_OAK : house->paint, plank & 1 ? 1 : 1.12f));
    }
    model_box(model, (Vec3){width > 2 ? 0 : 0.36f * width, y + 0.95f, z + 0.17f}, (Vec3){0.07f, 0.16f, 0.08f},
              0x26221e);
}

/* Quoins up the left corner, and stones here and there that stand out from the rest. */
static void add_stonework(const House *house, float half, float z) {
    const float course_m = 0.45f;
    for (int32_t course = 0; course < (int32_t)((house->eaves_m - PLINTH_M) / course_m); course++) {
        float y = PLINTH_M + course_m * (float)course, front = course & 1 ? 0.8f : 0.45f, side = 1.25f - front;
        model_box(house->model, (Vec3){front / 2 - half - 0.03f, y, z + 0.03f - side / 2},
                  (Vec3){front, course_m - 0.03f, side}, colour_lit(house->wall, 1.13f));
        for (int32_t stone = 0, stones = (int32_t)(half / 1.4f); stone < stones; stone++) {
            uint64_t luck = hash_index(house->model->key, (int64_t)house->model->corners.size);
            float along = ((float)stone + random_between(luck, 0, 0.2f, 0.8f)) / (float)stones;
            add_panel(house->model, (half - 0.8f) * (2 * along - 1), y, z + 0.01f, random_between(luck, 1, 0.45f, 0.8f),
                      0.32f, colour_lit(house->wall, random_between(luck, 2, 0.76f, 1.04f)));
        }
    }
}

/* Bays of about three metres, odd in number at the front so that the door has the middle one. */
static void add_wall(const House *house, int32_t side) {
    Model *model = house->model;
    float half = house->half_m[side & 1], z = house->half_m[~side & 1];
    int32_t use = house->plan.use, bays = max_i(round_i(half / 1.5f - 0.1f), 1);
    bays += side == 0 && bays % 2 == 0 ? (half / (float)(bays + 1) > 0.95f ? 1 : -1) : 0;
    model->yaw_rad = (float)side * PI_F / 2;
    if (house->is_stone) {
        add_stonework(house, half, z);
    }
    for (int32_t board = 0, boards = house->is_boarded ? (int32_t)(house->eaves_m / 0.4f) : 0; board < boards;
         board++) {
        add_panel(model, 0, 0.4f * (float)board + PLINTH_M, z + 0.01f, 2 * half, 0.05f, colour_lit(house->wall, 0.68f));
    }
    for (int32_t bay = 0; bay < bays; bay++) {
        float each = 2 * half / (float)bays, left = each * (float)bay - half, x = left + each / 2;
        if (house->is_framed || (house->is_boarded && bay == 0)) {
            model_box(model, (Vec3){left, 0, z}, (Vec3){0.24f, house->eaves_m, bay ? 0.14f : 0.24f}, DARK_OAK);
        }
        if (use == USE_TEMPLE && side > 0) {
            add_window(house, x, 2.6f, z, 3.2f);
            model_box(model, (Vec3){left, 0, z}, (Vec3){0.6f, 0.7f * house->eaves_m, 0.9f},
                      colour_lit(house->wall, 0.94f));
        }
        for (int32_t storey = 0; use != USE_TEMPLE && use != USE_BARN && storey < house->plan.storeys; storey++) {
            float floor_m = PLINTH_M + STOREY_M * (float)storey;
            if (side == 0 && 2 * bay + 1 == bays && (storey == 0 || use == USE_WAREHOUSE)) {
                continue;
            }
            if (side == 0 || (bay + storey + side) % 3 != 0) {
                add_window(house, x, floor_m + 0.95f, z, house->pitch > 0 ? 1.1f : 0.8f);
            } else if (house->is_framed) {
                add_beam(model, (Vec3){left, floor_m, z - 0.03f}, (Vec3){left + each, floor_m + STOREY_M, z - 0.03f},
                         DARK_OAK);
            }
        }
    }
    for (int32_t storey = 0; house->is_framed && storey <= house->plan.storeys; storey++) {
        model_box(model, (Vec3){0, PLINTH_M - 0.1f + STOREY_M * (float)storey, z}, (Vec3){2 * half, 0.2f, 0.18f},
                  DARK_OAK);
    }
    if (house->pitch == 0) { /* a parapet, with the ends of the joists under it */
        model_box(model, (Vec3){0, house->eaves_m, z - 0.12f}, (Vec3){2 * half + 0.06f, 0.5f, 0.32f},
                  colour_lit(house->wall, 1.06f));
        for (int32_t joist = 1; side % 2 == 0 && joist < (int32_t)(2 * half); joist++) {
            model_box(model, (Vec3){(float)joist - half, house->eaves_m - 0.35f, z}, (Vec3){0.16f, 0.16f, 0.7f},
                      PALE_OAK);
        }
    }
}

/* One slope in overlapping courses, and the gable to its right. The ridge runs along X. */
static void add_roof_slope(const House *house, float half, float run) {
    Model *model = house->model;
    float ridge_m = house->eaves_m + run * house->pitch, end = half + 0.4f, reach = run + 0.5f;
    int32_t courses = clamp_i(round_i(reach * 1.7f), 3, 9), lengths = clamp_i(round_i(half), 2, 8);
    for (int32_t course = 0; course < courses; course++) {
        float back = reach * (float)course / (float)courses, out = reach * (float)(course + 1) / (float)courses;
        float top = ridge_m + 0.14f - back * house->pitch, low = ridge_m + 0.23f - out * house->pitch;
        for (int32_t i = 0; i < lengths; i++) {
            float left = end * (2 * (float)i / (float)lengths - 1), right = left + 2 * end / (float)lengths;
            model_quad(model, (Vec3){left, low, out}, (Vec3){right, low, out}, (Vec3){right, top, back},
                       (Vec3){left, top, back},
                       colour_lit(house->roof, random_between(model->key, (int64_t)model->corners.size, 0.92f, 1.08f)));
        }
        add_panel(model, 0, low - 0.16f, out, 2 * end, 0.16f, colour_lit(house->roof, 0.7f));
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        add_beam(model, (Vec3){(float)side * end, ridge_m + 0.1f - reach * house->pitch, reach},
                 (Vec3){(float)side * end, ridge_m + 0.1f, 0}, DARK_OAK);
    }
    model_triangle(model, (Vec3){half, house->eaves_m, run}, (Vec3){half, house->eaves_m, -run},
                   (Vec3){half, ridge_m, 0}, house->wall);
    if (house->is_framed) {
        add_beam(model, (Vec3){half, house->eaves_m, 0}, (Vec3){half, ridge_m - 0.1f, 0}, DARK_OAK);
        add_beam(model, (Vec3){half, (house->eaves_m + ridge_m) / 2, -run / 2},
                 (Vec3){half, (house->eaves_m + ridge_m) / 2, run / 2}, DARK_OAK);
    }
}

/* Returns the height of the ridge. */
static float add_roof(const House *house) {
    Model *model = house->model;
    int32_t use = house->plan.use, turn = house->half_m[1] > house->half_m[0];
    float half = house->half_m[turn], run = house->half_m[!turn], ridge_m = house->eaves_m + run * house->pitch;
    for (int32_t slope = 0; house->pitch > 0 && slope < 2; slope++) {
        model->yaw_rad = (float)(turn + 2 * slope) * PI_F / 2;
        add_roof_slope(house, half, run);
    }
    if (house->pitch > 0) {
        model_box(model, (Vec3){0, ridge_m + 0.05f, 0}, (Vec3){2 * half + 0.9f, 0.2f, 0.3f},
                  colour_lit(house->roof, 0.8f));
    } else {
        model->yaw_rad = (float)turn * PI_F / 2;
        model_box(model, (Vec3){0, ridge_m, 0}, (Vec3){2 * half - 0.3f, 0.1f, 2 * run - 0.3f}, house->roof);
    }
    if (use != USE_BARN && use != USE_TEMPLE && use != USE_WAREHOUSE && use != USE_HALL) {
        float side = use == USE_SMITHY ? 1.3f : 0.7f, x = (half - 1.3f) * (house->plan.variant == 1 ? -1.0f : 1);
        model_box(model, (Vec3){x, house->eaves_m, 0.5f}, (Vec3){side, ridge_m - house->eaves_m + side + 0.2f, side},
                  house->pitch > 0.5f ? MASONRY : house->wall);
        model_box(model, (Vec3){x, ridge_m + side + 0.2f, 0.5f}, (Vec3){side + 0.16f, 0.14f, side + 0.16f}, 0x4a4642);
    }
    model->yaw_rad = 0;
    return ridge_m;
}

/* With a belfry, under a spire or a dome. */
static void add_tower(const House *house, Vec3 foot, float side_m, float top_m) {
    Model *model = house->model;
    model_box(model, foot, (Vec3){side_m, top_m - foot.y, side_m}, colour_lit(house->wall, 1.04f));
    model->shift = (Vec3){foot.x, top_m, foot.z};
    for (int32_t i = 0; i < 8; i++) {
        model->yaw_rad = (float)(i % 4) * PI_F / 2;
        add_panel(model, side_m * (i < 4 ? -0.17f : 0.17f), -0.6f * side_m, side_m / 2 + 0.03f, 0.18f * side_m,
                  0.44f * side_m, 0x2a2622);
    }
    model->yaw_rad = 0;
    model_box(model, (Vec3){0, 0, 0}, (Vec3){side_m + 0.4f, 0.3f, side_m + 0.4f}, house->wall);
    if (house->pitch > 0) {
        model_limb(model, (Vec3){0, 0.3f, 0}, (Vec3){0, 2 * side_m * house->pitch, 0}, 0.74f * side_m, 0, 4,
                   house->roof);
    } else {
        model_lump(model, (Vec3){0, 0.2f * side_m, 0}, (Vec3){side_m / 2, 0.6f * side_m, side_m / 2}, 0x4f9a98, 1);
    }
    model->shift = (Vec3){0, 0, 0};
}

static void add_barrels(Model *model, Vec3 at) {
    for (int32_t i = 0; i < 2; i++) {
        Vec3 waist = {at.x + 0.75f * (float)i, 0.45f, at.z};
        model_limb(model, (Vec3){waist.x, -0.3f, at.z}, waist, 0.24f, 0.36f, 7, PALE_OAK);
        model_limb(model, waist, (Vec3){waist.x, 0.9f, at.z}, 0.36f, 0.28f, 7, PALE_OAK);
    }
}

static void add_mill_wheel(Model *model, float x) {
    enum { PADDLES = 12 };
    for (int32_t i = 0; i < PADDLES; i++) {
        Vec3 from = vec_around(2 * PI_F * (float)i / PADDLES, 2, 0),
             to = vec_around(2 * PI_F * (float)(i + 1) / PADDLES, 2, 0);
        Vec3 rim = {x + 0.7f, 1.7f + from.x, from.z};
        add_beam(model, rim, (Vec3){rim.x, 1.7f + to.x, to.z}, DARK_OAK);
        add_beam(model, rim, (Vec3){rim.x, 1.7f, 0}, PALE_OAK);
        model_limb(model, (Vec3){x + 0.1f, rim.y, rim.z}, rim, 0.22f, 0.22f, 3, PALE_OAK);
    }
}

static void add_awning(const House *house, float half, float z, uint32_t stripe) {
    for (int32_t i = 0; i < 9; i++) {
        float left = half * ((float)i / 4.5f - 1), right = left + half / 4.5f;
        uint32_t colour = i & 1 ? stripe : house->paint;
        model_quad(house->model, (Vec3){left, 2.5f, z + 1.1f}, (Vec3){right, 2.5f, z + 1.1f}, (Vec3){right, 3, z},
                   (Vec3){left, 3, z}, colour);
        add_panel(house->model, (left + right) / 2, 2.32f, z + 1.1f, right - left, 0.18f, colour);
    }
}

/* What tells one use from another. */
static void add_fittings(const House *house, float ridge_m) {
    Model *model = house->model;
    float half = house->half_m[0], z = house->half_m[1];
    switch (house->plan.use) {
    case USE_TEMPLE:
        add_tower(house, (Vec3){0, 0, z - 2.2f}, 4.5f, ridge_m + 4);
        for (int32_t i = -1; i <= 1; i++) {
            add_window(house, 1.3f * (float)i, 4.4f, z + 0.06f, i ? 2.6f : 3.6f);
        }
        break;
    case USE_HALL:
        add_tower(house, (Vec3){0, house->eaves_m, 0}, 2.6f, ridge_m + 2.6f);
        break;
    case USE_INN:
        add_beam(model, (Vec3){1.2f, 3.2f, z}, (Vec3){1.2f, 3.2f, z + 1.4f}, DARK_OAK);
        model_box(model, (Vec3){1.2f, 2.35f, z + 0.85f}, (Vec3){0.07f, 0.75f, 0.85f}, 0xd0a030);
        add_barrels(model, (Vec3){1 - half, 0, z + 0.5f});
        break;
    case USE_SHOP:
        add_awning(house, half - 0.4f, z, 0xeee6d4);
        break;
    case USE_SMITHY:
        add_awning(house, half, z, house->paint);
        model_limb(model, (Vec3){2, -0.3f, z + 0.7f}, (Vec3){2, 0.55f, z + 0.7f}, 0.36f, 0.3f, 6, PALE_OAK);
        model_box(model, (Vec3){2, 0.55f, z + 0.7f}, (Vec3){0.7f, 0.25f, 0.22f}, 0x33363a);
        break;
    case USE_MILL:
        add_mill_wheel(model, half);
        break;
    case USE_WAREHOUSE:
        add_door(house, PLINTH_M + STOREY_M + 0.2f, z, 1.5f, 1.9f);
        add_beam(model, (Vec3){0, house->eaves_m + 0.2f, z - 0.5f}, (Vec3){0, house->eaves_m + 0.2f, z + 1.4f},
                 DARK_OAK);
        add_barrels(model, (Vec3){half - 1.5f, 0, z + 0.5f});
        break;
    case USE_FARM:
        add_barrels(model, (Vec3){half - 1.5f, 0, z + 0.5f});
        break;
    default:
        break;
    }
}

void model_building(Model *model, BuildingPlan plan) {
    House house = design_house(model, plan);
    float front_m = 2 * house.half_m[0], depth_m = 2 * house.half_m[1];
    model_box(model, (Vec3){0, -FOOTING_M, 0}, (Vec3){front_m + 0.16f, FOOTING_M + PLINTH_M, depth_m + 0.16f},
              house.pitch > 0 ? MASONRY : colour_lit(house.wall, 0.85f));
    model_box(model, (Vec3){0, PLINTH_M, 0}, (Vec3){front_m, house.eaves_m - PLINTH_M, depth_m}, house.wall);
    for (int32_t side = 0; side < 4; side++) {
        add_wall(&house, side);
    }
    add_fittings(&house, add_roof(&house));
    bool is_wide = plan.use == USE_BARN || plan.use == USE_WAREHOUSE || plan.use == USE_TEMPLE || plan.use == USE_HALL;
    float door_m = is_wide ? 2.3f : 1;
    add_door(&house, 0.15f, house.half_m[1], door_m, is_wide ? 2.7f : 2.05f);
    model_box(model, (Vec3){0, -1, house.half_m[1] + 0.3f}, (Vec3){door_m + 0.6f, 1.15f, 0.7f}, MASONRY);
}
