// Heightmaps as other programs write them, and what the explorer's readers make of them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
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

/** Four greys, interlaced, and with a gamma that a viewer would apply. */
export function interlacedPng(): Uint8Array {
    const passes = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
    const lines: number[] = [];
    for (const [firstCol, firstRow, colsOn, rowsOn] of passes) {
        for (let row = firstRow; row < ROWS; row += rowsOn) {
            lines.push(0);
            for (let col = firstCol, place = 0; col < COLS; col += colsOn, place = (place + 1) % 4) {
                if (place === 0) lines.push(0);
                lines[lines.length - 1] |= (3.99 * SLOPE[row * COLS + col]) << (6 - 2 * place);
            }
        }
    }
    const word = (value: number) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
    const chunk = (name: string, data: number[]) => {
        const body = Buffer.from([...Buffer.from(name), ...data]);
        return [...word(data.length), ...body, ...word(crc32(body))];
    };
    return Uint8Array.from([
        ...Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
        ...chunk("IHDR", [...word(COLS), ...word(ROWS), 2, 0, 0, 0, 1]),
        ...chunk("gAMA", word(100_000)),
        ...chunk("IDAT", [...deflateSync(Uint8Array.from(lines))]),
        ...chunk("IEND", []),
    ]);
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
