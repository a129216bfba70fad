// Never run: `tsc` holds that the generated glue refuses these mistakes.
import type { Pointer } from "../src/api.js";
import type { Call } from "../src/engine.js";

export function mistakes(call: Call, recipe: Pointer<"cuesta_recipe">): void {
    const { c, host, structs } = call.engine;
    const world = call.make("cuesta_generate", recipe, host);
    c.cuesta_world_free(world);
    // @ts-expect-error: no such function
    call.make("cuesta_generat", recipe, host);
    // @ts-expect-error: an argument is missing
    call.make("cuesta_generate", recipe);
    // @ts-expect-error: two are swapped
    call.make("cuesta_generate", host, recipe);
    // @ts-expect-error: it makes a world
    c.cuesta_recipe_free(world);
    // @ts-expect-error: it takes no error
    call.run("cuesta_world_free", world);
    // @ts-expect-error: it writes no stream
    call.bytes("cuesta_generate", recipe);
    // @ts-expect-error: no such field
    call.struct("cuesta_draw_options", "a drawing", {}, { parents: world });
    // @ts-expect-error: it gives another struct
    structs.read("cuesta_layer_info", c.cuesta_world_about(world));
}
