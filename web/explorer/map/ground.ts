// The picture of the whole world, laid on the plane, and what lies round it.
import type { Manifest } from "cuesta";
import { canvasOf } from "../dom.ts";
import type { Scene } from "../state/session.ts";
import { clamp } from "../words.ts";
import { boxAround, middleOf, overlap, type Box, type Plane, type Viewport } from "./plane.ts";

const TABLE_COLOUR = "#1b2c3d";
/** The sea round an island is carried outward from a picture this small. */
const RIM_SAMPLES = 12;
const MOST_FEATHER_SHARE = 0.16;
const SEA_CODE = 1;

/** The shares of a map that are open sea, inward from its west, east, north and south edges. */
type Offing = number[];

/** Gives nothing unless the sea lies all round. */
function measureOffing({ width, height }: Manifest, water?: Uint8Array): Offing | undefined {
    if (!water) return undefined;
    let [west, east, north, south] = [width, 0, height, 0];
    for (let row = 0; row < height; row++) {
        for (let col = 0; col < width; col++) {
            if (water[row * width + col] === SEA_CODE) continue;
            west = Math.min(west, col);
            east = Math.max(east, col);
            north = Math.min(north, row);
            south = row;
        }
    }
    const offing = [west / width, (width - 1 - east) / width, north / height, (height - 1 - south) / height];
    return offing.every((share) => share > 0) ? offing : undefined;
}

/** Paints the plane onto the window. */
export class Easel {
    constructor(
        readonly context: CanvasRenderingContext2D,
        readonly viewport: Viewport,
        /** The canvas's pixels to one of the page's. */
        readonly density: number,
    ) {}

    /** Whole pixels, so that neighbours meet without a line. */
    rectangle({ west, north, east, south }: Box): [x: number, y: number, width: number, height: number] {
        const scale = this.viewport.pixels_per_m * this.density;
        const [left, right] = [west, east].map((x) => Math.round((x - this.viewport.west) * scale));
        const [top, bottom] = [north, south].map((y) => Math.round((y - this.viewport.north) * scale));
        return [left, top, right - left, bottom - top];
    }

    /** Paints as much of a picture that covers `covers` as lies within `part` and the window. */
    lay(picture: ImageBitmap | HTMLCanvasElement, covers: Box, part = covers): void {
        const shown = overlap(part, this.viewport);
        if (!shown) return;
        const across = picture.width / (covers.east - covers.west);
        const down = picture.height / (covers.south - covers.north);
        const [left, top] = [(shown.west - covers.west) * across, (shown.north - covers.north) * down];
        const [width, height] = [(shown.east - shown.west) * across, (shown.south - shown.north) * down];
        this.context.drawImage(picture, left, top, width, height, ...this.rectangle(shown));
    }
}

function toMercator(picture: ImageBitmap, plane: Plane): HTMLCanvasElement {
    const { north, south } = plane.bounds;
    const rows = Math.round((picture.width * (south - north)) / plane.lap_m);
    const context = canvasOf(picture.width, rows);
    const sourceRow = (row: number) =>
        (plane.southRadians(north + ((south - north) * row) / rows) / Math.PI + 0.5) * picture.height;
    for (let row = 0; row < rows; row += 8) {
        const [top, bottom] = [sourceRow(row), sourceRow(row + 8)];
        context.drawImage(picture, 0, top, picture.width, bottom - top, 0, row, picture.width, 8);
    }
    return context.canvas;
}

/** Three times the map's size: the colours of its edge, fading outward to their mean. */
function spreadRim(picture: ImageBitmap, darkening: number): { picture: HTMLCanvasElement; colour: string } {
    const side = RIM_SAMPLES;
    const small = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true })!;
    const [width, height] = [picture.width, picture.height];
    small.drawImage(picture, 0, 0, width, 1, 0, 0, side, 1);
    small.drawImage(picture, 0, height - 1, width, 1, 0, side - 1, side, 1);
    small.drawImage(picture, 0, 0, 1, height, 0, 0, 1, side);
    small.drawImage(picture, width - 1, 0, 1, height, side - 1, 0, 1, side);
    const { data } = small.getImageData(0, 0, side, side);
    const rim = Array.from({ length: side * side }, (_, i) => i).filter((i) => data[4 * i + 3] > 0);
    const mean = [0, 1, 2].map(
        (channel) => (darkening * rim.reduce((sum, i) => sum + data[4 * i + channel], 0)) / rim.length,
    );
    // This runs once, before the first frame and before any optimising, so its loops make no arrays or iterators.
    const spread = new ImageData(3 * side, 3 * side);
    const pixels = spread.data.fill(255);
    for (let at = 0; at < 9 * side * side; at++) {
        const col = (at % (3 * side)) - side;
        const row = Math.floor(at / (3 * side)) - side;
        const out = Math.hypot(col - clamp(col, 0, side - 1), row - clamp(row, 0, side - 1)) / (0.6 * side);
        const nearShare = out < 1 ? (1 - out) * (1 - out) : 0;
        let red = 0;
        let green = 0;
        let blue = 0;
        let weights = 0;
        for (let k = 0; nearShare > 0 && k < rim.length; k++) {
            const i = rim[k];
            const east = (i % side) - col;
            const south = ((i / side) | 0) - row;
            const squared = east * east + south * south + 1;
            const weight = 1 / (squared * squared);
            red += weight * data[4 * i];
            green += weight * data[4 * i + 1];
            blue += weight * data[4 * i + 2];
            weights += weight;
        }
        const scale = nearShare && nearShare / weights;
        pixels[4 * at] = mean[0] * (1 - nearShare) + red * scale;
        pixels[4 * at + 1] = mean[1] * (1 - nearShare) + green * scale;
        pixels[4 * at + 2] = mean[2] * (1 - nearShare) + blue * scale;
    }
    const context = canvasOf(3 * side, 3 * side);
    context.putImageData(spread, 0, 0);
    return { picture: context.canvas, colour: `rgb(${mean.join(" ")})` };
}

/** Styles whose sea is one wash, and how much darker it grows away from the map. */
const OPEN_SEA_STYLES: Record<string, number> = {
    natural: 0.84,
    relief: 0.84,
    geology: 0.84,
    atlas: 0.98,
    political: 0.98,
    parchment: 0.97,
    caves: 0.84,
};

export class Ground {
    readonly #picture: ImageBitmap | HTMLCanvasElement;
    readonly #sea?: ReturnType<typeof spreadRim>;
    readonly #offing?: Offing;
    /** Metres on the plane to one of the picture's pixels. */
    readonly cell_m: number;

    /** An island's sea runs on to the window's edge; any other map lies on a table. */
    constructor(
        { picture, view, water }: Pick<Scene, "picture" | "view" | "water">,
        private readonly plane: Plane,
    ) {
        this.#picture = plane.lap_m ? toMercator(picture, plane) : picture;
        this.cell_m = (plane.bounds.east - plane.bounds.west) / picture.width;
        const darkening = OPEN_SEA_STYLES[view.style ?? ""];
        this.#offing = darkening ? measureOffing(plane.manifest, water) : undefined;
        if (this.#offing) this.#sea = spreadRim(picture, darkening);
    }

    paint(easel: Easel): void {
        const { bounds } = this.plane;
        for (const shift of this.plane.shifts(easel.viewport)) {
            easel.lay(this.#picture, { ...bounds, west: bounds.west + shift, east: bounds.east + shift });
        }
    }

    /** Fills what is still clear, so it comes after the tiles. */
    surround(easel: Easel): void {
        const { context } = easel;
        const { bounds } = this.plane;
        context.save();
        if (this.#sea) this.#feather(easel);
        context.globalCompositeOperation = "destination-over";
        if (this.#sea) {
            easel.lay(
                this.#sea.picture,
                boxAround(middleOf(bounds), 3 * (bounds.east - bounds.west), 3 * (bounds.south - bounds.north)),
            );
        }
        context.fillStyle = this.#sea?.colour ?? TABLE_COLOUR;
        context.fillRect(0, 0, context.canvas.width, context.canvas.height);
        context.restore();
    }

    /** Fades the map out between its land and its edge. */
    #feather(easel: Easel): void {
        const { context } = easel;
        const [left, top, width, height] = easel.rectangle(this.plane.bounds);
        const reach = this.#offing!.map(
            (share, side) => Math.min(0.9 * share, MOST_FEATHER_SHARE) * (side < 2 ? width : height),
        );
        context.globalCompositeOperation = "destination-out";
        const edges = [
            [left, 0, reach[0], 0],
            [left + width, 0, -reach[1], 0],
            [0, top, 0, reach[2]],
            [0, top + height, 0, -reach[3]],
        ];
        for (const [x, y, east, south] of edges) {
            const fade = context.createLinearGradient(x, y, x + east, y + south);
            fade.addColorStop(0, "#000");
            fade.addColorStop(0.6, "#0004");
            fade.addColorStop(1, "#0000");
            context.fillStyle = fade;
            context.fillRect(x, y, east || context.canvas.width, south || context.canvas.height);
        }
    }
}
