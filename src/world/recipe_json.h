/* A recipe from JSON and back. */
#ifndef CUESTA_WORLD_RECIPE_JSON_H
#define CUESTA_WORLD_RECIPE_JSON_H

#include "world/settings.h"

enum { RECIPE_FORMAT = 1 };

void recipe_write(Stream *stream, const cuesta_recipe *recipe);

/* The member "seed_search", which is written only if there was one. */
SeedSearch recipe_read_search(Job *job, const JsonValue *object);
void recipe_write_search(Json *json, const SeedSearch *search);

#endif
