// What the decoders give: all that a file says, and nothing guessed.

export type Samples = ArrayLike<number> & ArrayBufferView & { BYTES_PER_ELEMENT: number };

/** GeoTIFF's tags 34735, 34736 and 34737, which the world keeps for export. */
export interface GeoTags {
    keys: Uint16Array;
    numbers?: Float64Array;
    text?: string;
}

/** As `RasterSystem` in cli/read/raster.h. */
export interface System {
    isGeographic: boolean;
    unit: number;
    radius_m?: number;
    flattening?: number;
    toDegrees?(x: number, y: number): [longitude: number, latitude: number];
    tags: GeoTags;
}

/** As `Raster` in cli/read/raster.h. */
export interface Decoded {
    format: string;
    width: number;
    height: number;
    samples: Samples;
    mask?: Uint8Array;
    is_picture?: boolean;
    is_lossy?: boolean;
    bits?: number;
    nodata?: number;
    scale?: number;
    offset?: number;
    unit?: string;
    vertical_unit_m?: number;
    is_depth?: boolean;
    transform?: Float64Array;
    system?: System;
    own_ground?: string;
    notes?: string[];
}

/** A world takes about 80 bytes a sample, and WebAssembly has 2 GB. */
export const MOST_SAMPLES = 4097 * 4097;

/** Its message is for the visitor, unlike those of the libraries. */
export class Refusal extends Error {}

/** For a file that may well be sound. */
export const needsCommandLine = (why: string) => new Refusal(`${why}, so it needs the command line: cuesta import`);

export const damaged = (format: string) =>
    new Refusal(`the ${format} is damaged or truncated. Download or export it again`);

export function checkSize(width: number, height: number): void {
    if (width * height > MOST_SAMPLES) {
        throw needsCommandLine(`its ${width} × ${height} samples are more than a browser's 4097 × 4097`);
    }
}

/** Gives a library's failure the visitor's words. */
export function failWith(refusal: Refusal): (failure: unknown) => never {
    return (failure) => {
        throw failure instanceof Refusal ? failure : refusal;
    };
}
