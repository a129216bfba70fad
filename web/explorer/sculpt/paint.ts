// A painting and a world's heights, in the form that the preview's erosion takes.
import { noise, resampled, type Field } from "./field.ts";
import { CHANNELS, HEIGHT, LAND, SOFTNESS, UNEVENNESS, UPLIFT } from "./law.ts";
import type { Painting } from "./painting.ts";

/** About where the preview's summits come to rest under full uplift, and under none. */
const HIGHEST_M = 480;
const PLAINS_M = 50;

export class Paint {
    readonly #values: Float32Array;

    constructor(private readonly painting: Painting) {
        const { width, height, cell_m } = painting.grid;
        this.#values = new Float32Array(CHANNELS * width * height);
        for (let cell = 0; cell < width * height; cell++) {
            const [x_m, y_m] = [(cell % width) * cell_m, Math.floor(cell / width) * cell_m];
            this.#values[CHANNELS * cell + UNEVENNESS] = Math.tanh(0.6 * noise(x_m / 900 + 90, y_m / 900, 5, 0.85));
            this.#values[CHANNELS * cell + SOFTNESS] = Math.exp(0.45 * noise(y_m / 700 + 50, x_m / 700, 4, 0.9));
        }
    }

    /** As the painting is at present. */
    read(): Float32Array {
        const [uplift, land] = [this.painting.uplift.values, this.painting.land.values];
        for (let cell = 0; cell < land.length; cell++) {
            this.#values[CHANNELS * cell + UPLIFT] = uplift[cell];
            this.#values[CHANNELS * cell + LAND] = land[cell];
        }
        return this.#values;
    }
}

export function groundFrom(heights: Field, { grid, uplift }: Painting): Float32Array {
    const heights_m = resampled(heights, grid).values.map((height_m) => Math.max(height_m, 0));
    const most = (values: Float32Array) => values.reduce((a, b) => Math.max(a, b));
    const low_m = heights_m.reduce((a, b) => Math.min(a, b));
    const scale = (PLAINS_M + (HIGHEST_M - PLAINS_M) * most(uplift.values)) / (most(heights_m) - low_m || 1);
    const ground = new Float32Array(CHANNELS * heights_m.length);
    heights_m.forEach((height_m, cell) => (ground[CHANNELS * cell + HEIGHT] = scale * (height_m - low_m)));
    return ground;
}
