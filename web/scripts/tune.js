// Rewrites wasm/fast.txt: the functions that save the most time for their bytes, as many as the module has room for.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { profile } from "./profile.js";

const BUDGET_BYTES = 298_000; // the rest of the 300 KB lets the code grow a little before this must run again
const LEAST_GAIN = 0.001; // as a share of one run
const WORK = "web/build/tune";
// These are INLINE so that each native kernel has its own copy. Here one copy of each is enough.
const LARGE_HELPERS = `add_borders blur_lanes_one_way reach_along rings_factorise rings_solve rings_solve_open
    search_by_law shape_ground transpose`.split(/\s+/);
// Profiles must tell apart the static functions of one name.
const NAMED = ["MORE_FLAGS=-funique-internal-linkage-names", "STRIP=--strip-debug"];

const sum = (values) => values.reduce((total, value) => total + value, 0);
const make = (...words) =>
    execFileSync("make", ["-s", "-f", "web/wasm/Makefile", `-j${availableParallelism()}`, ...words]);

/** fast.txt's lines, each of one file's functions. */
function listing(functions, key = "name") {
    const files = [...new Set(functions.map(({ file }) => file))].sort();
    const namesIn = (file) => functions.filter((one) => one.file === file).map((one) => one[key]);
    return files.map((file) => `${file}: ${namesIn(file).sort().join(" ")}\n`).join("");
}

function build(folder, target, fastList, ...settings) {
    writeFileSync(`${WORK}/fast.txt`, fastList);
    make("-B", `OUT=${WORK}/${folder}`, `FAST=${WORK}/fast.txt`, ...settings, `${WORK}/${folder}/${target}`);
    return `${WORK}/${folder}/${target}`;
}

const gzippedBytes = (target, functions) => gzipSync(readFileSync(build("size", target, listing(functions)))).length;

/** Every function but the small INLINE helpers, which go with their callers. */
function candidates() {
    const files = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".c"));
    const codeOf = (file) => `${WORK}/src/${file.replace(/c$/, "ll")}`;
    make(`OUT=${WORK}`, ...NAMED, ...files.map(codeOf));
    return files.flatMap((file) => {
        const code = readFileSync(codeOf(file), "utf8");
        const hinted = [...code.matchAll(/^attributes (#\d+) .*inlinehint/gm)].map((match) => match[1]);
        return [...code.matchAll(/^define .*?@([\w.]+)\(.*\).* (#\d+)/gm)].flatMap(([, symbol, attributes]) => {
            const [, length, rest, suffix = ""] = /^_ZL(\d+)(.*)__uniq(\.\d+)/.exec(symbol) ?? [];
            const name = rest?.slice(0, Number(length)) ?? symbol;
            const isHelper = hinted.includes(attributes) && !LARGE_HELPERS.includes(name);
            return isHelper ? [] : [{ file: `src/${file}`, name, symbol, id: name + suffix }];
        });
    });
}

/** The functions whose speed shows, each with its gain: the weighted share of a fast run that it saves. */
async function withGains(functions) {
    const ids = new Set(functions.map(({ id }) => id));
    const all = listing(functions, "symbol");
    const small = await profile(build("small", "cuesta.wasm", all, ...NAMED, "WAIVED="), ids);
    const fast = await profile(build("fast", "cuesta.wasm", all, ...NAMED), ids);
    const gainIn = ({ weight, times_ms }, at, id) =>
        (weight * ((small[at].times_ms.get(id) ?? 0) - (times_ms.get(id) ?? 0))) / sum([...times_ms.values()]);
    return functions
        .map((one) => ({ ...one, gain: sum(fast.map((work, at) => gainIn(work, at, one.id))) }))
        .filter(({ gain }) => gain > LEAST_GAIN);
}

/** The functions by file, with what each costs, and what the file costs for having any fast function. */
function withCosts(functions) {
    return [...new Set(functions.map(({ file }) => file))].map((file) => {
        const weigh = (...fast) => gzippedBytes(file.replace(/c$/, "alone.wasm"), fast);
        const rotated_bytes = weigh({ file, name: "no_such_function" });
        const own = functions.filter((one) => one.file === file);
        return {
            bytes: rotated_bytes - weigh(),
            functions: own.map((one) => ({ ...one, bytes: Math.max(weigh(one) - rotated_bytes, 20) })),
        };
    });
}

function worthTheirBytes(files, gainPerByte) {
    const profit = ({ gain = 0, bytes }) => gain - gainPerByte * bytes;
    return files.flatMap((file) => {
        const worthy = file.functions.filter((one) => profit(one) > 0);
        return sum([file, ...worthy].map(profit)) > 0 ? worthy : [];
    });
}

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
rmSync(WORK, { recursive: true, force: true });
mkdirSync(WORK, { recursive: true });
const files = withCosts(await withGains(candidates()));

let [tooLow, enough, best] = [3e-6, 1e-3, []];
for (let halving = 0; halving < 7; halving++) {
    const gainPerByte = Math.sqrt(tooLow * enough);
    const chosen = worthTheirBytes(files, gainPerByte);
    const bytes = gzippedBytes("cuesta.wasm", chosen);
    console.log(`${chosen.length} fast functions: ${bytes} bytes gzipped`);
    if (bytes <= BUDGET_BYTES) [enough, best] = [gainPerByte, chosen];
    else tooLow = gainPerByte;
}
writeFileSync(
    "web/wasm/fast.txt",
    `# The functions compiled for speed. \`npm run tune\` writes this.\n${listing(best)}`,
);
rmSync(WORK, { recursive: true });
