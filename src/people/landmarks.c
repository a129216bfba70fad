/* An area is found from its heart, the place farthest from its edge, and traced along the ridge of that distance. */
#include "people/landmarks.h"

#include "base/sort.h"
#include "life/site.h"

#define SPAN_M_PER_SEA 9e5f /* the water round a small map is all one sea */

enum { RAYS = 16, MOST_OF_A_SORT = 40 };

_Static_assert(AREA_KINDS - AREA_FOREST == PATCH_KINDS - PATCH_FOREST, "the last areas are the patches, in order");

typedef struct Finding {
    Job *job;
    const Homeland *land;
    Buffer *areas;
    uint8_t *is_beyond; /* the area's edge */
    float *depth_m;     /* from it */
    Ranked *hearts;
} Finding;

static struct SpinePoint spine_step(const Finding *finding, struct SpinePoint from, float heading, float length_m) {
    const Grid *grid = &finding->land->grid;
    float east_m = max_f(grid_east_m(grid, grid_row(grid, round_i(from.row))), 0.2f * (float)grid->cell_m);
    struct SpinePoint to = {from.col + clamp_f(length_m * cos_f(heading) / east_m, -1e5f, 1e5f),
                            from.row + clamp_f(length_m * sin_f(heading) / (float)grid->row_m, -1e5f, 1e5f), 0};
    to.width_m = 2 * field_sample(grid, finding->depth_m, to.col, to.row);
    return to;
}

/* Sets out along the heading that keeps deepest in both directions, and may then bend a little at each step. */
static Area trace_spine(const Finding *finding, AreaKind kind, int32_t heart) {
    const Grid *grid = &finding->land->grid;
    int32_t row = heart / grid->width, ends[2] = {0, 0};
    float depth_m = finding->depth_m[heart], stride_m = 0.6f * depth_m, most_m = -1, first_heading = 0;
    struct SpinePoint points[MOST_SPINE_POINTS], *middle = points + SPINE_REACH;
    *middle = (struct SpinePoint){(float)(heart % grid->width), (float)row, 2 * depth_m};
    for (int32_t ray = 0; ray < RAYS; ray++) {
        float heading = PI_F * (float)ray / RAYS, sum_m = 0;
        for (int32_t step = -4; step <= 4; step++) {
            sum_m += spine_step(finding, *middle, heading, (float)step * stride_m).width_m;
        }
        sum_m *= 1 + 0.2f * abs_f(cos_f(heading)); /* a round area may as well be read from left to right */
        first_heading = sum_m > most_m ? heading : first_heading;
        most_m = max_f(most_m, sum_m);
    }
    for (int32_t side = 0; side < 2; side++) {
        float heading = first_heading + (float)side * PI_F;
        for (int32_t way = 1 - 2 * side, at = 0; ends[side] < SPINE_REACH; at += way, ends[side]++) {
            float turn = 0.22f * (float)((spine_step(finding, middle[at], heading + 0.3f, 2 * stride_m).width_m >
                                          spine_step(finding, middle[at], heading, 2 * stride_m).width_m) -
                                         (spine_step(finding, middle[at], heading - 0.3f, 2 * stride_m).width_m >
                                          spine_step(finding, middle[at], heading, 2 * stride_m).width_m));
            heading += at ? turn : 0;
            middle[at + way] = spine_step(finding, middle[at], heading, stride_m);
            if (at && middle[at + way].width_m < 0.5f * depth_m) {
                break;
            }
        }
    }
    Area area = {.kind = kind, .heart = heart, .count = ends[0] + ends[1] + 1};
    memcpy(area.spine, middle - ends[1], sizeof *middle * (size_t)area.count);
    for (int32_t i = 0; i < area.count; i++) {
        area.area_m2 += area.spine[i].width_m * stride_m;
    }
    return area;
}

static void measure_depth(const Finding *finding) {
    const Grid *grid = &finding->land->grid;
    for (int32_t i = 0; i < grid->width; i++) {
        finding->is_beyond[i] = finding->is_beyond[grid_cells(grid) - 1 - i] = true;
    }
    for (int32_t row = 0; !grid->globe && row < grid->height; row++) {
        finding->is_beyond[row * grid->width] = finding->is_beyond[(row + 1) * grid->width - 1] = true;
    }
    field_distance(finding->job, grid, finding->is_beyond, finding->depth_m);
}

/* Water is a bay where land lies nearly all round it, and a strait where it lies on two opposite hands. */
static AreaKind kind_of_water(const Finding *finding, const Area *area) {
    const Grid *grid = &finding->land->grid;
    int32_t row = area->heart / grid->width, shut = 0, turns = 0;
    float depth_m = finding->depth_m[area->heart];
    bool meets_land[RAYS] = {false};
    for (int32_t i = 0; i < RAYS * 8; i++) {
        int32_t ray = i % RAYS, step = i / RAYS;
        struct SpinePoint at =
            spine_step(finding, (struct SpinePoint){(float)(area->heart % grid->width), (float)row, 0},
                       2 * PI_F * (float)ray / RAYS, depth_m * (1 + 0.25f * (float)step));
        meets_land[ray] |= finding->land->tracts[grid_index(grid, round_i(at.col), round_i(at.row))].land > 0.5f;
    }
    for (int32_t ray = 0; ray < RAYS; ray++) {
        shut += meets_land[ray];
        turns += meets_land[ray] != meets_land[(ray + 1) % RAYS];
    }
    if (depth_m > 4e5f) {
        return depth_m > 1.6e6f ? AREA_OCEAN : AREA_SEA;
    }
    return shut >= 9 && turns <= 2 ? AREA_BAY : shut >= 8 && turns == 4 ? AREA_STRAIT : AREA_SEA;
}

/* Lists the tracts that lie at least so deep, and no less deep than their neighbours, from the deepest. */
static int32_t list_hearts(const Finding *finding, float least_m) {
    const Grid *grid = &finding->land->grid;
    int32_t count = 0;
    for (int32_t i = 0; job_ok(finding->job) && i < grid_cells(grid); i++) {
        bool is_heart = finding->depth_m[i] >= least_m;
        for (int32_t heading = 0; is_heart && heading < HEADINGS; heading++) {
            int32_t beside =
                grid_index(grid, i % grid->width + HEADING_COL[heading], i / grid->width + HEADING_ROW[heading]);
            is_heart = finding->depth_m[beside] <= finding->depth_m[i] * (finding->depth_m[i] < 3 * least_m ? 1.2f : 1);
        }
        finding->hearts[count] = (Ranked){-finding->depth_m[i], i};
        count += is_heart;
    }
    sort_ranked(finding->job, finding->hearts, count);
    return job_ok(finding->job) ? count : 0;
}

static bool is_claimed(const Finding *finding, int32_t first_area, int32_t heart, float room_m) {
    const Grid *grid = &finding->land->grid;
    Vec3 place = place_of_cell(grid, heart);
    bool is_near = false;
    for (int32_t index = first_area; !is_near && index < BUFFER_COUNT(*finding->areas, Area); index++) {
        const Area *area = (const Area *)finding->areas->bytes + index;
        for (const struct SpinePoint *at = area->spine; at < area->spine + area->count; at++) {
            is_near |= vec_length(vec_sub(grid_place(grid, at->col, at->row), place)) <
                       0.5f * at->width_m + finding->depth_m[heart] + room_m;
        }
    }
    return is_near;
}

static void find_sort(const Finding *finding, AreaKind kind, float least_m, float room_m) {
    int32_t first = BUFFER_COUNT(*finding->areas, Area), open_seas = 0;
    measure_depth(finding);
    for (int32_t i = 0, count = list_hearts(finding, least_m); i < count; i++) {
        int32_t heart = finding->hearts[i].item;
        if (BUFFER_COUNT(*finding->areas, Area) - first < MOST_OF_A_SORT &&
            !is_claimed(finding, first, heart, room_m)) {
            Area area = trace_spine(finding, kind, heart);
            float height_m = finding->land->height_m[heart];
            area.kind = kind == AREA_SEA                           ? kind_of_water(finding, &area)
                        : kind == AREA_MOUNTAINS && height_m < 600 ? AREA_HILLS
                                                                   : kind;
            area.is_nameless =
                area.kind == AREA_SEA && (float)open_seas++ > grid_span_m(&finding->land->grid) / SPAN_M_PER_SEA;
            buffer_append(finding->job, finding->areas, &area, sizeof area);
        }
    }
}

/* One for each landmass that the sea surrounds. */
static void find_islands(const Finding *finding) {
    const Homeland *land = finding->land;
    uint8_t *is_named = SCRATCH_ZEROED(finding->job, uint8_t, land->landmasses.count + 1);
    for (int32_t i = 0; i < grid_cells(&land->grid); i++) {
        finding->is_beyond[i] = land->tracts[i].land < 0.5f;
    }
    measure_depth(finding);
    for (int32_t i = 0, named = 0, count = list_hearts(finding, 1.1f * cell_side_m(&land->grid)); i < count; i++) {
        int32_t heart = finding->hearts[i].item, label = land->tracts[heart].landmass;
        const Patch *patch = &land->landmasses.patch[label];
        if (label && !is_named[label] && (!patch->at_edge || patch->area_m2 < 0.2f * land->land_m2) &&
            named++ < 2 * MOST_OF_A_SORT) {
            Area area = trace_spine(finding, patch->area_m2 > 3e12 ? AREA_CONTINENT : AREA_ISLAND, heart);
            area.area_m2 = (float)patch->area_m2;
            buffer_append(finding->job, finding->areas, &area, sizeof area);
            is_named[label] = true;
        }
    }
}

void find_areas(Job *job, const Homeland *land, Buffer *areas) {
    const Grid *grid = &land->grid;
    ScratchMark mark = scratch_mark(job);
    int32_t count = grid_cells(grid);
    Finding finding = {job, land, areas, SCRATCH(job, uint8_t, count), NULL, NULL};
    finding.depth_m = FIELD(job, grid);
    finding.hearts = SCRATCH(job, Ranked, count);
    float *upland = FIELD(job, grid), *share = FIELD(job, grid), tract_m = cell_side_m(grid),
          span_m = grid_span_m(grid);
    if (!job_ok(job)) {
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        const Tract *tract = &land->tracts[i];
        finding.is_beyond[i] = tract->open_sea < 0.5f;
        upland[i] = tract->trait[TRAIT_MOUNTAINS] * smoothstep(0.02f, 0.1f, tract->slope);
    }
    find_sort(&finding, AREA_SEA, 2.5f * tract_m, span_m / 40);
    find_islands(&finding);
    field_blur(job, grid, upland, 1.5f * tract_m);
    for (int32_t i = 0; i < count; i++) {
        finding.is_beyond[i] = upland[i] < 0.4f;
    }
    find_sort(&finding, AREA_MOUNTAINS, 1.9f * tract_m, span_m / 30);
    for (AreaKind kind = AREA_FOREST; kind < AREA_KINDS; kind++) {
        int32_t tracts = 0;
        for (int32_t i = 0; i < count; i++) {
            bool is_kind = land->tracts[i].land > 0.5f && land->tracts[i].patch == PATCH_FOREST + (kind - AREA_FOREST);
            share[i] = is_kind && (upland[i] < 0.4f || kind == AREA_ICE) ? 1.0f : 0;
            tracts += share[i] > 0;
        }
        if (tracts >= 30) {
            field_blur(job, grid, share, 1.2f * tract_m);
            for (int32_t i = 0; i < count; i++) {
                finding.is_beyond[i] = share[i] < 0.5f;
            }
            find_sort(&finding, kind, 3.5f * tract_m, span_m / 12);
        }
    }
    scratch_release(job, mark);
}

int32_t find_peaks(Job *job, const Homeland *land, int32_t *cells, int32_t most) {
    const Grid *grid = &land->grid;
    ScratchMark mark = scratch_mark(job);
    Ranked *tops = SCRATCH(job, Ranked, grid_cells(grid));
    int32_t count = 0, reach = 8;
    for (int32_t i = 0; tops && i < grid_cells(grid); i++) {
        int32_t summit = land->tracts[i].summit, col = i % grid->width, row = i / grid->width;
        bool is_top = summit >= 0 && land->tracts[i].trait[TRAIT_MOUNTAINS] > 0.25f && row > 0 &&
                      row < grid->height - 1 && (grid->globe || (col > 0 && col < grid->width - 1));
        for (int32_t ring = 1; is_top && ring <= reach; ring *= 8) { /* the near ring settles most at once */
            for (int32_t near = 0, side = 2 * ring + 1; is_top && near < side * side; near++) {
                int32_t other =
                    land->tracts[grid_index(grid, col + near % side - ring, row + near / side - ring)].summit;
                is_top = other < 0 || land->surface_m[other] < land->surface_m[summit] ||
                         (land->surface_m[other] == land->surface_m[summit] && other >= summit);
            }
        }
        if (is_top) {
            tops[count++] = (Ranked){-land->surface_m[summit], summit};
        }
    }
    sort_ranked(job, tops, count);
    count = job_ok(job) ? min_i(count, most) : 0;
    for (int32_t i = 0; i < count; i++) {
        cells[i] = tops[i].item;
    }
    scratch_release(job, mark);
    return count;
}
