// Every mouth and ladder of the format tiled leads to a walkable tile and back, on maps made a chunk at a time.
import { generate, type Features, type XY } from "cuesta";
import { expect, test } from "vitest";
import { SURFACE } from "../game/spots.ts";
import { TileMap } from "../game/tile-map.ts";

const CELL_M = 2;
const CHUNK_TILES = 32;
/** Set CAVES=99 to visit them all. */
const CAVES_A_SEED = Number(process.env.CAVES ?? 1);
const AROUND = [-1, 0, 1].flatMap((east) => [-1, 0, 1].map((south) => [east, south]));

type World = Awaited<ReturnType<typeof generate>>;

const tileOf = ([x_m, y_m]: number[]): XY => [Math.floor(x_m / CELL_M), Math.floor(y_m / CELL_M)];

/** Tells, for a tile of a level, whether it is open and which levels its ways lead to. */
function tilesOf(world: World) {
    const chunks = new Map<string, TileMap>();
    return async ([col, row]: XY, level: number) => {
        const [west, north] = [col, row].map((tiles) => tiles - (tiles % CHUNK_TILES));
        if (!chunks.has(`${west} ${north}`)) {
            const { files } = await world.readRegion(
                { at: [west * CELL_M, north * CELL_M], size: CHUNK_TILES + 1, cell_m: CELL_M },
                { export: { format: "tiled", is_map_only: true } },
            );
            const json = JSON.parse(new TextDecoder().decode(files!["map.tmj"]));
            chunks.set(`${west} ${north}`, new TileMap({ col: west, row: north }, json));
        }
        const map = chunks.get(`${west} ${north}`)!;
        const ways = map.ways(level).filter((way) => way.col === col && way.row === row);
        return { isOpen: map.isOpen({ col, row }, level), toLevels: ways.map(({ to_level }) => to_level) };
    };
}

/** Checks the ways at each mouth, and round each place where passages of two levels meet. Gives how many there were. */
async function checkCave(world: World, listed: Features["caves"][0]) {
    const around = listed.entrances[0].slice(0, 2) as XY;
    const { features } = await world.readRegion({ around, size: 97, cell_m: 4 }, { features: ["caves"] });
    const { entrances = [], passages = [] } = features!.caves.find(({ id }) => id === listed.id) ?? {};
    const ends = passages.flatMap(({ points, level }) =>
        [points[0], points.at(-1)!].map((point) => ({ tile: tileOf(point), level: level as number })),
    );
    const junctions = ends.filter((a) => ends.some((b) => a.level !== b.level && `${a.tile}` === `${b.tile}`));
    const places = [
        ...entrances.map((point) => ({ tile: tileOf(point), level: SURFACE })),
        ...junctions.flatMap(({ tile: [col, row], level }) =>
            AROUND.map(([east, south]) => ({ tile: [col + 2 * east, row + 2 * south] as XY, level })),
        ),
    ];
    const look = tilesOf(world);
    const counts = { mouths: 0, ladders: 0 };
    for (const { tile, level } of new Map(places.map((each) => [`${each.tile} ${each.level}`, each])).values()) {
        const where = `seed ${world.manifest.seed}, tile ${tile}, level ${level}`;
        const { toLevels } = await look(tile, level);
        if (level !== SURFACE && toLevels.length === 0) continue;
        expect.soft(toLevels, where).toHaveLength(1);
        const [to] = toLevels;
        expect.soft(to, where).not.toBe(level);
        expect.soft((await look(tile, to)).toLevels, `the way back from ${where}`).toEqual([level]);
        for (const side of [level, to]) {
            const landing = [];
            for (const [east, south] of AROUND) landing.push(await look([tile[0] + east, tile[1] + south], side));
            expect.soft(landing.filter(({ isOpen }) => isOpen).length, `room on level ${side} at ${where}`).toBe(9);
            expect.soft(landing.flatMap((each) => each.toLevels).length, `ways beside ${where}`).toBe(1);
        }
        counts.mouths += Number(level === SURFACE);
        counts.ladders += Number(level !== SURFACE && to > level);
    }
    return counts;
}

test("over 40 seeds, every way leads to open ground and back", { timeout: 180_000 * CAVES_A_SEED }, async () => {
    const totals = { mouths: 0, ladders: 0, seaCaves: 0 };
    for (let seed = 1; seed <= 40; seed++) {
        const world = await generate({ seed, size: 129, settings: { caves: 3 } });
        const isWanted = ({ kind }: { kind: string }) => Number((kind === "sea_cave") === (seed % 4 === 0));
        const caves = world.features().caves.toSorted((a, b) => isWanted(b) - isWanted(a));
        for (const cave of caves.slice(0, CAVES_A_SEED)) {
            const { mouths, ladders } = await checkCave(world, cave);
            totals.mouths += mouths;
            totals.ladders += ladders;
            totals.seaCaves += Number(cave.kind === "sea_cave");
        }
        world.free();
    }
    expect(totals.mouths).toBeGreaterThan(50);
    expect(totals.ladders).toBeGreaterThan(20);
    expect(totals.seaCaves).toBeGreaterThan(4);
});

test.each([
    { seed: 17, tile: [1491, 1307] },
    { seed: 4, tile: [1932, 2682] },
])("so do those of a cave with sumps, on island $seed", async ({ seed, tile: [col, row] }) => {
    const world = await generate({ seed, size: 257, settings: { caves: 3 } });
    const away = ({ entrances: [[x, y]] }: Features["caves"][0]) => Math.hypot(x - col * CELL_M, y - row * CELL_M);
    const [cave] = world.features().caves.toSorted((a, b) => away(a) - away(b));
    expect((await checkCave(world, cave)).mouths).toBeGreaterThan(0);
    world.free();
});
