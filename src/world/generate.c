/* Running the stages, and trying seeds until a world meets the recipe's conditions. */
#include "world/build.h"

enum { SCREENING_SIDE = 45, SCREENING_ROWS = 32 }; /* about as many cells either way */

typedef struct Stage {
    const char *name;
    void (*run)(Build *);
    int32_t rank;
    float cost;
} Stage;

static const Stage STAGES[] = {
#define STAGE(rank, name, function, cost) {name, function, rank, cost},
#include "world/tables/all.def"
};

/* Two stages of one rank stop the compile here, as only one of them would run. */
enum {
#define STAGE(rank, name, function, cost) STAGE_OF_RANK_##rank = 1 / ((rank) > 0),
#include "world/tables/all.def"
};

static const Stage *stage_after(int32_t rank) {
    const Stage *next = NULL;
    for (const Stage *stage = STAGES; stage < STAGES + COUNT_OF(STAGES); stage++) {
        next = stage->rank > rank && (!next || stage->rank < next->rank) ? stage : next;
    }
    return next;
}

static bool figures_are_known(const Build *build) {
    bool known = true;
    for (int32_t i = 0; i < build->recipe->condition_count; i++) {
        known &= cuesta_world_figure(build->world, build->recipe->conditions[i].figure, NULL) != 0;
    }
    return known;
}

void build_run_stages(Build *build, double started_ms) {
    Job *job = build->job;
    ScratchMark mark = scratch_mark(job);
    float total_cost = 0;
    for (int32_t i = 0; i < COUNT_OF(STAGES); i++) {
        total_cost += STAGES[i].cost;
    }
    recipe_find_changes(build->recipe, build->grid, build->world->settings, build->is_changed);
    job->stage_to = 0;
    for (const Stage *stage = stage_after(0); stage && job_ok(job); stage = stage_after(stage->rank)) {
        job->stage = build->is_screening ? "screening" : stage->name;
        job->stage_from = job->stage_to;
        job->stage_to += build->is_screening ? 0 : stage->cost / total_cost;
        double stage_started_ms = job_clock_ms(job);
        if (job_progress(job, 0)) {
            stage->run(build);
        }
        if (job->host.clock_ms) {
            named_number_set(job, &build->world->timings_ms, stage->name, job_clock_ms(job) - stage_started_ms);
            named_number_set(job, &build->world->timings_ms, "total", job_clock_ms(job) - started_ms);
        }
        if (build->is_screening && figures_are_known(build)) {
            break;
        }
    }
    if (job_progress(job, 1) && !build->is_screening) {
        warn_of_limits(build);
    }
    scratch_release(job, mark);
}

/* A coarse candidate keeps the settings that the full grid gives. */
static cuesta_world *build_world(Job *job, const cuesta_recipe *recipe, const Grid *grid, bool is_screening,
                                 double started_ms) {
    cuesta_world *world = world_new(job, recipe, grid);
    if (world) {
        world->grid = is_screening ? grid_at_most(grid, grid->globe ? SCREENING_ROWS : SCREENING_SIDE) : *grid;
        Build build = {
            .job = job, .world = world, .recipe = recipe, .grid = &world->grid, .is_screening = is_screening};
        build_run_stages(&build, started_ms);
    }
    return world;
}

typedef struct Record {
    int32_t failures;
    double closest; /* of the values that failed */
} Record;

static double required_figure(Job *job, const cuesta_world *world, const char *name) {
    double value = 0;
    if (job_ok(job) && !cuesta_world_figure(world, name, &value)) {
        int32_t count = BUFFER_COUNT(world->figures, NamedNumber);
        const char **names = SCRATCH(job, const char *, count);
        for (int32_t i = 0; job_ok(job) && i < count; i++) {
            names[i] = ((const NamedNumber *)world->figures.bytes)[i].name;
        }
        names_require(job, NAME_LIST(names, job_ok(job) ? count : 0), "figure", name);
    }
    return value;
}

/* A coarse world sees fewer lakes and lower peaks than the real one, so it is given the benefit of the doubt: by a
 * margin, and by the most that a full world has yet surprised us. */
static bool meets_conditions(Job *job, const cuesta_recipe *recipe, const cuesta_world *world, const double *doubt,
                             double *values, Record *records) {
    bool all = true;
    for (int32_t i = 0; i < recipe->condition_count; i++) {
        const Condition *condition = &recipe->conditions[i];
        double sign = condition->at_least ? 1 : -1;
        values[i] = required_figure(job, world, condition->figure);
        double hoped = values[i] + (doubt ? sign * (doubt[i] + 0.05 * abs_d(condition->bound)) : 0);
        if (sign * hoped < sign * condition->bound) {
            bool closer = records[i].failures++ == 0 || sign * values[i] > sign * records[i].closest;
            records[i].closest = closer ? values[i] : records[i].closest;
            all = false;
        }
    }
    return all && job_ok(job);
}

static void explain_failure(Job *job, const cuesta_recipe *recipe, const Record *records) {
    char text[sizeof job->error.message] = "";
    size_t length = 0;
    for (int32_t i = 0; i < recipe->condition_count; i++) {
        const Condition *condition = &recipe->conditions[i];
        if (records[i].failures > 0) {
            length += text_format(text + length, sizeof text - length, " %s%s%g failed %d times (closest %.4g);",
                                  condition->figure, condition->at_least ? ">=" : "<=", condition->bound,
                                  records[i].failures, records[i].closest);
        }
    }
    job_fail(job, CUESTA_NOT_MET,
             "no world met the conditions in %d tries:%s relax them, change the settings or allow more tries",
             recipe->tries, text);
}

/* The first few candidates are built in full whatever the coarse pass says, to learn how far that can be trusted. */
static cuesta_world *search_seeds(Job *job, const cuesta_recipe *original, const Grid *grid, double started_ms) {
    enum { TRUSTED_AFTER = 3 };
    cuesta_recipe recipe = *original;
    Record records[MOST_CONDITIONS] = {{0, 0}}, unheeded[MOST_CONDITIONS] = {{0, 0}};
    double doubt[MOST_CONDITIONS] = {0}, coarse[MOST_CONDITIONS] = {0}, full[MOST_CONDITIONS] = {0};
    for (int32_t attempt = 0; attempt < recipe.tries && job_ok(job); attempt++) {
        cuesta_world *world = build_world(job, &recipe, grid, true, started_ms);
        bool is_trusted = attempt >= TRUSTED_AFTER;
        bool promising = meets_conditions(job, &recipe, world, doubt, coarse, is_trusted ? records : unheeded);
        cuesta_world_free(world);
        if (promising || !is_trusted) {
            world = build_world(job, &recipe, grid, false, started_ms);
            if (meets_conditions(job, &recipe, world, NULL, full, records)) {
                world->search = recipe_search(original);
                return world;
            }
            cuesta_world_free(world);
            for (int32_t i = 0; i < recipe.condition_count; i++) {
                doubt[i] = max_d(doubt[i], recipe.conditions[i].at_least ? full[i] - coarse[i] : coarse[i] - full[i]);
            }
        }
        next_seed(recipe.seed);
    }
    explain_failure(job, &recipe, records);
    return NULL;
}

cuesta_status cuesta_generate(const cuesta_recipe *recipe, const cuesta_host *host, cuesta_world **world,
                              cuesta_error *error) {
    Job job;
    job_begin(&job, host);
    double started_ms = job_clock_ms(&job);
    Grid grid;
    cuesta_world *made = NULL;
    if (!recipe) {
        job_fail(&job, CUESTA_BAD_ARGUMENT, "the recipe is NULL; make one with cuesta_recipe_new");
    } else if (world && recipe_has_its_images(&job, recipe) && recipe_grid(&job, recipe, &grid)) {
        made = recipe->condition_count ? search_seeds(&job, recipe, &grid, started_ms)
                                       : build_world(&job, recipe, &grid, false, started_ms);
    }
    return world_deliver(&job, made, world, error);
}
