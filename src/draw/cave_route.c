/* The way through a cave that its cutaway follows: from the entrance, as far and as deep as can be. */
#include "draw/cave_survey.h"

#define SIDE_PASSAGES_M 90.0f /* how far from the route they are shown */
#define FORESHORTENING 0.8f
enum { MOST_ROUTED = 1024 };

/* One passage, as the search reaches it. */
typedef struct Reached {
    PassageView view;
    float level_m;  /* its length in plan */
    float effort_m; /* the same, but a shaft is avoided and dripstone sought out */
    float far_m;    /* the effort from the start to its far end; FAR_M until it is reached */
    int32_t before; /* the passage that leads to it, or -1 */
    bool is_reversed, is_on_map, is_done;
    float end_m, direction, aside_m; /* on the unrolled line; `direction` is 0 until it is put there */
} Reached;

static bool is_on_map(const cuesta_world *world, PassageView view) {
    bool is_on = view.count >= 2;
    for (int32_t i = 0; i < view.count; i++) {
        float col = world_col(world, view.points[i].x_m), row = world_row(world, view.points[i].y_m);
        is_on &=
            col >= 0 && row >= 0 && col <= (float)(world->grid.width - 1) && row <= (float)(world->grid.height - 1);
    }
    return is_on;
}

static cuesta_point far_end(const Reached *passage) {
    return passage->view.points[passage->is_reversed ? 0 : passage->view.count - 1];
}

static void reach_from(Reached *all, int32_t count, cuesta_point at, int32_t before, float so_far_m) {
    for (Reached *next = all; next < all + count; next++) {
        for (int32_t end = 0; next->is_on_map && !next->is_done && end < 2; end++) {
            cuesta_point point = next->view.points[end ? next->view.count - 1 : 0];
            if (point.x_m == at.x_m && point.y_m == at.y_m && point.z_m == at.z_m &&
                so_far_m + next->effort_m < next->far_m) {
                next->far_m = so_far_m + next->effort_m;
                next->before = before;
                next->is_reversed = end;
            }
        }
    }
}

/* Fills `order` with the passages as they are reached, and gives how many. */
static int32_t search_passages(Reached *all, int32_t count, cuesta_point start, int32_t *order) {
    for (int32_t i = 0; i < count; i++) {
        all[i].far_m = FAR_M;
        all[i].is_done = false;
    }
    reach_from(all, count, start, -1, 0);
    for (int32_t done = 0;; done++) {
        int32_t nearest = -1;
        for (int32_t i = 0; i < count; i++) {
            nearest = !all[i].is_done && all[i].far_m < (nearest < 0 ? FAR_M : all[nearest].far_m) ? i : nearest;
        }
        if (nearest < 0) {
            return done;
        }
        order[done] = nearest;
        all[nearest].is_done = true;
        reach_from(all, count, far_end(&all[nearest]), nearest, all[nearest].far_m);
    }
}

/* A way out, or under water, makes the best end. */
static int32_t best_end(const Reached *all, const int32_t *order, int32_t count, cuesta_point start) {
    int32_t best = order[0];
    float most = -FAR_M;
    for (int32_t i = 0; i < count; i++) {
        const Reached *passage = &all[order[i]];
        float worth = passage->far_m * (passage->view.kind == PASSAGE_ENTRANCE ? 1.5f
                                        : passage->view.is_flooded             ? 1.2f
                                                                               : 1) +
                      5 * clamp_f(start.z_m - far_end(passage).z_m, -1e4f, 1e4f);
        best = worth > most ? order[i] : best;
        most = max_f(worth, most);
    }
    return best;
}

/* Gives the index of its first passage. */
static int32_t choose_cave(const cuesta_world *world, int32_t *chosen, int32_t *count) {
    int32_t most = 0, best_first = 0;
    for (int32_t cave = 0, first = 0; cave < feature_count(world, FEATURE_CAVES); cave++) {
        int32_t end = cave_passages_end(world, cave, first), shown = 0;
        for (int32_t index = first; index < end; index++) {
            shown += is_on_map(world, passage_view(world, index));
        }
        if (shown > most) {
            most = shown;
            best_first = first;
            *chosen = cave;
            *count = min_i(end - first, MOST_ROUTED);
        }
        first = end;
    }
    return best_first;
}

static void unroll_passages(CaveRoute *route, Reached *all, const int32_t *order, int32_t reached, int32_t last,
                            int32_t first) {
    for (int32_t at = last; at >= 0; at = all[at].before) {
        all[at].direction = 1;
        route->length_m += all[at].level_m;
    }
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < reached; i++) {
            Reached *passage = &all[order[i]];
            const Reached *before = passage->before < 0 ? NULL : &all[passage->before];
            if (pass == 1 && passage->direction == 0 && before && before->direction != 0 &&
                before->aside_m < SIDE_PASSAGES_M) {
                bool goes_right = before->end_m < SIDE_PASSAGES_M ||
                                  (before->end_m < route->length_m - SIDE_PASSAGES_M && order[i] & 1);
                passage->direction = before->direction != 1 ? before->direction
                                     : goes_right           ? FORESHORTENING
                                                            : -FORESHORTENING;
                passage->aside_m = before->aside_m + passage->level_m;
            }
            passage->end_m = (before ? before->end_m : 0) + passage->direction * passage->level_m;
            if (passage->direction != 0 && (passage->direction == 1) == (pass == 0)) {
                route->passages[route->count++] = (UnrolledPassage){first + order[i], passage->is_reversed, pass == 0,
                                                                    before ? before->end_m : 0, passage->direction};
            }
        }
    }
}

CaveRoute cave_route(Job *job, const cuesta_world *world) {
    CaveRoute route = {.cave = -1};
    int32_t count = 0, first = choose_cave(world, &route.cave, &count), start = -1;
    Reached *all = SCRATCH_ZEROED(job, Reached, count);
    int32_t *order = SCRATCH(job, int32_t, count);
    route.passages = SCRATCH(job, UnrolledPassage, count);
    for (int32_t i = count - 1; job_ok(job) && i >= 0; i--) {
        all[i].view = passage_view(world, first + i);
        all[i].is_on_map = is_on_map(world, all[i].view);
        start = all[i].is_on_map ? i : start;
        for (int32_t point = 1; point < all[i].view.count; point++) {
            all[i].level_m += cave_points_apart_m(world, all[i].view.points[point - 1], all[i].view.points[point]);
        }
        all[i].effort_m =
            all[i].view.kind == PASSAGE_SHAFT ? 120 : all[i].level_m * (all[i].view.has_dripstone ? 0.7f : 1);
    }
    if (start < 0) {
        return route;
    }
    cuesta_point from = all[start].view.points[0];
    int32_t reached = search_passages(all, count, from, order);
    if (start > 0 || column_number(world, CAVES_KIND, route.cave) == CAVE_LAVA_TUBE) {
        from = far_end(&all[order[reached - 1]]); /* it is entered midway, so it is shown from end to end */
        reached = search_passages(all, count, from, order);
    }
    unroll_passages(&route, all, order, reached, best_end(all, order, reached, from), first);
    return route;
}
