// Heightmaps as other programs write them, and what the explorer's readers make of them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "fast-png";
import { openRaster } from "../../explorer/files/read/read.ts";
import type { Choices, Raster } from "../../explorer/files/raster.ts";
import { withSidecars } from "../../explorer/files/sidecars.ts";

export const [COLS, ROWS] = [40, 30];

/** From 0 to 1, and the same under no turn or mirror. */
export const SLOPE = Float32Array.from({ length: COLS * ROWS }, (_, i) => {
    const [col, row] = [i % COLS, Math.floor(i / COLS)];
    return Math.max(0, 1 - Math.hypot(col - 14, row - 11) / 24 - ((i * 7919) % 13) / 500);
});

export function png(data: Uint8Array | Uint16Array, width = COLS, height = ROWS): Uint8Array {
    const depth = data instanceof Uint16Array ? 16 : 8;
    return encode({ width, height, channels: data.length / (width * height), depth, data });
}

export function asciiGrid(heights: ArrayLike<number>, header = "xllcorner 500000\nyllcorner 5500000\ncellsize 30") {
    return `ncols ${COLS}\nnrows ${ROWS}\n${header}\n${Array.from(heights).join(" ")}\n`;
}

/** A folder of files that come together. */
export class Drop {
    readonly folder: string;

    constructor(parent: string, files: Record<string, Uint8Array | string> = {}) {
        this.folder = mkdtempSync(join(parent, "drop-"));
        for (const [name, bytes] of Object.entries(files)) writeFileSync(this.path(name), bytes);
    }

    path(name: string): string {
        return join(this.folder, name);
    }

    /** Words are parted by spaces, but for those in quotes. */
    gdal(command: string): Drop {
        const [program, ...words] = command.match(/'[^']*'|\S+/g)!.map((word) => word.replaceAll("'", ""));
        execFileSync(program, ["-q", ...words], { cwd: this.folder, stdio: "pipe" });
        return this;
    }

    bytes(name: string): Uint8Array<ArrayBuffer> {
        return new Uint8Array(readFileSync(this.path(name)));
    }

    /** As the explorer's worker does, when the whole folder is dropped. */
    async read(main: string, choices: Choices = {}): Promise<Raster> {
        const all = readdirSync(this.folder).map((name) => ({ name, bytes: this.bytes(name) }));
        const readers = await WebAssembly.compile(readFileSync(new URL("../../build/readers.wasm", import.meta.url)));
        return (await openRaster(readers, withSidecars(all.find(({ name }) => name === main)!, all)))(choices);
    }
}
