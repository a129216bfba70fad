// Turns a mouse, a pen, a finger or the keyboard into strokes of the brush.
import type { XY } from "cuesta";
import { preventFlings } from "../dom.ts";
import type { Brush } from "../state/strokes.ts";
import { clamp } from "../words.ts";
import type { Studio } from "./studio";

type Point = [x_m: number, y_m: number];

/** A resting brush gives a point in this time. */
const RESTING_POINT_MS = 120;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `ring` shows the brush. Call `placeRing` when the brush's size has changed. */
export function listenForStrokes(
    canvas: HTMLCanvasElement,
    ring: HTMLElement,
    studio: Studio,
    brush: Brush,
): { placeRing(): void } {
    const { width, height, cell_m } = studio.painting.grid;
    const size_m: Point = [width * cell_m, height * cell_m];
    let at: Point = [size_m[0] / 2, size_m[1] / 2];
    /** The pointer's id, or the key, that holds the brush down. */
    let holder: number | string | undefined;
    let rested_ms = 0;

    const placeRing = () => {
        ring.style.left = `${(100 * at[0]) / size_m[0]}%`;
        ring.style.top = `${(100 * at[1]) / size_m[1]}%`;
        ring.style.width = `${(200 * brush.radius_m) / size_m[0]}%`;
    };
    const cell = () =>
        [width, height].map((cells, axis) => clamp(Math.round(at[axis] / cell_m - 0.5), 0, cells - 1)) as XY;
    const moveTo = (to: Point) => {
        at = to;
        if (holder !== undefined && studio.carry(cell())) rested_ms = 0;
        placeRing();
    };
    const press = (by: number | string) => {
        holder = by;
        rested_ms = 0;
        studio.begin(brush, cell());
    };
    const release = (by: number | string | undefined) => {
        if (by !== holder) return;
        holder = undefined;
        studio.end(cell());
    };
    const pointOf = (event: PointerEvent): Point => {
        const box = canvas.getBoundingClientRect();
        return [
            ((event.clientX - box.left) / box.width) * size_m[0],
            ((event.clientY - box.top) / box.height) * size_m[1],
        ];
    };

    studio.onFrame = (elapsed_ms) => {
        if (holder === undefined || (rested_ms += elapsed_ms) < RESTING_POINT_MS) return;
        rested_ms = 0;
        studio.rest(cell());
    };
    preventFlings(canvas);
    canvas.addEventListener("pointerdown", (event) => {
        if (holder !== undefined || event.button !== 0) return;
        canvas.setPointerCapture(event.pointerId);
        moveTo(pointOf(event));
        press(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
        if (holder === undefined || holder === event.pointerId) moveTo(pointOf(event));
    });
    canvas.addEventListener("lostpointercapture", (event) => release(event.pointerId));
    canvas.addEventListener("keydown", (event) => {
        const arrow = ARROWS[event.key];
        if (arrow) {
            const stride_m = Math.max(...size_m) / (event.shiftKey ? 16 : 64);
            moveTo(
                at.map((place_m, axis) =>
                    Math.min(Math.max(place_m + arrow[axis] * stride_m, 0), size_m[axis]),
                ) as Point,
            );
        } else if (event.key !== " " && event.key !== "Enter") {
            return;
        } else if (holder === undefined && !event.repeat) {
            press(event.key);
        }
        event.preventDefault();
    });
    canvas.addEventListener("keyup", (event) => release(event.key));
    canvas.addEventListener("blur", () => release(holder));
    placeRing();
    return { placeRing };
}
