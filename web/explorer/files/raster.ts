// A heightmap or a picture, read in a worker with the same choices as the command line has.
import type { Georeference } from "cuesta";
import { sentence } from "../words.ts";
import type { RasterFiles } from "./sidecars.ts";

/** What is absent is left to the file. */
export interface Choices {
    /** Reads a picture that steers a new world, and not heights. */
    role?: "land" | "uplift";
    inverted?: boolean;
    /** These two are for RAW files. A type is such as "uint16". */
    size?: [width: number, height: number];
    rawType?: string;
    flip?: boolean;
    globe?: boolean;
    colours?: "brightness" | "terrarium" | "terrain-rgb";
    unit_m?: number;
    range_m?: [low: number, high: number];
    /** Among the file's own numbers. */
    sea_level?: number;
}

/** As `HeightFile` in cli/read/height_file.h. */
export interface Raster {
    format: string;
    width: number;
    height: number;
    /** A globe may have been resampled from this size. */
    file_width: number;
    file_height: number;
    /** Metres, or NaN where there are no data. With a role, shares from 0 to 1. */
    values: Float32Array<ArrayBuffer>;
    /** 0 if the file's numbers were lengths; otherwise they were levels up to this. */
    white: number;
    /** The heights of black and white, or else of the lowest and highest ground, before any change of sea level. */
    range_m: ArrayLike<number>;
    step: number;
    coloured: number;
    is_globe: number;
    /** 0 if the file is silent. */
    cell_m: number;
    row_m: number;
    span_deg: number;
    circumference_m: number;
    latitude_deg?: number;
    georeference?: Georeference;
    notes: string[];
}

export interface Question {
    /** The first question alone has them. */
    files?: RasterFiles;
    choices: Choices;
    port: MessagePort;
}
export type Answer = { raster: Raster } | { refusal: string };

/** A refusal that other choices may lift. */
export class NeedsChoice extends Error {}

/** The shared code ends its messages with advice on the command line's options, for which this page has fields. */
export const withoutOptions = (message: string) => sentence(message.replace(/[.;] ([^.;]|\.\d)*--.*/, ""));

export class RasterReader {
    #worker = new Worker(new URL("./read/worker.ts", import.meta.url), { type: "module" });
    #broken = new Promise<never>((_, reject) => {
        this.#worker.onerror = () => reject(new Error("the reader did not start; reload the page and try again"));
    });
    #unsent?: RasterFiles;

    constructor(files: RasterFiles) {
        this.#unsent = files;
    }

    async read(choices: Choices): Promise<Raster> {
        const { port1, port2: port } = new MessageChannel();
        this.#worker.postMessage({ files: this.#unsent, choices, port } satisfies Question, [port]);
        this.#unsent = undefined;
        const answering = new Promise<Answer>((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
        const answer = await Promise.race([answering, this.#broken]).finally(() => port1.close());
        if ("raster" in answer) return { ...answer.raster, notes: answer.raster.notes.map(withoutOptions) };
        throw new (answer.refusal.includes(" --") ? NeedsChoice : Error)(withoutOptions(answer.refusal));
    }

    close(): void {
        this.#worker.terminate();
    }
}
