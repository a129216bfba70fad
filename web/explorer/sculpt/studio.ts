// The painting, its strokes and their history, and the loop that erodes and draws until the land has settled.
import type { XY } from "cuesta";
import type { Brush, Stroke } from "../state/strokes.ts";
import type { Field } from "./field.ts";
import { groundFrom, Paint } from "./paint.ts";
import { isWorthAPoint, type Painting } from "./painting";
import { makePreview, type Preview } from "./preview";

interface Moment {
    strokes: Stroke[];
    painted: Float32Array;
    ground: Float32Array;
}

interface Hooks {
    /** The history has changed, or the land has begun or ceased to move. */
    onChange(): void;
    /** A stroke is complete, or has been undone. */
    onStrokes(strokes: Stroke[]): void;
}

/** Water crosses one cell a step, and valleys need a few crossings of the map to find their places. */
const CROSSINGS_TO_SETTLE = 2.5;
const STEPS_A_SECOND = 240; // slow enough to watch
const MOST_STEPS_A_FRAME = 8;
const MOST_CPU_MS_A_FRAME = 25; // or the brush would lag
/** After a run of slow frames, moving land is drawn at one pixel a cell. */
const SLOW_FRAME_MS = 100,
    SLOW_FRAMES = 3;
const MOST_UNDOS = 20;

export class Studio {
    showsPaint = false;
    /** Runs before each frame's erosion, with the time since the last. */
    onFrame?: (elapsed_ms: number) => void;
    #preview: Preview;
    readonly #paint: Paint;
    /** The one that is being drawn. */
    #stroke?: Stroke;
    readonly #past: Moment[] = [];
    readonly #future: Moment[] = [];
    #stepsLeft = 0;
    #step_ms = 0;
    #slowFrames = 0;
    #pixelsAcross = 1;
    #isPaintStale = true;
    #frame = 0;
    #lastFrame_ms = 0;

    constructor(
        private readonly canvas: HTMLCanvasElement,
        readonly painting: Painting,
        private strokes: Stroke[],
        private readonly hooks: Hooks,
    ) {
        const { grid } = painting;
        this.#paint = new Paint(painting);
        this.#preview = makePreview(canvas, grid);
        // A phone may take the GPU away from a page in the background. The painting is safe, and the land grows again.
        canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
        canvas.addEventListener("webglcontextrestored", () => {
            this.#preview = makePreview(canvas, grid);
            this.repainted();
        });
    }

    get isSettled(): boolean {
        return this.#stepsLeft <= 0;
    }

    get canUndo(): boolean {
        return this.#past.length > 0;
    }

    get canRedo(): boolean {
        return this.#future.length > 0;
    }

    /** Gives the preview these heights, so that it wears on in their valleys. */
    startFrom(heights: Field): void {
        this.#preview.erosion.write(groundFrom(heights, this.painting));
        this.repainted();
    }

    #now(): Moment {
        return { strokes: this.strokes, painted: this.painting.state.slice(), ground: this.#preview.erosion.read() };
    }

    /** Call before a change that should be undone as one. */
    #remember(): void {
        this.end();
        if (this.#past.push(this.#now()) > MOST_UNDOS) this.#past.shift();
        this.#future.length = 0;
        this.hooks.onChange();
    }

    #setStrokes(strokes: Stroke[]): void {
        this.strokes = strokes;
        this.hooks.onStrokes(strokes);
    }

    #travel(from: Moment[], to: Moment[]): void {
        this.end();
        const moment = from.pop();
        if (!moment) return;
        to.push(this.#now());
        this.painting.state.set(moment.painted);
        this.#preview.erosion.write(moment.ground);
        this.#setStrokes(moment.strokes);
        this.repainted();
        this.hooks.onChange();
    }

    undo(): void {
        this.#travel(this.#past, this.#future);
    }

    redo(): void {
        this.#travel(this.#future, this.#past);
    }

    /** Earlier strokes leave no trace, so they are dropped. */
    clear(brush: Brush): void {
        this.#remember();
        this.painting.clear();
        this.#setStrokes([{ ...brush, tool: "clear", points: [] }]);
        this.repainted();
    }

    revert({ state }: Painting, strokes: Stroke[], heights: Field): void {
        this.#remember();
        this.painting.state.set(state);
        this.#setStrokes(strokes);
        this.startFrom(heights);
    }

    begin(brush: Brush, point: XY): void {
        this.#remember();
        this.#stroke = { ...brush, points: [] };
        this.rest(point);
    }

    /** Adds a point to the stroke, however near the last. */
    rest(point: XY): void {
        if (!this.#stroke) return;
        this.painting.reach(this.#stroke, this.#stroke.points.push(point) - 1);
        this.repainted();
    }

    /** Says whether the brush has moved far enough to paint. */
    carry(point: XY): boolean {
        const isFar = Boolean(this.#stroke && isWorthAPoint(this.#stroke, point));
        if (isFar) this.rest(point);
        return isFar;
    }

    end(point?: XY): void {
        const stroke = this.#stroke;
        if (!stroke) return;
        if (point && String(point) !== String(stroke.points.at(-1))) this.rest(point);
        this.#stroke = undefined;
        this.#setStrokes([...this.strokes, stroke]);
    }

    repainted(): void {
        const { width, height } = this.painting.grid;
        const wasSettled = this.isSettled;
        this.#isPaintStale = true;
        this.#stepsLeft = CROSSINGS_TO_SETTLE * Math.max(width, height);
        if (wasSettled) this.hooks.onChange();
        this.redraw();
    }

    resize(pixelsAcross: number): void {
        this.#pixelsAcross = Math.max(Math.round(pixelsAcross), this.painting.grid.width);
        this.redraw();
    }

    redraw(): void {
        if (this.#frame) return;
        this.#lastFrame_ms = performance.now();
        this.#frame = requestAnimationFrame(() => this.#tick());
    }

    #tick(): void {
        const isIdle = this.#preview.isIdle();
        if (isIdle) this.#advance();
        this.#frame = isIdle && this.isSettled ? 0 : requestAnimationFrame(() => this.#tick());
    }

    #advance(): void {
        const elapsed_ms = performance.now() - this.#lastFrame_ms;
        this.#lastFrame_ms += elapsed_ms;
        this.onFrame?.(elapsed_ms);
        if (this.#isPaintStale) this.#preview.setPaint(this.#paint.read());
        this.#isPaintStale = false;
        if (!this.isSettled) {
            const due = Math.min((STEPS_A_SECOND * elapsed_ms) / 1000, MOST_CPU_MS_A_FRAME / (this.#step_ms || 1));
            const [steps, began_ms] = [Math.min(Math.ceil(due), MOST_STEPS_A_FRAME) || 1, performance.now()];
            this.#preview.erosion.advance(steps);
            this.#step_ms = (performance.now() - began_ms) / steps;
            this.#stepsLeft -= steps;
            if (this.isSettled) this.hooks.onChange();
        }
        if (this.#slowFrames < SLOW_FRAMES) this.#slowFrames = elapsed_ms > SLOW_FRAME_MS ? this.#slowFrames + 1 : 0;
        this.#sizeCanvas();
        this.#preview.draw(this.showsPaint);
    }

    #sizeCanvas(): void {
        const { canvas } = this;
        const { width, height } = this.painting.grid;
        const across = this.#slowFrames >= SLOW_FRAMES && !this.isSettled ? width : this.#pixelsAcross;
        if (canvas.width !== across)
            Object.assign(canvas, { width: across, height: Math.round((across * height) / width) });
    }

    close(): void {
        this.end();
        cancelAnimationFrame(this.#frame);
        this.canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    }
}
