// Numbers over a map, and noise. Only arithmetic that every browser rounds alike is used: no sine, power or exponential.
import type { Picture } from "cuesta";

export type Field = Picture<Float32Array>;
type Size = Pick<Field, "width" | "height">;

export const mix = (from: number, to: number, share: number) => from + (to - from) * share;
export const ease = (t: number) => t * t * (3 - 2 * t);

export function filled({ width, height }: Size, valueOf: (cell: number) => number): Field {
    return { width, height, values: new Float32Array(width * height).map((_, cell) => valueOf(cell)) };
}

/** Stretched corner to corner. */
export function resampled({ width, height, values }: Field, size: Size): Field {
    return filled(size, (cell) => {
        const x = ((cell % size.width) * (width - 1)) / (size.width - 1);
        const y = (Math.floor(cell / size.width) * (height - 1)) / (size.height - 1);
        const [col, row] = [Math.floor(x), Math.floor(y)];
        const along = (line: number) =>
            mix(values[line * width + col], values[line * width + Math.min(col + 1, width - 1)], x - col);
        return mix(along(row), along(Math.min(row + 1, height - 1)), y - row);
    });
}

/** From -1 to 1. */
function hashed(x: number, y: number, seed: number): number {
    let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
    bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
    return Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35) / 2 ** 31;
}

function valueNoise(x: number, y: number, seed: number): number {
    const col = Math.floor(x),
        row = Math.floor(y),
        across = ease(x - col);
    const north = mix(hashed(col, row, seed), hashed(col + 1, row, seed), across);
    const south = mix(hashed(col, row + 1, seed), hashed(col + 1, row + 1, seed), across);
    return mix(north, south, ease(y - row));
}

/** Each octave is turned, so that no axis shows. */
export function noise(x: number, y: number, octaves: number, gain: number): number {
    let sum = 0;
    for (let octave = 0, size = 1; octave < octaves; octave++, size *= gain) {
        const turned = 1.6 * x + 1.2 * y;
        y = 1.6 * y - 1.2 * x;
        x = turned;
        sum += size * valueNoise(x, y, octave);
    }
    return sum;
}
