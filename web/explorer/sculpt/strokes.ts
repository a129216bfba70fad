// Turns a mouse, a pen, a finger or the keyboard into dabs of the brush.
import { preventFlings } from "../dom.ts";
import type { Brush } from "./painting";
import type { Studio } from "./studio";

type Point = [x_m: number, y_m: number];

/** Dabs lie this share of the brush's radius apart, and a resting brush gives one in this time. */
const SPACING = 0.2;
const RESTING_DAB_MS = 120;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `ring` shows the brush. Returns a function to call when the brush's size has changed. */
export function listenForStrokes(
    canvas: HTMLCanvasElement,
    ring: HTMLElement,
    studio: Studio,
    brush: Brush,
): () => void {
    const { width, height, cell_m } = studio.painting.grid;
    const size_m: Point = [width * cell_m, height * cell_m];
    let at: Point = [size_m[0] / 2, size_m[1] / 2];
    /** The pointer's id, or the key, that holds the brush down. */
    let holder: number | string | undefined;

    const placeRing = () => {
        ring.style.left = `${(100 * at[0]) / size_m[0]}%`;
        ring.style.top = `${(100 * at[1]) / size_m[1]}%`;
        ring.style.width = `${(200 * brush.radius_m) / size_m[0]}%`;
    };
    const moveTo = (to: Point) => {
        const spacings =
            holder === undefined ? 0 : Math.hypot(to[0] - at[0], to[1] - at[1]) / (SPACING * brush.radius_m);
        for (let dab = 1, dabs = Math.ceil(spacings); dab <= dabs; dab++) {
            studio.dab(
                at[0] + ((to[0] - at[0]) * dab) / dabs,
                at[1] + ((to[1] - at[1]) * dab) / dabs,
                brush,
                spacings / dabs,
            );
        }
        at = to;
        placeRing();
    };
    const press = (by: number | string) => {
        holder = by;
        studio.remember();
        studio.dab(...at, brush, 1);
    };
    const release = (by: number | string | undefined) => {
        if (by === holder) holder = undefined;
    };
    const pointOf = (event: PointerEvent): Point => {
        const box = canvas.getBoundingClientRect();
        return [
            ((event.clientX - box.left) / box.width) * size_m[0],
            ((event.clientY - box.top) / box.height) * size_m[1],
        ];
    };

    studio.onFrame = (elapsed_ms) => {
        if (holder !== undefined) studio.dab(...at, brush, Math.min(elapsed_ms / RESTING_DAB_MS, 1));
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
    return placeRing;
}
