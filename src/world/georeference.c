#include "world/georeference.h"

enum { MOST_GEO_ITEMS = 65535 }; /* GeoTIFF's keys point into their tags with 16 bits */

static bool is_sound_georeference(const cuesta_georeference *geo, size_t text_bytes) {
    return abs_d(geo->west) < 1e15 && abs_d(geo->north) < 1e15 && geo->step_x > 0 && geo->step_x < 1e15 &&
           geo->step_y > 0 && geo->step_y < 1e15 && (uint32_t)geo->geo_number_count <= MOST_GEO_ITEMS &&
           (uint32_t)geo->geo_key_count <= MOST_GEO_ITEMS && text_bytes > 0 && text_bytes <= MOST_GEO_ITEMS &&
           geo->geo_text[text_bytes - 1] == 0;
}

void world_keep_georeference(Job *job, cuesta_world *world, const cuesta_georeference *given, const Grid *grid) {
    cuesta_georeference geo = {0};
    if (!given || !job_read_struct(job, "cuesta_georeference", &geo, sizeof geo, given)) {
        return;
    }
    geo.geo_text = geo.geo_text ? geo.geo_text : "";
    geo.geo_number_count = geo.geo_numbers ? geo.geo_number_count : 0;
    geo.geo_key_count = geo.geo_keys ? geo.geo_key_count : 0;
    size_t text_bytes = strlen(geo.geo_text) + 1;
    if (!is_sound_georeference(&geo, text_bytes)) {
        job_fail(job, CUESTA_BAD_ARGUMENT,
                 "a georeference needs a finite corner, steps above 0, and tags of at most %d items", MOST_GEO_ITEMS);
        return;
    }
    double coarser = world->grid.cell_m / grid->cell_m, shift = grid->globe ? 0 : (1 - coarser) / 2; /* in its cells */
    world_keep(job, world, KEPT_PLACE, 1, 1,
               &(MapPlace){geo.west + shift * geo.step_x, geo.north - shift * geo.step_y, coarser * geo.step_x,
                           coarser * geo.step_y, geo.in_degrees != 0});
    world_keep(job, world, KEPT_GEO_KEYS, geo.geo_key_count, 1, geo.geo_keys);
    world_keep(job, world, KEPT_GEO_NUMBERS, geo.geo_number_count, 1, geo.geo_numbers);
    world_keep(job, world, KEPT_GEO_TEXT, (int32_t)text_bytes, 1, geo.geo_text);
}

int cuesta_world_georeference(const cuesta_world *world, cuesta_georeference *georeference) {
    const MapPlace *place = world ? world->kept[KEPT_PLACE].records : NULL;
    if (!place) {
        return 0;
    }
    const Kept *keys = &world->kept[KEPT_GEO_KEYS], *numbers = &world->kept[KEPT_GEO_NUMBERS],
               *text = &world->kept[KEPT_GEO_TEXT];
    cuesta_georeference geo = {georeference ? georeference->struct_size : 0,
                               place->in_degrees,
                               place->west,
                               place->north,
                               place->step_x,
                               place->step_y,
                               keys->records,
                               numbers->records,
                               text->records,
                               keys->width,
                               numbers->width};
    if (!is_sound_georeference(&geo, (size_t)text->width)) {
        return 0;
    }
    if (georeference) {
        memcpy(georeference, &geo, geo.struct_size < sizeof geo ? geo.struct_size : sizeof geo);
    }
    return 1;
}

/* Each list is a header, the kind of model, that a pixel is an area, and the EPSG code. */
static const uint16_t WGS84_KEYS[] = {1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 1, 2048, 0, 1, 4326};
static const uint16_t WEB_MERCATOR_KEYS[] = {1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, 3857};

/* EPSG:4087 would suit a flat world too, but its latitudes differ by 0.7% between releases of PROJ. */
static void presume_coordinate_system(cuesta_georeference *geo) {
    geo->geo_keys = geo->in_degrees ? WGS84_KEYS : WEB_MERCATOR_KEYS;
    geo->geo_key_count = COUNT_OF(WGS84_KEYS);
    geo->geo_number_count = 0;
    geo->geo_text = "";
}

static bool names_coordinate_system(const cuesta_georeference *geo) {
    for (int32_t at = 4; at + 4 <= geo->geo_key_count; at += 4) {
        if (geo->geo_keys[at] > 1025) {
            return true;
        }
    }
    return false;
}

bool world_has_true_place(const cuesta_world *world) {
    cuesta_georeference geo = {.struct_size = sizeof geo};
    return cuesta_world_georeference(world, &geo) && (geo.in_degrees || names_coordinate_system(&geo));
}

void world_warn_of_presumed_place(Job *job, const cuesta_world *world) {
    cuesta_georeference geo = {.struct_size = sizeof geo};
    if (cuesta_world_georeference(world, &geo) && !names_coordinate_system(&geo)) {
        job_warn(
            job,
            "the imported map has coordinates but no coordinate system, so they are written as %s, which may be the "
            "wrong place on Earth: import it again north-up and with its system, or with a .prj file beside it",
            geo.in_degrees ? "EPSG:4326" : "EPSG:3857");
    }
}

cuesta_georeference world_map_place(const cuesta_world *world) {
    const Grid *grid = &world->grid;
    cuesta_georeference geo = {.struct_size = sizeof geo};
    if (!cuesta_world_georeference(world, &geo)) {
        geo.in_degrees = grid->globe;
        geo.west = grid->globe ? -180 : world->about.origin_m[0] - grid->cell_m / 2;
        geo.north = grid->globe ? 90 : grid->row_m / 2 - world->about.origin_m[1];
        geo.step_x = grid->globe ? 360.0 / grid->width : grid->cell_m;
        geo.step_y = grid->globe ? 180.0 / grid->height : grid->row_m;
    }
    if (!names_coordinate_system(&geo)) {
        presume_coordinate_system(&geo);
    }
    return geo;
}

void world_inherit_georeference(Job *job, const cuesta_world *world, cuesta_world *region) {
    const double earth_lap_m = 2 * PI * 6378137;
    const Grid *grid = &world->grid;
    double cell_m = region->grid.cell_m, west_m = region->about.origin_m[0] - cell_m / 2,
           north_m = region->about.origin_m[1] - cell_m / 2;
    cuesta_georeference geo = {.struct_size = sizeof geo};
    if (grid->globe) { /* its Mercator plane, at the size of Earth's and in the lap that holds the region's middle */
        double scale = earth_lap_m / grid_width_m(grid);
        cuesta_georeference globe = world_map_place(world); /* in degrees, or in metres along its equator */
        geo.west = globe.west / (globe.in_degrees ? 360 : globe.step_x * grid->width) * earth_lap_m +
                   (west_m + grid->cell_m / 2) * scale;
        geo.north = -north_m * scale;
        geo.step_x = geo.step_y = cell_m * scale;
        geo.west -=
            earth_lap_m * round_d(clamp_d((geo.west + geo.step_x * region->grid.width / 2) / earth_lap_m, -9, 9));
        presume_coordinate_system(&geo);
    } else if (cuesta_world_georeference(world, &geo)) {
        geo.west += geo.step_x * (west_m / grid->cell_m + 0.5);
        geo.north -= geo.step_y * (north_m / grid->row_m + 0.5);
        geo.step_x *= cell_m / grid->cell_m;
        geo.step_y *= cell_m / grid->row_m;
    } else {
        return;
    }
    world_keep_georeference(job, region, &geo, &region->grid);
}
