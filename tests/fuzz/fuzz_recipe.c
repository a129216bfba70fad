/* Any bytes as a recipe. One that is taken must come back from its own JSON unchanged, and make or refuse a world. */
#include "cuesta/cuesta.h"

#include <stdlib.h>
#include <string.h>

typedef struct Text {
    char *bytes;
    size_t count;
} Text;

static int append(void *user, const void *bytes, size_t count) {
    Text *text = user;
    text->bytes = realloc(text->bytes, text->count + count);
    memcpy(text->bytes + text->count, bytes, count);
    text->count += count;
    return 0;
}

static void require(int holds) {
    if (!holds) {
        abort();
    }
}

/* Its biomes must come back from a world's file too. */
static void make_small_world(cuesta_recipe *recipe) {
    cuesta_world *world = NULL, *loaded = NULL;
    Text file = {0}, before = {0}, after = {0};
    cuesta_recipe_set_size(recipe, 17, 0, NULL);
    cuesta_recipe_set_tries(recipe, 1, NULL);
    if (cuesta_generate(recipe, NULL, &world, NULL) == CUESTA_OK) {
        require(cuesta_world_save(world, append, &file, NULL) == CUESTA_OK);
        require(cuesta_world_load(file.bytes, file.count, NULL, &loaded, NULL) == CUESTA_OK);
        require(cuesta_world_json(world, "recipe", NULL, append, &before, NULL) == CUESTA_OK);
        require(cuesta_world_json(loaded, "recipe", NULL, append, &after, NULL) == CUESTA_OK);
        require(before.count == after.count && memcmp(before.bytes, after.bytes, before.count) == 0);
    }
    cuesta_world_free(world);
    cuesta_world_free(loaded);
    free(file.bytes);
    free(before.bytes);
    free(after.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    enum { ONE_WORLD_IN = 64 }; /* a world takes a thousand times as long as its recipe */
    cuesta_recipe *recipe = NULL, *again = NULL;
    cuesta_error error;
    Text first = {0}, second = {0};
    if (cuesta_recipe_from_json((const char *)bytes, count, NULL, NULL, NULL, &recipe, &error) != CUESTA_OK) {
        require(!recipe && error.message[0] && !strchr(error.message, '\033'));
        return 0;
    }
    require(cuesta_recipe_json(recipe, append, &first, NULL) == CUESTA_OK);
    require(cuesta_recipe_from_json(first.bytes, first.count, NULL, NULL, NULL, &again, NULL) == CUESTA_OK);
    require(cuesta_recipe_json(again, append, &second, NULL) == CUESTA_OK);
    require(first.count == second.count && memcmp(first.bytes, second.bytes, first.count) == 0);
    if (count % ONE_WORLD_IN == 0) {
        make_small_world(recipe);
    }
    cuesta_recipe_free(recipe);
    cuesta_recipe_free(again);
    free(first.bytes);
    free(second.bytes);
    return 0;
}
