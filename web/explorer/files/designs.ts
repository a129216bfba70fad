// The two things that can be made of a raster: a world on its heights, or one that it steers.
import type { Heights } from "cuesta";
import { changed, isGlobe, type Design, type Shades } from "../state/design.ts";
import type { Raster } from "./raster.ts";

const MOST_SKETCH_SIDE = 1025;
const LEAST_SIDE = 17;
const USUAL_SIDE = 513;
const USUAL_WIDTH_M = 8000;
const EARTH_ROUND_M = 40_075_017;
/** Of a picture's own range, the share at either end that counts as a flat tone. */
const TONE_SHARE = 0.1;

export function rangeOf({ values }: Raster): [least: number, most: number] {
    let [least, most] = [Infinity, -Infinity];
    for (const value of values) {
        if (value < least) least = value;
        if (value > most) most = value;
    }
    return [least, most];
}

/** In colour, or of two tones with little between them, of which one may be a clear sheet. Real ground has far more
 * slope than summit, however dark its picture and however wide its sea. */
export function looksLikeSketch(raster: Raster): boolean {
    if (!raster.white || raster.cell_m) return false;
    const [least, most] = rangeOf(raster);
    let [dark, light, clear] = [0, 0, 0];
    for (const value of raster.values) {
        if (Number.isNaN(value)) clear++;
        else if (value >= most - TONE_SHARE * (most - least)) light++;
        else if (value <= least + TONE_SHARE * (most - least)) dark++;
    }
    const between = raster.values.length - dark - light - clear;
    const isOnePaint = clear > 0 && between + Math.min(dark, light) < TONE_SHARE * Math.max(dark, light);
    return Boolean(raster.coloured) || isOnePaint || between < Math.min(dark, light) / 2;
}

/** Every `stride`th sample, so that neither side passes `mostSide`. */
export function thinned({ width: cols, height: rows, values: all }: Raster, mostSide: number) {
    const stride = Math.ceil(Math.max(cols, rows) / mostSide);
    const [width, height] = [Math.ceil(cols / stride), Math.ceil(rows / stride)];
    const sample = (_: number, i: number) => all[stride * (Math.floor(i / width) * cols + (i % width))];
    return { width, height, values: new Float32Array(width * height).map(sample) };
}

/** `raster` was read for a role. */
export function toShades(raster: Raster): Shades {
    const { values, ...size } = thinned(raster, MOST_SKETCH_SIDE);
    return { ...size, values: Uint8Array.from(values, (share) => Math.round(255 * share)) };
}

export function withSketch(design: Design, raster: Raster, role: "land" | "uplift"): Design {
    const next = changed(design, { [role]: toShades(raster), imported: undefined });
    if (isGlobe(next) || (role === "uplift" && next.land)) return next;
    const side = design.imported ? USUAL_SIDE : Math.max(next.width ?? USUAL_SIDE, next.height ?? 0);
    const scale = side / Math.max(raster.width, raster.height);
    const [width, height] = [raster.width, raster.height].map((each) => Math.max(Math.round(scale * each), LEAST_SIDE));
    return { ...next, width, height: height === width ? undefined : height };
}

/** From the first sample to the last, or round a globe's equator. */
export function widthOf({ is_globe, circumference_m, cell_m, width }: Raster): number {
    return is_globe ? circumference_m || EARTH_ROUND_M : cell_m * (width - 1) || USUAL_WIDTH_M;
}

/** `width_m` overrules the file's scale. */
export function toHeights(raster: Raster, width_m?: number): Heights {
    const { width, height, values: elevation_m, step: step_m, georeference, circumference_m } = raster;
    const ground = { width, height, elevation_m, step_m };
    if (raster.is_globe) {
        const cell_m = (width_m ?? widthOf(raster)) / width;
        return { ...ground, cell_m, georeference: circumference_m ? georeference : undefined };
    }
    if (!raster.cell_m) return { ...ground, cell_m: (width_m ?? widthOf(raster)) / (width - 1), georeference };
    const stretch = width_m === undefined ? 1 : width_m / widthOf(raster);
    return { ...ground, cell_m: stretch * raster.cell_m, row_m: stretch * raster.row_m, georeference };
}
