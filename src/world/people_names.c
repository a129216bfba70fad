/* Naming the land, each part in the language of those who live there. */
#include "world/people.h"

#include "people/landmarks.h"

enum { MOST_PEAKS = 80, MOST_AREAS = 600, MOST_NAMED_WATERS = 20000 };

/* A name's own last or first root says what the thing is, and English says it again, as in Lake Windermere. */
static const struct {
    const char *head, *after;
} AREA_WORDS[AREA_KINDS] = {
    [AREA_OCEAN] = {NULL, " Ocean"},
    [AREA_SEA] = {NULL, " Sea"},
    [AREA_BAY] = {"bay", " Bay"},
    [AREA_STRAIT] = {"gate", " Sound"},
    [AREA_ISLAND] = {"isle", ""},
    [AREA_CONTINENT] = {"land", ""},
    [AREA_MOUNTAINS] = {NULL, " Mountains"},
    [AREA_HILLS] = {NULL, " Hills"},
    [AREA_FOREST] = {"wood", " Forest"},
    [AREA_JUNGLE] = {"wood", " Jungle"},
    [AREA_DESERT] = {"sand", " Desert"},
    [AREA_PLAIN] = {"field", " Plain"},
    [AREA_MARSH] = {"fen", " Marshes"},
    [AREA_MOOR] = {"field", " Moor"},
    [AREA_TUNDRA] = {"land", " Barrens"},
    [AREA_ICE] = {"ice", " Ice"},
};

int32_t people_at_cell(const Naming *naming, int32_t cell) {
    const uint8_t *people = naming->world->layers[LAYER_PEOPLE];
    return people[cell] ? people[cell] - 1 : naming->peoples->owner[tract_of_cell(naming->land, cell)];
}

static Name name_by_people(Naming *naming, int32_t people, const char *head, int64_t key, const char *hint) {
    uint64_t seed = hash_index(hash_text(naming->land->seed, head ? head : "bare"), key);
    return job_ok(naming->job) ? language_name(&naming->peoples->all[people].language, &naming->names, seed, head, hint)
                               : (Name){"", ""};
}

Name name_at_cell(Naming *naming, int32_t cell, const char *head, int64_t key, const char *hint) {
    return name_by_people(naming, people_at_cell(naming, cell), head, key, hint);
}

int32_t land_name_count(const cuesta_world *world) {
    return min_i(feature_count(world, FEATURE_RIVERS), MOST_NAMED_WATERS) +
           min_i(feature_count(world, FEATURE_LAKES), MOST_NAMED_WATERS) + feature_count(world, FEATURE_VOLCANOES) +
           MOST_PEAKS + MOST_AREAS;
}

/* Each is keyed by the tract of its last point, which other sizes of the world share. */
static void name_features(Naming *naming, FeatureId kind, const char *head, const char *hint) {
    for (int32_t index = 0, count; index < min_i(feature_count(naming->world, kind), MOST_NAMED_WATERS); index++) {
        const cuesta_point *points = feature_points(naming->world, kind, index, &count);
        if (points && job_ok(naming->job)) {
            int32_t cell = world_cell(naming->world, points[count * 2 / 3].x_m, points[count * 2 / 3].y_m);
            int32_t mouth = world_cell(naming->world, points[count - 1].x_m, points[count - 1].y_m);
            Name name = name_at_cell(naming, cell, head, tract_of_cell(naming->land, mouth), hint);
            column_put_text(naming->job, naming->world, naming->world->features[kind].name, index, name.text);
        }
    }
}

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

static void add_peaks(Naming *naming) {
    Job *job = naming->job;
    cuesta_world *world = naming->world;
    const Homeland *land = naming->land;
    int32_t cells[MOST_PEAKS], count = find_peaks(job, land, cells, MOST_PEAKS);
    for (int32_t i = 0; i < count && job_ok(job); i++) {
        int32_t cell = cells[i], row = cell / land->map.width;
        if (!is_on_volcano(world, cell)) {
            const char *hint = land->temperature_c[cell] < -4 ? "white" : i == 0 ? "king" : NULL;
            Name name = name_at_cell(naming, cell, "peak", tract_of_cell(land, cell), hint);
            int32_t index = feature_add(job, world, FEATURE_PEAKS, feature_count(world, FEATURE_PEAKS) + 1);
            feature_add_point(job, world, FEATURE_PEAKS,
                              world_point(world, cell % land->map.width, row, land->surface_m[cell]));
            column_put_text(job, world, PEAKS_NAME, index, name.text);
            column_put_text(job, world, PEAKS_MEANING, index, name.meaning);
            column_put(job, world, PEAKS_HEIGHT_M, index, land->surface_m[cell]);
        }
    }
}

static void add_area(Naming *naming, const Area *area, int32_t id) {
    Job *job = naming->job;
    cuesta_world *world = naming->world;
    const Homeland *land = naming->land;
    Name name =
        name_by_people(naming, naming->peoples->owner[area->heart], AREA_WORDS[area->kind].head, area->heart, NULL);
    bool is_gulf = area->kind == AREA_BAY && area->area_m2 > 1e10f;
    char text[2 * WORD_BYTES];
    text_format(text, sizeof text, "%s%s%s", is_gulf ? "Gulf of " : "", name.text,
                is_gulf ? "" : AREA_WORDS[area->kind].after);
    int32_t index = feature_add(job, world, FEATURE_AREAS, id);
    for (const struct SpinePoint *at = area->spine; at < area->spine + area->count; at++) {
        float col = grid_col_on(&land->grid, &land->map, at->col), row = grid_row_on(&land->grid, &land->map, at->row);
        cuesta_point point = world_point(world, col, row, waypoint_at(land, col, row).z_m);
        point.width_m = at->width_m;
        feature_add_point(job, world, FEATURE_AREAS, point);
    }
    column_put_text(job, world, AREAS_NAME, index, text);
    column_put(job, world, AREAS_KIND, index, area->kind);
    column_put_text(job, world, AREAS_MEANING, index, name.meaning);
    column_put(job, world, AREAS_AREA_M2, index, area->area_m2);
}

void name_the_land(Naming *naming) {
    Buffer areas = {0};
    find_areas(naming->job, naming->land, &areas);
    for (int32_t i = 0; job_ok(naming->job) && i < min_i(BUFFER_COUNT(areas, Area), MOST_AREAS); i++) {
        const Area *area = (const Area *)areas.bytes + i;
        if (!area->is_nameless) {
            add_area(naming, area, feature_count(naming->world, FEATURE_AREAS) + 1);
        }
    }
    buffer_free(&naming->job->host, &areas);
    add_peaks(naming);
    name_features(naming, FEATURE_VOLCANOES, "peak", "fire");
    name_features(naming, FEATURE_LAKES, "lake", NULL);
    name_features(naming, FEATURE_RIVERS, "water", NULL);
}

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
    if (largest >= 0 && (world->grid.globe || most_m2 > 0.1 * land_m2)) {
        const char *name = column_text(world, AREAS_NAME, largest);
        bool is_alone = most_m2 > 0.8 * land_m2;
        text_format(title, capacity, "%s%s%s",
                    world->grid.globe ? "The World of "
                    : is_alone        ? ""
                                      : "The ",
                    name, world->grid.globe || is_alone ? "" : " Isles");
    } else if (feature_count(world, FEATURE_SETTLEMENTS) > 0) {
        text_format(title, capacity, "The Lands of %s", column_text(world, SETTLEMENTS_NAME, 0));
    } else {
        text_format(title, capacity, "Unsettled Lands");
    }
}
