// Prints the calls of the C API that cuesta-core.wasm holds: all but the extras. Only a call that the package makes
// behind a promise can be an extra, and `engine.loadExtras()` must come before it.
import { readFileSync } from "node:fs";

const EXTRA_HEADERS = ["kernels.h", "habitat.h", "meshes.h", "paths.h"];
const EXTRA_CALLS = ["cuesta_export", "cuesta_import", "cuesta_carve_caverns"];

const { functions } = JSON.parse(readFileSync(new URL("../../include/cuesta/api.json", import.meta.url), "utf8"));
for (const { name, header } of functions) {
    if (!EXTRA_HEADERS.includes(header) && !EXTRA_CALLS.includes(name)) console.log(name);
}
