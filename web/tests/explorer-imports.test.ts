// Files that come together, and the questions that a heightmap raises.
import { load } from "cuesta";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { hashOf, useVisitor, type Visitor } from "./support/explorer.ts";
import { useFolder } from "./support/native.ts";
import { asciiGrid, COLS, Drop, png, ROWS, SLOPE } from "./support/rasters.ts";

const arrived = useVisitor("phone");
const folder = useFolder();
const SIZE = { width: COLS, height: ROWS };
const COAST = { ...SIZE, values: Uint8Array.from(SLOPE, (share) => (share > 0.5 ? 255 : 0)) };
const HEIGHTS = SLOPE.map((share) => Math.round(400 * share));
const gridOf = (cell_m: number, heights = HEIGHTS) =>
    asciiGrid(heights, `xllcorner 9e3\nyllcorner 9e3\ncellsize ${cell_m}`);

async function makeWorld(visitor: Visitor) {
    const before = await visitor.world();
    await visitor.press("Make the world");
    await expect.poll(() => visitor.world()).not.toBe(before);
    const world = await load((await visitor.download("World file")).bytes);
    const made = { ...world.manifest, ground: world.layer("elevation"), water: world.layer("water") };
    world.free();
    return made;
}

const expectUse = (visitor: Visitor, use: string) => visitor.expectText("dialog .chip[aria-pressed=true]", use);

test("a recipe is not outranked by a picture of its name, whether or not it names it", async () => {
    const visitor = await arrived().follow();
    const recipe = { seed: "8", ...SIZE, settings: { rain: 1.5 } };
    await visitor.pickFiles({
        "coast.png": png(COAST.values),
        "coast.json": JSON.stringify({ ...recipe, land: "art/Coast.png" }),
    });
    await visitor.expectWorld(await hashOf({ ...recipe, land: COAST }));

    await visitor.pickFiles({ "coast.png": png(COAST.values), "coast.json": JSON.stringify({ ...recipe, seed: "9" }) });
    await expectUse(visitor, "Coast sketch");
    await visitor.page.getByLabel("Turn it round").check();
    await visitor.press("Make the world");
    const land = { ...SIZE, values: COAST.values.map((level) => 255 - level) };
    await visitor.expectWorld(await hashOf({ ...recipe, seed: "9", land }));

    await visitor.pickFiles({ "coast.png": png(COAST.values), "coast.json": '{"seed": 8,}' });
    await visitor.expectText("#notices", "coast.json cannot be opened. Line 1, column 12");
});

test("a dark 16-bit picture is a heightmap, whose sea can be set at a grey", async () => {
    const visitor = await arrived().follow();
    await visitor.pickFiles({ "dark.png": png(Uint16Array.from(SLOPE, (share) => 500 + 4000 * share)) });
    await expectUse(visitor, "Heightmap");
    await visitor.expectText("dialog", "the map is all land");
    await visitor.page.getByLabel("White, m").fill("6553.5");
    await visitor.page.getByLabel("Sea at grey").fill("1500");
    const { ground } = await makeWorld(visitor);
    expect(Math.min(...ground)).toBeCloseTo(-100, 2);
    expect(Math.max(...ground)).toBeCloseTo(400 * Math.max(...SLOPE) - 100, 0);
});

test("of two heightmaps the visitor chooses one, and hears what went unused", async () => {
    const visitor = await arrived().follow();
    const [first, second] = [gridOf(30), gridOf(50)].map((text) => new TextEncoder().encode(text));
    await visitor.pickFiles({ "tiles.zip": zipSync({ "a/tile.asc": first, "b/other.asc": second }), "stray.tfw": "1" });
    await visitor.press("b/other.asc");
    expect((await makeWorld(visitor)).cell_m).toBe(50);
    await visitor.expectText("#notices", "Not used: tile.asc, stray.tfw.");
});

test("a sound TIFF in a compression that the page lacks is sent to the command line", async () => {
    const visitor = await arrived().follow();
    const files = new Drop(folder, { "in.asc": gridOf(30) }).gdal("gdal_translate -co COMPRESS=LZMA in.asc map.tif");
    await visitor.pickFiles({ "map.tif": files.bytes("map.tif") });
    await visitor.expectText(
        "#notices",
        "map.tif cannot be opened. Its compression is LZMA, so it needs the command line",
    );
});

test.each([2, 0.05, 100_000])("a file's own cell of %d m is taken as it is", async (cell_m) => {
    const visitor = await arrived().follow();
    await visitor.pickFiles({ "map.asc": gridOf(cell_m) });
    expect((await makeWorld(visitor)).cell_m).toBe(cell_m);
});

test("a RAW file of no plain size is asked for its size", async () => {
    const visitor = await arrived().follow();
    await visitor.pickFiles({ "map.r32": new Uint8Array(HEIGHTS.buffer) });
    await visitor.expectText("dialog", "does not hold its size");
    await visitor.page.getByLabel("Columns").fill(String(COLS));
    await visitor.page.getByLabel("Rows").fill(String(ROWS));
    await visitor.page.getByLabel("Latitude").fill("-20");
    expect(await makeWorld(visitor)).toMatchObject({ ground: HEIGHTS, settings: { latitude_deg: -20 } });
});

test("a tap names the sea, and the polder behind the dyke stays dry", async () => {
    const visitor = await arrived().follow();
    const elevation_m = HEIGHTS.map((_, i) => (Math.abs((i % COLS) - 20) < 3 ? 5 : -3));
    await visitor.pickFiles({ "polder.asc": gridOf(30, elevation_m) });
    await visitor.expectText("dialog", "tap the sea");
    const { x, y, width, height } = (await visitor.page.locator(".file-preview").boundingBox())!;
    await visitor.page.touchscreen.tap(x + 0.2 * width, y + height / 2);
    const { water, layers } = await makeWorld(visitor);
    const isSea = (col: number) => layers.water.legend![water[10 * COLS + col]] === "sea";
    expect([isSea(2), isSea(37)]).toEqual([true, false]);
});
