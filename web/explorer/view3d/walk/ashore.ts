// The dry ground nearest a place. The game starts on it too.
import type { RemoteWorld, XY } from "cuesta";
import { distance } from "../../map/landmarks.ts";
import type { Plane } from "../../map/plane.ts";
import { clamp } from "../../words.ts";
import { Relief, reliefLayers } from "../relief.ts";

const SURVEY_CELLS = 96;
/** Each survey is this many times finer than the last. */
const SURVEY_STEP = 16;
const FINEST_CELL_M = 4;

/** `relief` is the world's. */
export interface Overworld {
    world: RemoteWorld;
    plane: Plane;
    relief: Relief;
}

/** The cell on the plane that is a metre on the ground or just under, and exact when multiplied. */
export function metreOnPlane(plane: Plane, y: number): number {
    return plane.lap_m ? Math.floor((64 * 0.99) / plane.groundScale(y)) / 64 : 1;
}

function nearestDrySample({ world, relief }: Overworld, place: XY): XY {
    const { origin_m, cell_m, row_m = cell_m } = world.manifest;
    const chosen: XY = [(place[0] - origin_m[0]) / cell_m, (place[1] - origin_m[1]) / row_m];
    const land = relief.nearestLand(...chosen);
    if (!land) throw new Error("this world has no dry land: lower its sea");
    return distance(land, chosen) < 0.75 ? place : [origin_m[0] + land[0] * cell_m, origin_m[1] + land[1] * row_m];
}

/** `place` is in the world's own metres, and the answer's `at` is on the plane. The rest is the ground round that. */
export async function goAshore(overworld: Overworld, place: XY, isVillage: boolean, signal?: AbortSignal) {
    const { world, plane } = overworld;
    let at = plane.within(plane.fromWorld(isVillage ? place : nearestDrySample(overworld, place)));

    // A coarse sample may be land where the finer ground is water, so the search closes in.
    const metre = metreOnPlane(plane, at[1]);
    const finest = FINEST_CELL_M * metre;
    for (let wanted = isVillage ? finest : (3 * world.manifest.cell_m) / SURVEY_CELLS; ; wanted /= SURVEY_STEP) {
        const [cell, isLast] = [Math.max(wanted, finest), wanted <= finest];
        const span = cell * SURVEY_CELLS;
        const top = plane.lap_m
            ? clamp(at[1] - span / 2, plane.bounds.north, plane.bounds.south - span)
            : at[1] - span / 2;
        const survey = await world.readRegion(
            { at: [at[0] - span / 2, top], size: SURVEY_CELLS + 1, cell_m: cell },
            { layers: reliefLayers(world.manifest), features: isLast && ["lanes", "buildings", "plants"] },
            { signal, priority: 1 },
        );
        const [ground, [west, north]] = [new Relief(survey, isLast), survey.manifest.origin_m];
        const cellOf = ([x, y]: XY): XY => [(x - west) / cell, (y - north) / cell];
        const dry = ground.nearestLand(...cellOf(at)) ?? cellOf(at);
        if (isLast || distance(dry, cellOf(at)) > 0.75)
            at = plane.within([west + dry[0] * cell, north + dry[1] * cell]);
        if (isLast) return { at, metre, ground, cellOf, features: survey.features! };
    }
}
