/* The built-in plants. Their limits are rough, model-labelled summaries of where each grows. */
#include "region/region.h"

#include "people/language.h"
#include "world/kept_species.h"

#define DRY_LAND 0, 0
static const cuesta_species SPECIES[] = {
    /* name, form, height, crown, temperature, precipitation, abundance, waterside, in water */
    {"oak", CUESTA_PLANT_BROADLEAF, 22, 12, {6, 17}, {450, 2200}, 1, DRY_LAND},
    {"beech", CUESTA_PLANT_BROADLEAF, 27, 10, {5, 13}, {700, 2500}, 0.9f, DRY_LAND},
    {"ash", CUESTA_PLANT_BROADLEAF, 23, 9, {6, 14}, {600, 2000}, 0.5f, 0.3f, 0},
    {"birch", CUESTA_PLANT_BROADLEAF, 15, 6, {-4, 10}, {350, 3500}, 0.6f, DRY_LAND},
    {"willow", CUESTA_PLANT_BROADLEAF, 13, 10, {-2, 20}, {50, 4000}, 1.5f, 1, 0},
    {"alder", CUESTA_PLANT_BROADLEAF, 17, 7, {1, 15}, {500, 5000}, 1, 0.95f, 0},
    {"pine", CUESTA_PLANT_CONIFER, 22, 7, {-3, 17}, {300, 1500}, 0.45f, DRY_LAND},
    {"spruce", CUESTA_PLANT_CONIFER, 28, 6, {-6, 7}, {400, 5000}, 1.4f, DRY_LAND},
    {"larch", CUESTA_PLANT_CONIFER, 22, 6, {-16, 3}, {150, 1500}, 1, DRY_LAND},
    {"cedar", CUESTA_PLANT_CONIFER, 38, 9, {5, 18}, {1600, 9000}, 1, DRY_LAND},
    {"holm_oak", CUESTA_PLANT_BROADLEAF, 13, 9, {13, 21}, {350, 1100}, 1, DRY_LAND},
    {"olive", CUESTA_PLANT_BROADLEAF, 7, 6, {14, 22}, {250, 750}, 0.7f, DRY_LAND},
    {"laurel", CUESTA_PLANT_BROADLEAF, 18, 9, {14, 22}, {1000, 6000}, 1, DRY_LAND},
    {"acacia", CUESTA_PLANT_BROADLEAF, 9, 11, {19, 36}, {150, 1200}, 1, DRY_LAND},
    {"teak", CUESTA_PLANT_BROADLEAF, 27, 11, {21, 32}, {900, 2500}, 1, DRY_LAND},
    {"fig", CUESTA_PLANT_BROADLEAF, 26, 14, {19, 32}, {1200, 12000}, 0.8f, 0.2f, 0},
    {"kapok", CUESTA_PLANT_BROADLEAF, 45, 18, {22, 32}, {1700, 12000}, 0.4f, DRY_LAND},
    {"palm", CUESTA_PLANT_PALM, 17, 6, {21, 33}, {1100, 12000}, 0.5f, 0.4f, 0},
    {"date_palm", CUESTA_PLANT_PALM, 16, 7, {18, 38}, {0, 500}, 2, 1, 0},
    {"hazel", CUESTA_PLANT_SHRUB, 4, 3.5f, {4, 16}, {550, 4000}, 1, DRY_LAND},
    {"hawthorn", CUESTA_PLANT_SHRUB, 4, 3, {5, 17}, {400, 1600}, 0.8f, DRY_LAND},
    {"heather", CUESTA_PLANT_SHRUB, 0.5f, 1.8f, {0, 10}, {700, 6000}, 1, DRY_LAND},
    {"juniper", CUESTA_PLANT_SHRUB, 2, 2.2f, {-5, 16}, {200, 1100}, 0.6f, DRY_LAND},
    {"dwarf_willow", CUESTA_PLANT_SHRUB, 0.3f, 1.4f, {-18, 2}, {100, 4000}, 1, DRY_LAND},
    {"sagebrush", CUESTA_PLANT_SHRUB, 1, 1.5f, {2, 18}, {60, 450}, 1, DRY_LAND},
    {"myrtle", CUESTA_PLANT_SHRUB, 2.5f, 2.5f, {13, 23}, {350, 1300}, 1, DRY_LAND},
    {"thornbush", CUESTA_PLANT_SHRUB, 2, 2.5f, {17, 38}, {30, 1000}, 1, DRY_LAND},
    {"tree_fern", CUESTA_PLANT_SHRUB, 4, 3, {13, 32}, {1100, 12000}, 1, DRY_LAND},
    {"cactus", CUESTA_PLANT_SUCCULENT, 4, 1.2f, {16, 32}, {60, 400}, 0.5f, DRY_LAND},
    {"reed", CUESTA_PLANT_REED, 2, 2, {-2, 34}, {0, 12000}, 3, 1, 1},
};

const cuesta_species *cuesta_species_at(int32_t index) {
    return index >= 0 && index < COUNT_OF(SPECIES) ? &SPECIES[index] : NULL;
}

static bool is_within(float value, float low, float high) { return value >= low && value <= high; }

static const char *species_fault(const cuesta_species *species) {
    if (!species->name || !*species->name || (uint32_t)species->form > CUESTA_PLANT_REED) {
        return "a name and a known form";
    }
    if (!is_within(species->height_m, 0.01f, 200) || !is_within(species->crown_m, 0.01f, 60)) {
        return "a height_m from 0.01 to 200 and a crown_m from 0.01 to 60";
    }
    if (!is_within(species->temperature_c[0], -200, species->temperature_c[1]) || species->temperature_c[1] > 200 ||
        !is_within(species->precipitation_mm[0], 0, species->precipitation_mm[1]) ||
        species->precipitation_mm[1] > 1e6f) {
        return "a temperature_c (within 200 of 0) and a precipitation_mm (0 to 1000000) that each run from low to high";
    }
    return is_within(species->abundance, 0, 1000) && is_within(species->waterside, 0, 1)
               ? NULL
               : "an abundance from 0 to 1000 and a waterside from 0 to 1";
}

static bool check_species(Job *job, const cuesta_species *table, int32_t count) {
    if (count < 0 || count > MOST_SPECIES) {
        return job_fail(job, CUESTA_BAD_ARGUMENT, "a table cannot hold %d species: give 0 to %d", count, MOST_SPECIES);
    }
    for (int32_t i = 0; i < count; i++) {
        const char *fault = species_fault(&table[i]);
        if (fault) {
            return job_fail(job, CUESTA_BAD_ARGUMENT, "species %d needs %s", i + 1, fault);
        }
    }
    return true;
}

bool choose_species(Job *job, const cuesta_world *world, cuesta_region_options *options) {
    if (!options->species) {
        options->species = world_species(job, world, &options->species_count);
    }
    if (!options->species) {
        options->species = SPECIES;
        options->species_count = COUNT_OF(SPECIES);
    }
    return job_ok(job) && check_species(job, options->species, options->species_count);
}

static void keep_species(Job *job, const cuesta_species *species, int32_t number, Buffer *table) {
    KeptSpecies kept = {.form = species->form,
                        .in_water = species->in_water != 0,
                        .height_m = species->height_m,
                        .crown_m = species->crown_m,
                        .temperature_c = {species->temperature_c[0] + 0.0f, species->temperature_c[1] + 0.0f},
                        .precipitation_mm = {species->precipitation_mm[0] + 0.0f, species->precipitation_mm[1] + 0.0f},
                        .abundance = species->abundance + 0.0f, /* adding 0 turns -0 into what a recipe file holds */
                        .waterside = species->waterside + 0.0f};
    bool is_text = strlen(species->name) < sizeof kept.name;
    for (const char *at = species->name; is_text && *at;) {
        is_text = next_code_point(&at) != 0xfffd;
    }
    if (!is_text) {
        job_fail(job, CUESTA_BAD_ARGUMENT, "species %d needs a name of at most %d bytes of UTF-8", number,
                 SPECIES_NAME_BYTES - 1);
    }
    text_format(kept.name, sizeof kept.name, "%s", species->name);
    buffer_append(job, table, &kept, sizeof kept);
}

cuesta_status cuesta_recipe_set_species(cuesta_recipe *recipe, const cuesta_species *species, int32_t count,
                                        cuesta_error *error) {
    Job job;
    Buffer table = {0};
    job_begin(&job, recipe ? &recipe->host : NULL);
    if (!recipe) {
        job_fail(&job, CUESTA_BAD_ARGUMENT, "the recipe is NULL; make one with cuesta_recipe_new");
    } else if (species && check_species(&job, species, count)) {
        buffer_append(&job, &table, NULL, count == 0 ? sizeof(KeptSpecies) : 0);
        for (int32_t i = 0; i < count; i++) {
            keep_species(&job, &species[i], i + 1, &table);
        }
    }
    if (recipe && job_ok(&job)) {
        buffer_free(&job.host, &recipe->species);
        recipe->species = table;
    } else {
        buffer_free(&job.host, &table);
    }
    return job_end(&job, error);
}
