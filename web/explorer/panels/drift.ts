// The slider that plays the continents' drift. The library draws each frame, in a worker.
import type { RemoteWorld } from "cuesta";
import { Pause, Play } from "lucide";
import { button, el, fill, icon, prefersStillness } from "../dom.ts";
import { legendOf } from "../map/legends.ts";
import type { WorldMap } from "../map/map.ts";
import { pictureWidth } from "../map/picture.ts";
import { sameView, type View } from "../state/design.ts";
import type { Session } from "../state/session.ts";
import { clamp } from "../words.ts";

const RELIEF: View = { style: "relief" };
const PLAYING_MS = 12_000;
/** Frames on the move shrink until one takes this long, and a sharp one follows once time has stood still. */
const FRAME_MS = 33;
const REST_MS = 150;
const [LEAST_FRAME_PIXELS, FIRST_FRAME_PIXELS] = [360, 640];

/** How far back a world can be seen. */
function driftOf_my(world?: RemoteWorld): number {
    return world && !world.manifest.parent && "crust_age" in world.manifest.layers
        ? world.manifest.settings.drift_my
        : 0;
}

export class DriftPlayer {
    readonly element: HTMLElement;
    /** It counts the years from today, so that time runs to the right. */
    readonly #slider = el("input", { class: "slider", type: "range", max: 0, "aria-label": "Continental drift" });
    readonly #date = el("output", { "aria-hidden": "true" });
    readonly #play = button("button icon-only", () => this.#toggle());
    #world?: RemoteWorld;
    #ago_my = 0;
    #framePixels = FIRST_FRAME_PIXELS;
    #isDrawing = false;
    #animation = 0;
    #rest = 0;
    /** The picture that the map should have next. */
    #wanted?: { ago_my: number; isSharp: boolean };

    constructor(
        private readonly session: Session,
        private readonly map: WorldMap,
    ) {
        const heading = el("div", { class: "row" }, el("b", { class: "grow" }, "Drift"), this.#date);
        this.element = el("div", { class: "row drift" }, this.#play, el("div", { class: "grow" }, heading, this.#slider));
        this.#slider.addEventListener("input", () => {
            this.#pause();
            this.#goTo(-this.#slider.valueAsNumber);
        });
        session.scene.watch((scene) => {
            if (scene?.world === this.#world) return;
            this.#world = scene?.world;
            this.#slider.min = String(-Math.floor(driftOf_my(this.#world)));
            this.element.hidden = driftOf_my(this.#world) < 1;
            this.stop();
        });
        session.view.watch((view) => sameView(view, RELIEF) || this.stop());
        map.pick.watch((pick) => pick && this.stop());
    }

    get isOnShow(): boolean {
        return !this.element.hidden && sameView(this.session.view.value, RELIEF);
    }

    /** Brings the map back to today. */
    stop(): void {
        this.#pause();
        this.#goTo(0);
    }

    #pause(): void {
        cancelAnimationFrame(this.#animation);
        this.#animation = 0;
        this.#label(Play, "Play the drift");
    }

    #label(shape: typeof Play, words: string): void {
        fill(this.#play, icon(shape));
        this.#play.title = this.#play.ariaLabel = words;
    }

    #toggle(): void {
        if (this.#animation) return this.#pause();
        const drift_my = driftOf_my(this.#world);
        const [from_my, fromMs] = [this.#ago_my || drift_my, performance.now()];
        const step = () => {
            const ago_my = Math.max(from_my - (drift_my * (performance.now() - fromMs)) / PLAYING_MS, 0);
            if (ago_my > 0) this.#animation = requestAnimationFrame(step);
            else this.#pause();
            this.#goTo(ago_my);
        };
        this.#label(Pause, "Pause the drift");
        step();
    }

    #goTo(ago_my: number): void {
        const leavesToday = ago_my > 0 && this.#ago_my === 0;
        this.#ago_my = ago_my;
        this.#slider.valueAsNumber = -ago_my;
        this.#date.textContent = this.#slider.ariaValueText =
            ago_my > 0 ? `${Math.ceil(ago_my)} million years ago` : "Today";
        clearTimeout(this.#rest);
        if (ago_my <= 0) {
            this.#wanted = undefined;
            return this.map.showPast(undefined);
        }
        if (leavesToday) {
            this.map.pick.value = undefined;
            if (this.map.camera.hasRoamed) this.map.camera.goHome(!prefersStillness());
            if (!sameView(this.session.view.value, RELIEF)) void this.session.look(RELIEF);
        }
        void this.#ask({ ago_my, isSharp: false });
        this.#rest = window.setTimeout(() => this.#animation || this.#ask({ ago_my, isSharp: true }), REST_MS);
    }

    /** One frame is drawn at a time, and those that are overtaken meanwhile are skipped. */
    async #ask(frame: { ago_my: number; isSharp: boolean }): Promise<void> {
        this.#wanted = frame;
        if (this.#isDrawing) return;
        this.#isDrawing = true;
        while (this.#wanted) {
            const [world, { ago_my, isSharp }] = [this.#world!, this.#wanted];
            this.#wanted = undefined;
            await this.#draw(world, ago_my, isSharp).catch((failure) => {
                if (world !== this.#world) return;
                this.stop();
                this.session.complain("The past cannot be drawn.", failure);
            });
        }
        this.#isDrawing = false;
    }

    async #draw(world: RemoteWorld, ago_my: number, isSharp: boolean): Promise<void> {
        const sharp = pictureWidth(world.manifest, RELIEF, false);
        const width = isSharp ? sharp : Math.min(Math.round(this.#framePixels), sharp);
        const startMs = performance.now();
        const drawn = await world.read({ bitmap: { ago_my, width, bare: true } }, { priority: 4 });
        if (!isSharp) {
            const change = clamp(Math.sqrt(FRAME_MS / (performance.now() - startMs)), 0.95, 1.02);
            this.#framePixels = clamp(this.#framePixels * change, LEAST_FRAME_PIXELS, sharp);
        }
        if (world !== this.#world || this.#ago_my === 0) return drawn.bitmap!.close();
        this.map.showPast({ picture: drawn.bitmap!, legend: legendOf(drawn) });
    }
}
