// The game without a browser: where it starts, what it saves, and where its hint leads.
import { Pool, type Features, type RemoteWorld } from "cuesta";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { Plane } from "../explorer/map/plane.ts";
import { Caves } from "../game/caves.ts";
import { retreatAfter } from "../game/retreat.ts";
import { SavedGame, type Position, type Stand } from "../game/save.ts";
import { SURFACE, apart, reach } from "../game/spots.ts";
import { findStart, type Start } from "../game/start.ts";

const pool = new Pool({ workers: 1 });
let island: RemoteWorld, features: Features, home: Start;
beforeAll(async () => {
    island = await pool.generate({ seed: 17, size: 129, settings: { caves: 3 } });
    features = await island.features();
    home = await findStart(island, features);
});
afterEach(() => void vi.unstubAllGlobals());
afterAll(() => pool.free());

const mapAround = ({ lattice }: Start, { col, row }: { col: number; row: number }) =>
    lattice.readMap({ col: col - 20, row: row - 20 }, 41);

async function expectRoom(start: Start): Promise<void> {
    const { hero } = start.position;
    const map = await mapAround(start, hero);
    expect(map.isOpen(hero, hero.level)).toBe(true);
    expect(reach(hero, (spot) => map.isOpen(spot, hero.level), 100).length).toBeGreaterThan(40);
}

function useStorage(text: string | null = null) {
    const items = new Map([["cuesta-game-abc", text]]);
    vi.stubGlobal("localStorage", { getItem: (key: string) => items.get(key) ?? null, setItem: items.set.bind(items) });
    return items;
}

test("a game saved in version 1 is read, each world has its own, and two tabs lose no cave", () => {
    const position = { cell_m: 2, hero: { col: 5, row: 7, level: 0 }, retreat: [{ col: 4, row: 7, level: 0 }] };
    useStorage(
        '{"version":1,"found":[3],"position":{"cell_m":2,"hero":{"col":5,"row":7,"level":0},' +
            '"retreat":[{"col":4,"row":7,"level":0}]}}',
    );
    expect(new SavedGame("abc").read()).toEqual({ found: [3], position });
    expect(new SavedGame("other").read()).toEqual({ found: [] });
    expect(new SavedGame("abc").write({ found: [8], position })).toBe(true);
    expect(new SavedGame("abc").read()).toEqual({ found: [3, 8], position });
});

test("a damaged game gives what is sound in it, and a later version's is left alone", () => {
    for (const text of ["", "{", "null", "7", '{"version":1,"found":"x","position":null}']) {
        useStorage(text);
        expect(new SavedGame("abc").read()).toEqual({ found: [] });
    }
    useStorage('{"version":1,"found":[1,"x"],"position":{"cell_m":2,"hero":{"col":0.5},"retreat":[]}}');
    expect(new SavedGame("abc").read()).toEqual({ found: [1] });
    const items = useStorage('{"version":2}');
    expect(new SavedGame("abc").write({ found: [1] })).toBe(false);
    expect(items.get("cuesta-game-abc")).toBe('{"version":2}');
});

test("a saved place is kept if it can be walked, and otherwise the hero starts with room", async () => {
    const resume = (change: Partial<Position>) =>
        findStart(island, features, undefined, { ...home.position, ...change });
    const caves = new Caves(home.lattice, features.caves, []);
    await caves.survey(home.position.hero);
    const { col, row } = caves.nearestUnfound(home.position.hero)!;
    const [mouth] = (await mapAround(home, { col, row })).ways(SURFACE).filter((way) => apart(way, { col, row }) === 0);
    const under = { col, row, level: mouth.to_level };
    const inside = { hero: { ...under, col: col + 1 }, retreat: [under] };
    expect((await resume(inside)).position).toMatchObject(inside);

    const village = await mapAround(home, home.position.hero);
    const house = reach(home.position.hero, () => true, 600).find((spot) => !village.isOpen(spot, SURFACE))!;
    const inRock = { ...home.position.hero, level: 3 };
    const traps: Partial<Position>[] = [
        { hero: { ...house, level: SURFACE } },
        { hero: inRock, retreat: [inRock] },
        { hero: { col: 3, row: 3, level: SURFACE } },
        { hero: { col: -1e9, row: 1e12, level: SURFACE } },
        { cell_m: 0 },
    ];
    for (const trap of traps) {
        const start = await resume(trap);
        await expectRoom(start);
        expect(start.position).toMatchObject({ hero: { level: SURFACE }, retreat: [] });
        expect(apart(start.position.hero, home.position.hero)).toBeLessThan(25);
    }
});

test("the same view goes on with the saved walk, and another starts there", async () => {
    const [x, y] = features.settlements.at(-1)!.at;
    const saved: Position = { ...home.position, began: [x, y] };
    expect((await findStart(island, features, [x + 3, y, 900], saved)).position).toEqual(saved);
    const { position, lattice } = await findStart(island, features, [x, y, 900], { ...saved, began: [x + 500, y] });
    expect(apart(position.hero, lattice.spotAt([x, y]))).toBeLessThan(15);
});

test.each([
    { preset: "canyonlands", size: [97, 65] as const },
    { preset: "archipelago", size: 65, settings: { settlements: 0 } },
    { preset: "planet", size: 96 },
])("on $preset the hero starts on ground with room, near any view of land", async (recipe) => {
    const world = await pool.generate({ ...recipe, seed: 5 });
    const [all, plane] = [await world.features(), new Plane(world.manifest)];
    const { west, north } = plane.bounds;
    await expectRoom(await findStart(world, all));
    await expectRoom(await findStart(world, all, [west - 500, north - 500, 100]));
    const peak = all.peaks.map(({ at }) => plane.fromWorld(at!)).find(([, y]) => Math.abs(y) < 1e7)!;
    const start = await findStart(world, all, [...peak, 100]);
    await expectRoom(start);
    expect(start.lattice.metresBetween(start.position.hero, start.lattice.spotAt(peak))).toBeLessThan(100);
    expect(
        start.lattice.metresBetween(start.position.hero, { ...start.position.hero, col: start.position.hero.col + 1 }),
    ).toBeCloseTo(2, 0);
    world.free();
});

test.each([
    { preset: "island", size: 129 },
    { preset: "planet", size: 96 },
])("on $preset each hint is a mouth's own tile, wherever the world listed it", async (recipe) => {
    const world = await pool.generate({ ...recipe, seed: 4, settings: { caves: 3 } });
    const all = await world.features();
    const start = await findStart(world, all);
    const [caves, { hero }] = [new Caves(start.lattice, all.caves, []), start.position];
    for (let count = 0; count < (start.lattice.plane.lap_m ? 2 : 15); count++) {
        await caves.survey(hero);
        const cave = caves.nearestUnfound(hero)!;
        const mouth = (await mapAround(start, cave)).ways(SURFACE).find((way) => apart(way, cave) === 0)!;
        expect(mouth.id).toBe(cave.id);
        caves.enter(mouth);
    }
    world.free();
});

test("the way back holds each ladder once, and forgets those that were climbed back", () => {
    const stand = (col: number, level: number): Stand => ({ col, row: 0, level });
    const path = [stand(1, 0), stand(2, 1), stand(3, 0)];
    expect(retreatAfter(path.slice(0, 2), 1, path[2]), "another ladder may lead to another part").toEqual(path);
    expect(retreatAfter(path, 0, stand(3, 1))).toEqual(path.slice(0, 2));
    expect(retreatAfter(path, 0, stand(2, 1))).toEqual(path.slice(0, 2));
    expect(retreatAfter(path, 0, stand(9, SURFACE))).toEqual([]);
});
