// Sculpting: paint uplift, and watch rivers carve it. The strokes that come out go through the exact pipeline.
import type { Brush, Stroke } from "../state/strokes.ts";
import { Controls } from "./controls";
import type { Field } from "./field.ts";
import { hasFloatTargets } from "./gl";
import { listenForStrokes } from "./hand.ts";
import type { Painting } from "./painting";
import { contextOf } from "./preview";
import { Studio } from "./studio";
import "./sculpt.css";

export interface SculptOptions {
    /** What to start from, and the strokes that are in it. */
    painting: Painting;
    strokes: Stroke[];
    /** What Revert goes back to. */
    asMade: { strokes: Stroke[]; replay(): Promise<Painting> };
    /** Of the world on the screen, whose valleys the preview starts with. */
    heights: Field;
    /** After each stroke, and each undoing. */
    onChange(strokes: Stroke[]): void;
    onDone(): void;
    onClose(): void;
}

const MOST_CANVAS_PIXELS = 1400;

export function openSculpt(container: HTMLElement, options: SculptOptions): { close(): void } {
    const canvas = document.createElement("canvas");
    const gl = contextOf(canvas);
    const brush: Brush = { tool: "raise", radius_m: 700, strength_percent: 20 };
    const studio = new Studio(canvas, options.painting, options.strokes, {
        onChange: () => controls.refresh(),
        onStrokes: options.onChange,
    });
    const controls: Controls = new Controls(canvas, studio, brush, {
        onBrush: () => hand.placeRing(),
        onRevert: async () => studio.revert(await options.asMade.replay(), options.asMade.strokes, options.heights),
        onDone: options.onDone,
        onClose: options.onClose,
    });
    const hand = listenForStrokes(canvas, controls.ring, studio, brush);
    const resizing = new ResizeObserver(() =>
        studio.resize(Math.min(canvas.clientWidth * devicePixelRatio, MOST_CANVAS_PIXELS)),
    );

    controls.root.dataset.erodesOn = gl && hasFloatTargets(gl) ? "gpu" : "cpu";
    container.append(controls.root);
    resizing.observe(canvas);
    canvas.focus({ preventScroll: true });
    studio.startFrom(options.heights);
    return {
        close() {
            resizing.disconnect();
            studio.close();
            controls.root.remove();
        },
    };
}
