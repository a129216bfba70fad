#include "world/people.h"

#include "people/landmarks.h"

void world_title(const cuesta_world *world, char *title, size_t capacity) {
    int32_t largest = -1;
    double most_m2 = 0, land_m2 = 0;
    for (int32_t index = 0; index < feature_count(world, FEATURE_AREAS); index++) {
        double kind = column_number(world, AREAS_KIND, index), area_m2 = column_number(world, AREAS_AREA_M2, index);
        if ((kind == AREA_ISLAND || kind == AREA_CONTINENT) && area_m2 > most_m2) {
            most_m2 = area_m2;
            largest = index;
        }
    }
    for (int32_t index = 0; index < feature_count(world, FEATURE_PEOPLES); index++) {
        land_m2 += column_number(world, PEOPLES_AREA_M2, index);
    }
    bool is_region = world->about.ground_cell_m > 0;
    if (largest >= 0 && !is_region && (world->grid.globe || most_m2 > 0.1 * land_m2)) {
        const char *name = column_text(world, AREAS_NAME, largest);
        bool is_alone = most_m2 > 0.8 * land_m2;
        text_format(title, capacity, "%s%s%s",
                    world->grid.globe ? "The World of "
                    : is_alone        ? ""
                                      : "The ",
                    name, world->grid.globe || is_alone ? "" : " Isles");
    } else if (feature_count(world, FEATURE_SETTLEMENTS) > 0) {
        text_format(title, capacity, "The Lands of %s", column_text(world, SETTLEMENTS_NAME, 0));
    } else if (largest >= 0 && is_region) {
        text_format(title, capacity, "A Part of %s", column_text(world, AREAS_NAME, largest));
    } else {
        text_format(title, capacity, "Unsettled Lands");
    }
}
