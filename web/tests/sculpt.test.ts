// Sculpting on a page of its own: the GPU's step against the CPU's, and the whole flow on each path.
import { fileURLToPath } from "node:url";
import { Pool } from "cuesta";
import type { Page } from "playwright-core";
import { build } from "vite";
import { beforeAll, expect, test } from "vitest";
import { CpuErosion } from "../explorer/sculpt/erosion";
import { Paint } from "../explorer/sculpt/paint";
import { buildWorld } from "../explorer/state/build";
import type { Stroke, Tool } from "../explorer/state/strokes";
import type { Sculpt } from "./sculpt-page/main";
import { swipe, useSite, type Device } from "./support/browser";
import { useFolder } from "./support/native";
import { draw, paintingOfSea, strokeOf } from "./support/paintings";

declare const sculpt: Sculpt;
declare const outcome: { strokes: Stroke[]; painted: number[] };

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const outDir = useFolder();
beforeAll(() =>
    build({
        configFile: here("../vite.config.ts"),
        mode: "explorer",
        root: here("sculpt-page"),
        logLevel: "error",
        build: { outDir },
    }),
);
const site = useSite(outDir);

test("the GPU's step agrees with the CPU's", async () => {
    const page = await site.open();
    const trials = await page.evaluate(() => {
        const gl = document.createElement("canvas").getContext("webgl2")!;
        if (!sculpt.hasFloatTargets(gl)) throw new Error("this browser has no float targets");
        const grid = { width: 96, height: 80, cell_m: 8000 / 96 };
        const painting = sculpt.paintingOfSea(grid);
        sculpt.draw(painting, sculpt.strokeOf("land", 1350, [32, 51], [66, 35]));
        sculpt.draw(painting, sculpt.strokeOf("raise", 1000, [26, 48], [45, 30], [66, 25]));
        const paint = new sculpt.Paint(painting).read();
        const both = [new sculpt.CpuErosion(grid), new sculpt.GpuErosion(gl, grid)];
        // From bare sea floor, through young relief with pits, to graded rivers; and last, twenty steps together.
        return [
            [0, 1],
            [10, 1],
            [40, 1],
            [150, 1],
            [0, 20],
        ].map(([before, steps]) => {
            both.forEach((erosion) => erosion.setPaint(paint));
            both[0].advance(before);
            const start = both[0].read();
            both[1].write(start);
            const [cpu, gpu] = both.map((erosion) => (erosion.advance(steps), erosion.read()));
            const trial = { steps, moved_m: 0, height_m: 0, areaShare: 0, largest_km2: 0 };
            for (let at = 0; at < cpu.length; at += 4) {
                trial.moved_m = Math.max(trial.moved_m, Math.abs(cpu[at] - start[at]));
                trial.height_m = Math.max(trial.height_m, Math.abs(cpu[at] - gpu[at]));
                trial.areaShare = Math.max(trial.areaShare, Math.abs(cpu[at + 1] - gpu[at + 1]) / (cpu[at + 1] + 1));
                trial.largest_km2 = Math.max(trial.largest_km2, gpu[at + 1] / 1e6);
            }
            return trial;
        });
    });
    for (const { steps, moved_m, height_m, areaShare } of trials) {
        expect(moved_m).toBeGreaterThan(0.1);
        expect(height_m).toBeLessThan(steps === 1 ? 0.001 : 0.01);
        expect(areaShare).toBeLessThan(steps === 1 ? 1e-4 : 1e-2);
    }
    expect(trials[3].largest_km2).toBeGreaterThan(1);
});

test("the land follows the brushes up and down, and all its water reaches the sea", () => {
    const grid = { width: 64, height: 64, cell_m: 62.5 };
    const [painting, erosion] = [paintingOfSea(grid), new CpuErosion(grid)];
    const summitAfter = (tool: Tool, radius_m: number) => {
        draw(painting, { ...strokeOf(tool, radius_m, [32, 32]), strength_percent: 100 });
        erosion.setPaint(new Paint(painting).read());
        erosion.advance(160);
        return Math.max(...erosion.read().filter((_, i) => i % 4 === 0));
    };
    const plain_m = summitAfter("land", 1200);
    const range_m = summitAfter("raise", 900);
    const ground = erosion.read();
    const isPit = (at: number) =>
        ground[at] > 0 &&
        [1, 63, 64, 65].every((step) => Math.min(ground[at - 4 * step], ground[at + 4 * step]) >= ground[at]);
    expect(ground.filter((_, at) => at % 4 === 0 && isPit(at))).toHaveLength(0);
    expect(plain_m).toBeGreaterThan(5);
    expect(range_m).toBeGreaterThan(3 * plain_m);
    expect(summitAfter("lower", 3000)).toBeLessThan(range_m / 2);
    expect(summitAfter("sea", 6000)).toBe(0);
});

const HANDICAPS = {
    "with float targets": () => {},
    "without float targets": () => void (WebGL2RenderingContext.prototype.getExtension = () => null),
    "without WebGL2": () => {
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, kind: string) {
            return kind === "webgl2" ? null : getContext.call(this, kind);
        } as typeof getContext;
    },
};

const SEA = { width: 256, height: 128, cell_m: 31.25 };

/** Opens sculpting on an empty sea. */
async function openOnSea(handicap: keyof typeof HANDICAPS, device: Device): Promise<Page> {
    const small = device === "desktop" ? { viewport: { width: 760, height: 500 } } : { deviceScaleFactor: 1 };
    const page = await site.open("", device, {
        ...small,
        before: (opening) => opening.addInitScript(HANDICAPS[handicap]),
    });
    await page.evaluate((grid) => {
        const outcome = {};
        Object.assign(window, { outcome });
        const painting = sculpt.paintingOfSea(grid);
        const sitting = sculpt.openSculpt(document.body, {
            painting,
            strokes: [],
            asMade: { strokes: [], replay: async () => sculpt.paintingOfSea(grid) },
            heights: painting.land,
            onChange: (strokes) => Object.assign(outcome, { strokes }),
            onDone: () => Object.assign(outcome, { painted: [...painting.state] }, sitting.close()),
            onClose: () => sitting.close(),
        });
    }, SEA);
    await page.waitForSelector(".sculpt[data-settled=false]");
    return page;
}

/** Whether the canvas shows land or sea at a share of its width, half way down. */
function shows(page: Page, across: number): Promise<string> {
    return page.evaluate(async (share) => {
        const context = new OffscreenCanvas(100, 50).getContext("2d", { willReadFrequently: true })!;
        const toggle = document.querySelector<HTMLElement>("[title='Show the uplift']")!;
        toggle.click(); // asks for a frame, since WebGL's pixels can be read only in the frame that drew them
        toggle.click();
        await new Promise<void>((done) =>
            requestAnimationFrame(() => done(context.drawImage(document.querySelector("canvas")!, 0, 0, 100, 50))),
        );
        const [red, green, blue] = context.getImageData(100 * share, 25, 1, 1).data;
        return red + green + blue === 0 ? "nothing" : blue > green ? "sea" : "land";
    }, across);
}

/** Also checks that the strokes alone give the very painting that the browser showed. */
async function finish(page: Page) {
    await page.waitForSelector(".sculpt", { state: "detached" });
    const { strokes, painted } = await page.evaluate(() => outcome);
    const painting = paintingOfSea(SEA);
    for (const stroke of strokes) draw(painting, stroke);
    expect(painting.state.every((value, i) => value === painted[i])).toBe(true);
    return { strokes, painting };
}

test.each([
    ["with float targets", "desktop", "gpu"],
    ["without float targets", "phone", "cpu"],
] as const)("%s, a stroke on a %s becomes a range in the exact world", async (handicap, device, erodesOn) => {
    const page = await openOnSea(handicap, device);
    expect(await page.getAttribute(".sculpt", "data-erodes-on")).toBe(erodesOn);
    const box = (await page.locator("canvas").boundingBox())!;
    const at = (across: number) => ({ x: box.x + across * box.width, y: box.y + box.height / 2 });
    const tap = (name: string) => page.getByRole("button", { name })[device === "phone" ? "tap" : "click"]();
    const stroke = async (from: number, to: number) => {
        if (device === "phone") return swipe(page, [at(from), at(to), at(from)]);
        await page.mouse.move(at(from).x, at(from).y);
        await page.mouse.down();
        await page.mouse.move(at(to).x, at(to).y);
        await page.mouse.up();
    };
    await stroke(0.2, 0.4);
    await stroke(0.78, 0.82);
    await expect.poll(() => shows(page, 0.8)).toBe("land");
    await tap("Undo");
    await expect.poll(() => shows(page, 0.8)).toBe("sea");
    await tap("Make this world");

    const strokes = [strokeOf("clear", 700), ...(await finish(page)).strokes];
    const design = {
        preset: "island",
        seed: "1",
        width: 129,
        height: 65,
        settings: {},
        painting: { seed: "1", strokes },
    };
    const pool = new Pool();
    const world = await buildWorld(pool, design);
    const [range, undone] = [await world.place(0.3 * 8000, 2000), await world.place(0.8 * 8000, 2000)];
    const again = await pool.generate(await world.recipe());
    pool.free();
    expect(range.elevation).toBeGreaterThan(60);
    expect(undone.water).toBe("sea");
    expect(again.manifest.hash).toBe(world.manifest.hash);
});

test("without WebGL2, the keyboard alone paints, undoes, redoes and finishes", async () => {
    const page = await openOnSea("without WebGL2", "desktop");
    await page.getByRole("button", { name: "Make this world" }).press("Enter");
    await page.getByText("only sea so far").waitFor();
    await page.locator("canvas").focus();
    for (const key of [
        "4",
        "[",
        "Space",
        "1",
        ...Array(5).fill("Shift+ArrowRight"),
        "Space",
        "Control+z",
        "Control+Shift+z",
    ]) {
        await page.keyboard.press(key);
    }
    await expect.poll(() => shows(page, 0.5)).toBe("land");
    await page.getByRole("button", { name: "Make this world" }).press("Enter");
    const { uplift, land } = (await finish(page)).painting;
    const shade = ({ values }: typeof land, across: number) =>
        values[Math.round((SEA.height / 2 + across) * SEA.width)];
    expect([0.2, 0.5, 0.81].map((across) => shade(land, across) > 0.5)).toEqual([false, true, true]);
    expect(shade(uplift, 0.5)).toBe(0);
    expect(shade(uplift, 0.81)).toBeGreaterThan(0.12);
});
