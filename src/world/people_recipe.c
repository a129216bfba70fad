/* A recipe's own peoples: checking them, and reading them back from a world. */
#include "world/people.h"

#include "base/caller.h"

const char *cuesta_voice_at(int32_t index) {
    return index >= 0 && index < voice_names().count ? names_at(voice_names(), index) : NULL;
}

static void copy_folk_text(Job *job, const char *what, const char *text, char copy[WORD_BYTES]) {
    bool is_sound = !text || strlen(text) < WORD_BYTES;
    for (const char *at = text; is_sound && at && *at;) {
        uint32_t point = next_code_point(&at);
        is_sound = point >= ' ' && (point < 0x7f || point > 0x9f) && point != 0xfffd && (point & 0xfffe) != 0xfffe &&
                   (point < 0xfdd0 || point > 0xfdef);
    }
    if (is_sound) {
        text_format(copy, WORD_BYTES, "%s", text ? text : "");
    } else {
        job_fail(job, CUESTA_BAD_ARGUMENT, "a people's %s must be one line of UTF-8 text, of at most %d bytes", what,
                 WORD_BYTES - 1);
    }
}

static double folk_number(Job *job, const char *what, double value, double low, double high) {
    return check_range(job, what, value, low, high) ? round_to_printed(value) + 0.0 : 0;
}

static bool folk_from_caller(Job *job, const cuesta_people *people, Folk *folk) {
    const double likings[TRAITS] = {people->coast, people->marsh, people->mountains, people->forest};
    memset(folk, 0, sizeof *folk);
    copy_folk_text(job, "name", people->name, folk->name);
    copy_folk_text(job, "capital", people->capital, folk->capital);
    copy_folk_text(job, "voice", people->voice, folk->voice);
    if (folk->voice[0]) {
        names_require(job, voice_names(), "voice", folk->voice);
    }
    folk->temperature_c = folk_number(job, "temperature_c", people->temperature_c, -60, 60);
    folk->precipitation_mm = folk_number(job, "precipitation_mm", people->precipitation_mm, 0, 20000);
    for (int32_t trait = 0; trait < TRAITS; trait++) {
        folk->liking[trait] = folk_number(job, TRAIT_NAMES[trait], likings[trait], -1, 1);
    }
    folk->vigour = folk_number(job, "vigour", people->vigour, 0.1, 10);
    return job_ok(job);
}

static void add_folk(Job *job, cuesta_recipe *recipe, const Folk *folk) {
    for (const Folk *other = recipe->folks; other < recipe->folks + recipe->folk_count; other++) {
        bool same_name = folk->name[0] && text_equal(folk->name, other->name);
        if (same_name || (folk->capital[0] && text_equal(folk->capital, other->capital))) {
            job_fail(job, CUESTA_BAD_ARGUMENT, "two peoples have the %s '%s'; give each its own",
                     same_name ? "name" : "capital", same_name ? folk->name : folk->capital);
        }
    }
    if (recipe->folk_count == CUESTA_MAX_PEOPLES) {
        job_fail(job, CUESTA_BAD_ARGUMENT, "a recipe takes at most %d peoples", CUESTA_MAX_PEOPLES);
    } else if (job_ok(job)) {
        recipe->folks[recipe->folk_count++] = *folk;
    }
}

cuesta_status cuesta_recipe_add_people(cuesta_recipe *recipe, const cuesta_people *people, cuesta_error *error) {
    Job job;
    cuesta_people own = cuesta_default_people();
    Folk folk;
    job_begin(&job, NULL);
    if (!recipe) {
        check_given(&job, "the recipe", recipe);
    } else if (!people) {
        recipe->folk_count = 0;
    } else if (job_read_struct(&job, "cuesta_people", &own, sizeof own, people) &&
               folk_from_caller(&job, &own, &folk)) {
        add_folk(&job, recipe, &folk);
    }
    return job_end(&job, error);
}

bool world_folk(const cuesta_world *world, int32_t index, Folk *folk) {
    size_t bytes = kept_count(world, KEPT_OWN_PEOPLES);
    const uint8_t *saved = world->kept[KEPT_OWN_PEOPLES].records;
    if (index < 0 || (size_t)index >= bytes / sizeof *folk) {
        return false;
    }
    memcpy(folk, saved + (size_t)index * sizeof *folk, sizeof *folk);
    return !folk->name[WORD_BYTES - 1] && !folk->capital[WORD_BYTES - 1] && !folk->voice[WORD_BYTES - 1];
}
