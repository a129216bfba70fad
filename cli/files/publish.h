/* What every command that makes a world does with it. Both complain before they return anything but DONE. */
#ifndef CUESTA_CLI_FILES_PUBLISH_H
#define CUESTA_CLI_FILES_PUBLISH_H

#include "call/command.h"

/* Once the inputs are read, and before the work: refuses an --out where the world may not go. */
Exit world_claim(const Call *call, bool with_recipe);

/* Writes world.cuesta and map.png into --out, with recipe.json if `with_recipe`, and reports on the new world. */
Exit world_publish(const Call *call, const cuesta_world *world, bool with_recipe);

#endif
