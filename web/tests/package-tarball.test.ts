// What a user gets from `npm pack`, installed in an empty folder, runs the README's examples.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { generate } from "cuesta";
import { build, createServer } from "vite";
import { beforeAll, expect, test } from "vitest";
import { useSite } from "./support/browser";
import { useFolder } from "./support/native";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const app = useFolder();
const site = useSite(app);
const run = (program: string, ...words: string[]) =>
    execFileSync(program, words, { cwd: app, encoding: "utf8", timeout: 170_000 });
const vite = { root: app, base: "./", configFile: false, logLevel: "error" } as const;
let hash: string;

beforeAll(async () => {
    writeFileSync(join(app, "package.json"), '{"private": true, "type": "module"}');
    const tarball = run("npm", "pack", "--silent", PACKAGE).trim();
    run("npm", "install", "--offline", "--no-audit", "--no-fund", "--silent", `./${tarball}`);
    const readme = readFileSync(join(app, "node_modules/cuesta/README.md"), "utf8");
    const [anywhere, inPage] = [...readme.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
    writeFileSync(join(app, "anywhere.js"), anywhere);
    writeFileSync(join(app, "page.js"), inPage);
    writeFileSync(
        join(app, "index.html"),
        `<!doctype html><link rel="icon" href="data:,"><body><script type="module">import "./anywhere.js"; import "./page.js";</script>`,
    );
    hash = (await generate({ preset: "island", seed: "42", size: 257 })).manifest.hash;
});

async function expectExamplesToRun(address: string): Promise<void> {
    const printed: string[] = [];
    const page = await site.open(address, "desktop", {
        before: async (opening) => opening.on("console", (message) => printed.push(message.text())),
    });
    await page.waitForSelector("canvas[width='800']");
    expect(printed).toContain(hash);
}

test("in Node", () => {
    expect(run(process.execPath, "anywhere.js")).toContain(hash);
});

test("in a Vite app, built", async () => {
    await build(vite);
    await expectExamplesToRun("dist/");
});

test("in a Vite app, under development", async () => {
    const server = await (await createServer({ ...vite, server: { host: "127.0.0.1", port: 0, hmr: false } })).listen();
    await expectExamplesToRun(server.resolvedUrls!.local[0]).finally(() => server.close());
});

test("under strict TypeScript, with no other types installed", () => {
    writeFileSync(
        join(app, "typed.ts"),
        `import { generate } from "cuesta";
        using world = await generate();
        export const heights: Float32Array = world.layer("elevation");
        // @ts-expect-error: so the types are not all "any"
        await generate({ size: true });`,
    );
    const flags = "--strict --noEmit --allowJs --checkJs --skipDefaultLibCheck --module nodenext --target es2022".split(
        " ",
    );
    expect(
        run(
            process.execPath,
            join(PACKAGE, "node_modules/typescript/bin/tsc"),
            ...flags,
            "anywhere.js",
            "page.js",
            "typed.ts",
        ),
    ).toBe("");
});
