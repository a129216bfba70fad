/* The colours of peoples' lands. */
#include "draw/canvas.h"

#include "cuesta/people.h"

#define PALE_PAPER 0xfdfaf0

enum { TINTS = 12 };

void canvas_choose_people_tints(const Canvas *canvas, uint32_t colours[256], uint8_t *is_border) {
    static const uint32_t PALETTE[TINTS] = {0xe8a59a, 0xecd07c, 0xa6cc8c, 0xbfa8d8, 0xf0b47a, 0x8ecbb8,
                                            0xe2a6c6, 0xcbd07e, 0xc9a888, 0xa4b4e0, 0xb8bcc4, 0x8cb890};
    const cuesta_world *world = canvas->whole;
    const uint8_t *people = world_layer_values(canvas->job, world, LAYER_PEOPLE);
    uint64_t neighbours[CUESTA_MAX_PEOPLES] = {0};
    for (int32_t i = 0, width = world->grid.width; people && job_ok(canvas->job) && i < grid_cells(&world->grid); i++) {
        const uint8_t beside[] = {people[max_i(i - 1, 0)], people[i < width ? i : i - width]};
        for (int32_t side = i % width == 0; side < 2; side++) {
            if (beside[side] != people[i]) {
                if (is_border) {
                    is_border[i] = true;
                }
                neighbours[max_i(people[i], beside[side]) % CUESTA_MAX_PEOPLES] |=
                    1ull << min_i(people[i], beside[side]) % CUESTA_MAX_PEOPLES;
            }
        }
    }
    colours[0] = 0xf1efe8;
    for (int32_t id = 1; id < 256; id++) {
        bool clashes = true;
        for (int32_t tint = id - 1; clashes && tint < id - 1 + TINTS; tint++) {
            colours[id] = PALETTE[tint % TINTS];
            clashes = false;
            for (int32_t other = 1; other < min_i(id, CUESTA_MAX_PEOPLES); other++) {
                clashes |= neighbours[id % CUESTA_MAX_PEOPLES] >> other & 1 && colours[other] == colours[id];
            }
        }
    }
}

/* The tint of a cell of sea is that of any land beside it, so that colour runs up to the very shore. */
static uint8_t tinting_people(const Grid *map, const uint8_t *people, int32_t cell) {
    const int32_t steps[] = {
        0, 1, -1, map->width, -map->width, map->width + 1, map->width - 1, 1 - map->width, -1 - map->width};
    uint8_t holder = 0;
    for (int32_t i = 0; !holder && i < COUNT_OF(steps); i++) {
        holder = people[clamp_i(cell + steps[i], 0, grid_cells(map) - 1)];
    }
    return holder;
}

/* In the tint half way between a land's rim and its middle. */
static void list_peoples_shown(Canvas *canvas, const uint32_t colours[256]) {
    const uint8_t *people = world_layer_values(canvas->job, canvas->world, LAYER_PEOPLE);
    uint32_t tints[256];
    bool shows[256] = {false};
    for (int32_t i = 0; job_ok(canvas->job) && i < grid_cells(&canvas->world->grid); i++) {
        uint8_t water = world_class_or(canvas->world, LAYER_WATER, i, WATER_LAND);
        shows[people ? people[i] : 0] |= water != WATER_SEA && water != WATER_LAKE;
    }
    for (int32_t id = 0; id < 256; id++) {
        tints[id] = colour_between(colours[id], PALE_PAPER, 0.3f);
    }
    legend_set_subject(canvas->legend, "Peoples and roads");
    canvas_list_peoples(canvas, tints, shows);
}

/* Full colour along borders and coasts, and paler within, as hand-tinted maps have it. */
void canvas_tint_peoples(Canvas *canvas, uint32_t colours[256]) {
    Job *job = canvas->job;
    const Grid *map = &canvas->whole->grid;
    ScratchMark mark = scratch_mark(job);
    const uint8_t *held = world_layer_values(job, canvas->whole, LAYER_PEOPLE),
                  *people = held ? held : SCRATCH_ZEROED(job, uint8_t, grid_cells(map));
    uint8_t *is_border = SCRATCH_ZEROED(job, uint8_t, grid_cells(map));
    float *inside_m = FIELD(job, map), *colour[3],
          band_m = max_f(9 * canvas->unit * (float)canvas->grid.row_m, 2 * (float)map->row_m);
    if (job_ok(job)) {
        canvas_choose_people_tints(canvas, colours, is_border);
    }
    field_distance(job, map, is_border, inside_m);
    for (int32_t channel = 0; channel < 3; channel++) {
        colour[channel] = FIELD(job, map);
        for (int32_t i = 0; job_ok(job) && i < grid_cells(map); i++) {
            uint8_t holder = inside_m[i] < band_m ? tinting_people(map, people, i) : people[i];
            colour[channel][i] = lerp_f(colour_channel(colours[holder], channel), colour_channel(PALE_PAPER, channel),
                                        0.1f + 0.42f * smoothstep(0, band_m, inside_m[i]));
        }
        field_blur(job, map, colour[channel], 0.6f * (float)map->row_m);
    }
    canvas_tint_whole(canvas, colour);
    list_peoples_shown(canvas, colours);
    scratch_release(job, mark);
}
