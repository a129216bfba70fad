// Profiles a build of the WebAssembly over the work that users wait for. Run Node with --no-liftoff, so that only
// optimised code is timed.
import { readFileSync } from "node:fs";
import { Session } from "node:inspector/promises";

const PROFILE_MS = 4000;

/** Each piece of work, with how much its speed matters. */
async function workloads({ generate }) {
    const world = await generate({ size: 257 });
    const around = world.features().settlements[0].name;
    const tile = { draw: { tile: true, width: 257 } };
    return [
        { weight: 3, run: (seed) => generate({ seed, size: 257 }) },
        { weight: 1, run: (seed) => generate({ seed, preset: "highlands", size: 257 }) },
        { weight: 1, run: (seed) => generate({ seed, preset: "continent", size: 257 }) },
        { weight: 1, run: (seed) => generate({ seed, preset: "planet", size: [512, 256] }) },
        { weight: 2, run: () => world.region({ around, size: 257, cell_m: 2 }) },
        { weight: 1, run: () => world.region({ around, size: 257, cell_m: 16 }) },
        { weight: 1.5, run: () => world.draw() },
        { weight: 1.5, run: () => world.readRegion({ around, size: 257, cell_m: 4 }, tile) },
        { weight: 0.3, run: () => world.save() },
        { weight: 0.3, run: () => world.export("godot") },
        { weight: 0.3, run: () => world.export("gltf") },
    ];
}

/** The time of each of `names`, with that of the unnamed helpers that it calls. */
function timesByName({ nodes, samples, timeDeltas }, names, runs) {
    const owners = new Map();
    for (const { id, callFrame, children = [] } of nodes) {
        // A static function appears as "name(arguments) (.__uniq.123)", and goes by "name.123".
        const name = callFrame.functionName.replace(/^\$/, "").replace(/\(.*__uniq(\.\d+).*/, "$1");
        if (names.has(name)) owners.set(id, name);
        for (const child of children) owners.set(child, owners.get(id));
    }
    const times_ms = new Map();
    samples.forEach((id, at) => {
        const name = owners.get(id);
        times_ms.set(name, (times_ms.get(name) ?? 0) + timeDeltas[at] / 1000 / runs);
    });
    return times_ms;
}

/** For each piece of work: its weight, and the milliseconds that one run spends in each of the named functions. */
export async function profile(wasmPath, names) {
    const cuesta = await import(`../dist/index.js?${wasmPath}`);
    await cuesta.init(readFileSync(wasmPath));
    const session = new Session();
    session.connect();
    await session.post("Profiler.enable");
    await session.post("Profiler.setSamplingInterval", { interval: 250 });
    const results = [];
    for (const { weight, run } of await workloads(cuesta)) {
        const runThreeSeeds = async () => {
            for (const seed of [1, 2, 3]) (await run(seed)).free?.();
        };
        (await run(0)).free?.();
        await session.post("Profiler.start");
        let runs = 0;
        for (const end = performance.now() + PROFILE_MS; performance.now() < end; runs += 3) await runThreeSeeds();
        const { profile } = await session.post("Profiler.stop");
        results.push({ weight, times_ms: timesByName(profile, names, runs) });
    }
    session.disconnect();
    return results;
}
