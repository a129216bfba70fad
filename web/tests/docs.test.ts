// Runs the JavaScript that the manual shows. The tarball's test runs the README's.
import { readdirSync, readFileSync } from "node:fs";
import { generate, kernels } from "cuesta";
import { expect, test } from "vitest";

const DOCS = new URL("../../docs/", import.meta.url);
/** The game and the 3D view hand these libraries the same files, in a browser. */
const NEEDS_A_PAGE = /^.*(Phaser|GLTFLoader).*$/gm;
const AsyncFunction = (async () => {}).constructor;

test("the manual's examples run", async () => {
    const world = await generate({ size: 256 });
    const given = { world, kernels, heights: world.layer("elevation"), x_m: 4000, y_m: 4000 };
    const examples = readdirSync(DOCS)
        .filter((name) => name.endsWith(".md"))
        .flatMap((name) => [...readFileSync(new URL(name, DOCS), "utf8").matchAll(/```js\n(.*?)```/gs)]);
    expect(examples.length).toBeGreaterThan(2);
    for (const [, code] of examples) {
        const running = AsyncFunction(...Object.keys(given), code.replace(NEEDS_A_PAGE, ""))(...Object.values(given));
        await expect(running, code).resolves.toBeUndefined();
    }
    world.free();
});
