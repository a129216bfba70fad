// A painting as the strokes that made it, and those as bytes. Links and the library hold them, so what a stroke means
// never changes.
import type { XY } from "cuesta";

/** The order gives each its byte. "clear" drowns the whole map, and has no points. */
const TOOLS = ["raise", "lower", "smooth", "land", "sea", "clear"] as const;
export type Tool = (typeof TOOLS)[number];

export const RADIUS_STEP_M = 50;

export interface Brush {
    tool: Tool;
    /** A multiple of `RADIUS_STEP_M`, on a map whose longer side counts as 8 km. */
    radius_m: number;
    strength_percent: number;
}

export interface Stroke extends Brush {
    /** Columns and rows, from 0 to 255 along the map's longer side. A repeated point is a brush at rest. */
    points: XY[];
}

export interface Painted {
    /** Of the ground under the strokes, which keeps its shape when the world gets another seed. */
    seed: string;
    strokes: Stroke[];
}

/** The seed's length and text; then for each stroke its brush, its count of points, and the steps between them. */
export function paintedToBytes({ seed, strokes }: Painted): Uint8Array {
    const text = new TextEncoder().encode(seed);
    const bytes = [text.length, ...text];
    for (const { tool, radius_m, strength_percent, points } of strokes) {
        const count = [0, 8, 16].map((shift) => points.length >> shift);
        bytes.push(TOOLS.indexOf(tool), radius_m / RADIUS_STEP_M, strength_percent, ...count);
        points.forEach(([col, row], index) => {
            const [fromCol, fromRow] = points[index - 1] ?? [0, 0];
            bytes.push(col - fromCol, row - fromRow);
        });
    }
    return Uint8Array.from(bytes); // each modulo 256
}

export function paintedFromBytes(bytes: Uint8Array): Painted {
    let at = 0;
    const take = (count: number) => {
        if ((at += count) > bytes.length) throw new RangeError("cut short");
        return bytes.subarray(at - count, at);
    };
    const seed = new TextDecoder("utf-8", { ignoreBOM: true }).decode(take(take(1)[0]));
    const strokes: Stroke[] = [];
    while (at < bytes.length) {
        const [code, radius, strength_percent, low, middle, high] = take(6);
        if (!TOOLS[code] || radius === 0) throw new RangeError("no such brush");
        const steps = take(2 * (low | (middle << 8) | (high << 16)));
        const points: XY[] = [];
        for (let i = 0, col = 0, row = 0; i < steps.length; i += 2) {
            points.push([(col = (col + steps[i]) & 255), (row = (row + steps[i + 1]) & 255)]);
        }
        strokes.push({ tool: TOOLS[code], radius_m: radius * RADIUS_STEP_M, strength_percent, points });
    }
    return { seed, strokes };
}
