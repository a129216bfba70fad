/* Peaks and areas, as features. */
#include "stages/naming.h"

#include "derive/causes.h"
#include "people/landmarks.h"
#include "world/feature_keys.h"

enum { MOST_PEAKS = 80, MOST_AREAS = 600 };

static bool is_on_volcano(const cuesta_world *world, int32_t cell) {
    bool is_on = false;
    for (int32_t index = 0, count; index < feature_count(world, FEATURE_VOLCANOES); index++) {
        const cuesta_point *vent = feature_points(world, FEATURE_VOLCANOES, index, &count);
        Vec3 place = grid_place(&world->grid, world_col(world, vent->x_m), world_row(world, vent->y_m));
        is_on |= vec_length(vec_sub(place, place_of_cell(&world->grid, cell))) <
                 0.2 * column_number(world, VOLCANOES_RADIUS_M, index);
    }
    return is_on;
}

static void list_peaks(Job *job, cuesta_world *world, const Homeland *land) {
    int32_t cells[MOST_PEAKS], count = find_peaks(job, land, cells, MOST_PEAKS);
    for (int32_t i = 0; i < count && job_ok(job); i++) {
        int32_t cell = cells[i], row = cell / land->map.width;
        if (!is_on_volcano(world, cell)) {
            int32_t index = feature_add(job, world, FEATURE_PEAKS, feature_count(world, FEATURE_PEAKS) + 1);
            feature_add_point(job, world, FEATURE_PEAKS,
                              world_point(world, cell % land->map.width, row, land->surface_m[cell]));
            column_put(job, world, PEAKS_HEIGHT_M, index,
                       world_hides_valleys(world) ? cell_summit_m(world, cell) : land->surface_m[cell]);
        }
    }
    features_key_by_place(job, world, FEATURE_PEAKS);
}

static void add_area(Job *job, cuesta_world *world, const Homeland *land, const Area *area) {
    int32_t index = feature_add(job, world, FEATURE_AREAS, feature_count(world, FEATURE_AREAS) + 1);
    for (const struct SpinePoint *at = area->spine; at < area->spine + area->count; at++) {
        float col = grid_col_on(&land->grid, &land->map, at->col), row = grid_row_on(&land->grid, &land->map, at->row);
        cuesta_point point = world_point(world, col, row, waypoint_at(land, col, row).z_m);
        point.width_m = at->width_m;
        feature_add_point(job, world, FEATURE_AREAS, point);
    }
    column_put(job, world, AREAS_KIND, index, area->kind);
    column_put(job, world, AREAS_AREA_M2, index, area->area_m2);
}

void list_landmarks(const Naming *naming) {
    Job *job = naming->job;
    Buffer areas = {0};
    find_areas(job, naming->land, &areas);
    for (int32_t i = 0; job_ok(job) && i < min_i(BUFFER_COUNT(areas, Area), MOST_AREAS); i++) {
        const Area *area = (const Area *)areas.bytes + i;
        if (!area->is_nameless) {
            add_area(job, naming->world, naming->land, area);
        }
    }
    buffer_free(&job->host, &areas);
    features_key_by_place(job, naming->world, FEATURE_AREAS);
    list_peaks(job, naming->world, naming->land);
}
