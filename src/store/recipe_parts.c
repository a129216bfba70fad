/* recipe.origin, and recipe.TABLE for each table of content with its built-in rows: JSON, read as a recipe is. */
#include "store/part.h"

#include "world/recipe_json.h"

#define ORIGIN "origin"

typedef struct Gathering {
    Stream stream;
    Buffer text;
} Gathering;

static int gather_text(void *user, const void *bytes, size_t count) {
    Gathering *gathering = user;
    return !buffer_append(gathering->stream.job, &gathering->text, bytes, count);
}

static void write_gathered(Saving *saving, Gathering *gathering, const char *name) {
    if (buffer_append(gathering->stream.job, &gathering->text, "", 1)) {
        part_write_text(saving, 1, "recipe", name, gathering->text.bytes);
    }
    gathering->text.size = 0;
}

void write_recipe_parts(Saving *saving, const cuesta_world *world) {
    Job *job = saving->stream.job;
    cuesta_recipe recipe = world_recipe_view(world);
    Gathering gathering = {.text = {0}};
    stream_open(&gathering.stream, job, gather_text, &gathering);
    Json json = json_on(&gathering.stream, 0);
    json_open(&json, NULL, '{');
    json_number(&json, "width", recipe.width);
    json_number(&json, "height", recipe.height);
    recipe_write_search(&json, &recipe.search);
    json_close(&json, '}');
    write_gathered(saving, &gathering, ORIGIN);
    for (ContentId id = 0; id < CONTENT_COUNT; id++) {
        json = json_on(&gathering.stream, 1);
        rows_write(&json, NULL, content_type(id), content_rows(&world->content, id), LIST_WHOLE);
        write_gathered(saving, &gathering, content_type(id)->plural);
    }
    buffer_free(&job->host, &gathering.text);
}

/* The size may be under the least that a recipe can ask for, as a small globe's is. */
static void read_origin(Job *job, cuesta_world *world, const JsonValue *root) {
    enum { WIDTH, HEIGHT };
    static const char *const KEYS[] = {"width", "height", "seed_search"};
    json_expect(job, root, JSON_OBJECT, "an object");
    EACH_JSON (job, value, root) {
        int32_t key = json_key_among(job, value, NAME_LIST(KEYS, COUNT_OF(KEYS)));
        int32_t *side = key == WIDTH ? &world->recipe_width : &world->recipe_height;
        if (key > HEIGHT) {
            world->search = recipe_read_search(job, value);
        } else if (key >= 0 && json_to_count(job, value, "a whole number", side)) {
            *side = min_i(*side, CUESTA_MAX_SIDE);
        }
    }
}

bool read_recipe_part(Job *job, cuesta_world *world, const Part *part) {
    const char *names[CONTENT_COUNT], *text = part_text(job, part, 1);
    int32_t id = names_find(content_names(names), part->name);
    if (!job_ok(job) || (id < 0 && !text_equal(part->name, ORIGIN))) {
        return fail_unknown(job, part->head.name);
    }
    ScratchMark mark = scratch_mark(job);
    const JsonValue *root = json_parse(job, text, strlen(text));
    if (root && id < 0) {
        read_origin(job, world, root);
    } else if (root) {
        content_read(job, &world->content, (ContentId)id, root, LIST_WHOLE);
        world_index_biomes(world);
    }
    scratch_release(job, mark);
    if (!job_ok(job) && job->error.status != CUESTA_OUT_OF_MEMORY) {
        cuesta_error cause = job->error;
        job->error.status = CUESTA_OK;
        job_fail(job, CUESTA_BAD_DATA, "the world file's '%s' is damaged, or from a newer release; upgrade Cuesta (%s)",
                 part->head.name, cause.message);
    }
    return job_ok(job);
}

/* Reading has checked all. */
bool check_recipe_parts(Job *job, cuesta_world *world) {
    (void)world;
    return job_ok(job);
}
