// Seeded strokes, as a hand would draw them.
import type { XY } from "cuesta";
import { filled } from "../../explorer/sculpt/field.ts";
import type { Grid } from "../../explorer/sculpt/law.ts";
import { isWorthAPoint, Painting } from "../../explorer/sculpt/painting.ts";
import type { Stroke, Tool } from "../../explorer/state/strokes.ts";

/** Whole numbers from 0 up to the argument, by Park and Miller's generator. */
export function randomFrom(seed: number): (limit: number) => number {
    return (limit) => (seed = (seed * 48271) % 2147483647) % limit;
}

/** Wandering strokes of every brush and size, each up to about the map's width long, with pauses. */
export function scribbles(seed: number, count: number): Stroke[] {
    const random = randomFrom(seed);
    const within = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
    return Array.from({ length: count }, () => {
        const tool = (["raise", "raise", "lower", "smooth", "land", "sea"] as const)[random(6)];
        let at: XY = [random(256), random(256)];
        let pace: XY = [random(9) - 4, random(9) - 4];
        const stroke = { tool, radius_m: 150 + 50 * random(20), strength_percent: 4 + 2 * random(24), points: [at] };
        for (let moves = 20 + random(60); moves > 0; moves--) {
            pace = pace.map((cells) => within(cells + random(3) - 1, -4, 4)) as XY;
            at = at.map((cell, axis) => within(cell + pace[axis], 0, 255)) as XY;
            if (isWorthAPoint(stroke, at) || random(8) === 0) stroke.points.push(at);
        }
        return stroke;
    });
}

export const strokeOf = (tool: Tool, radius_m: number, ...points: XY[]): Stroke => ({
    tool,
    radius_m,
    strength_percent: 40,
    points,
});

export const paintingOfSea = (grid: Grid) =>
    new Painting({ grid, uplift: filled(grid, () => 0), land: filled(grid, () => 0) });

export const draw = (painting: Painting, stroke: Stroke) =>
    stroke.points.forEach((_, index) => painting.reach(stroke, index));
