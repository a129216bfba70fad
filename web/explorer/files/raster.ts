// A heightmap or a picture as its file gave it, and the two things that can be made of one.
import type { Georeference, Heights } from "cuesta";
import type { Shades } from "../state/design.ts";

export interface RasterRequest {
    name: string;
    bytes: Uint8Array<ArrayBuffer>;
    /** The text of an ASCII grid's .prj file. */
    projection?: string;
    raw?: { size: [number, number]; flip: boolean };
}

/** As `HeightFile` in cli/read/height_file.h. */
export interface Raster {
    format: string;
    width: number;
    height: number;
    /** NaN where there are no data. */
    values: Float32Array<ArrayBuffer>;
    /** 0 if the values are metres; otherwise they are levels up to this. */
    white: number;
    step: number;
    coloured: number;
    /** 0 if the file is silent. */
    cell_m: number;
    row_m: number;
    circumference_m: number;
    latitude_deg?: number;
    georeference?: Georeference;
    notes: string[];
}

const MOST_SKETCH_SIDE = 1025;

/** The readers advise the command line's options, which this page lacks. */
const withoutOptions = (note: string) => note.replace(/; (or, if it holds bare|--).*/, ".");

export function readRaster(request: RasterRequest): Promise<Raster> {
    const worker = new Worker(new URL("./raster-worker.ts", import.meta.url), { type: "module" });
    return new Promise<Raster>((resolve, reject) => {
        worker.onmessage = ({ data: { raster, refusal } }) => {
            if (raster) resolve({ ...raster, notes: raster.notes.map(withoutOptions) });
            else
                reject(
                    new Error(
                        withoutOptions(refusal).replace(
                            /(Give|Correct) .*--size.*/,
                            "Import it with the command line, which takes its size.",
                        ),
                    ),
                );
        };
        worker.onerror = () => reject(new Error("the reader did not start; reload the page and try again"));
        worker.postMessage(request);
    }).finally(() => worker.terminate());
}

export function rangeOf({ values }: Raster): [least: number, most: number] {
    let [least, most] = [Infinity, -Infinity];
    for (const value of values) {
        if (value < least) least = value;
        if (value > most) most = value;
    }
    return [least, most];
}

/** Nearly all black and white, or paint on a clear sheet. */
export function looksLikeSketch({ values, white }: Raster): boolean {
    const greys = values.reduce((count, value) => count + Number(value > 0.1 * white && value < 0.9 * white), 0);
    return white > 0 && greys < 0.08 * values.length;
}

/** Transparent is 0, and dark paint on a transparent sheet counts by its shape alone. A large picture is thinned. */
export function toShades(raster: Raster, role: "land" | "uplift"): Shades {
    const most = Math.max(rangeOf(raster)[1], 0);
    const byShape = most <= raster.white / 2 && raster.values.some(Number.isNaN);
    const share = (value: number) => {
        if (byShape) return Number(!Number.isNaN(value));
        return !(value > 0) ? 0 : !raster.white && role === "land" ? 1 : Math.min(value / (raster.white || most), 1);
    };
    const stride = Math.ceil(Math.max(raster.width, raster.height) / MOST_SKETCH_SIDE);
    const [width, height] = [Math.ceil(raster.width / stride), Math.ceil(raster.height / stride)];
    const values = Uint8Array.from({ length: width * height }, (_, i) => {
        return Math.round(255 * share(raster.values[stride * (Math.floor(i / width) * raster.width + (i % width))]));
    });
    return { width, height, values };
}

/** Black and white become the ends of `range_m`; a file in metres stays as it is. */
export function toHeights(raster: Raster, [low_m, high_m]: [number, number]): Heights {
    const { width, height, values, white, step, georeference } = raster;
    const elevation_m = white ? values.map((level) => low_m + (level / white) * (high_m - low_m)) : values;
    return { width, height, elevation_m, step_m: white ? (step * (high_m - low_m)) / white : step, georeference };
}
