// Times the package in yardsticks: the time that C's qsort takes over 2^20 floats in the same run. Times are CPU time.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { generate, memoryBytes, tables } from "../dist/index.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

async function leastMs(runs, work) {
    let least = Infinity;
    for (let run = 0; run < runs; run++) {
        const before = process.cpuUsage();
        (await work())?.free?.();
        const { user, system } = process.cpuUsage(before);
        least = Math.min(least, (user + system) / 1000);
    }
    return least;
}

execFileSync("cc", ["-O2", here("../../bench/yardstick.c"), "-o", here("../build/yardstick")]);
const yardstick_ms = Number(execFileSync(here("../build/yardstick")));
const report = (what, ms) =>
    console.log(`${what.padEnd(40)}${ms.toFixed(0).padStart(6)} ms ${(ms / yardstick_ms).toFixed(2).padStart(6)}`);

const parts = ["core", "regions", "extras"].map((part) => `cuesta-${part}.wasm`);
for (const file of ["index.js", "worker.js", ...parts, "cuesta.wasm"]) {
    console.log(`${file} is ${gzipSync(readFileSync(here(`../dist/${file}`))).length} bytes gzipped.`);
}
console.log(`One yardstick is ${yardstick_ms.toFixed(0)} ms. In milliseconds and yardsticks:`);
report("island, 257, first call with compiling", await leastMs(1, () => generate({ size: 257 })));
report("island, 257", await leastMs(8, () => generate({ size: 257 })));
const world = await generate({ size: 257 });
const around = world.features().settlements[0].name;
report("a region of it, 257 at 2 m", await leastMs(5, () => world.region({ around })));
report("a map of it, 1025 pixels", await leastMs(4, () => world.draw()));
world.free();

if (!process.argv.includes("--quick")) {
    const sizes = [];
    for (let seed = 1; seed <= 100; seed++) {
        (await generate({ seed, size: 257 })).free();
        sizes.push((await memoryBytes()) / 1e6);
    }
    console.log(`Memory after the first of 100 worlds of 257: ${sizes[0]} MB; after the last: ${sizes[99]} MB.`);
    for (const { name } of (await tables()).presets) {
        report(`${name}, default size`, await leastMs(2, () => generate({ preset: name })));
    }
}
