// Gathers mouse, fingers, keys and the stick into one Motion a frame.
import { Vector2 } from "three";
import { preventFlings } from "../dom.ts";
import type { Motion } from "./view.ts";

const TAP_SLIP_PX = 10;
const ZOOM_DOUBLINGS_PER_S = 1.6;
const HELD_KEYS = /^(Arrow|Page|Shift|Key[WASD]$|[+-]$)/;

/** Letters go by their place on the keyboard, and signs by what they type. */
const keyName = ({ key, code }: KeyboardEvent) => ({ "+": "+", "=": "+", "-": "-", _: "-" })[key] ?? code;

export interface InputHandlers {
    onChange(): void;
    /** In pixels of the window. */
    onTap(point: Vector2): void;
}

export class Input {
    readonly #pointers = new Map<number, Vector2>();
    readonly #held = new Map<string, string>();
    /** Keys pressed since the last frame, which count for one frame however briefly they were down. */
    readonly #struck = new Set<string>();
    readonly #stick = new Vector2();
    readonly #turn = new Vector2();
    readonly #pan = new Vector2();
    #zoom = 0;
    #slip_px = 0;

    constructor(
        root: HTMLElement,
        private readonly canvas: HTMLElement,
        private readonly handlers: InputHandlers,
    ) {
        preventFlings(canvas);
        canvas.addEventListener("pointerdown", (event) => this.#press(event));
        canvas.addEventListener("pointermove", (event) => this.#drag(event));
        canvas.addEventListener("click", (event) => this.#tap(event));
        canvas.addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId));
        canvas.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
        canvas.addEventListener("contextmenu", (event) => event.preventDefault());
        canvas.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
        root.addEventListener("keydown", (event) => this.#hold(event));
        root.addEventListener("keyup", (event) => this.#held.delete(event.code));
        root.addEventListener("focusout", () => this.#held.clear());
    }

    zoomBy(doublings: number): void {
        this.#zoom += doublings;
        this.handlers.onChange();
    }

    attachStick(pad: HTMLElement): void {
        const set = (x: number, y: number) => {
            this.#stick.set(x, y).clampLength(0, 1);
            pad.style.setProperty("--x", String(this.#stick.x));
            pad.style.setProperty("--y", String(-this.#stick.y));
            this.handlers.onChange();
        };
        const follow = ({ clientX, clientY }: PointerEvent) => {
            const { left, top, width } = pad.getBoundingClientRect();
            set((clientX - left - width / 2) / (0.4 * width), (top + width / 2 - clientY) / (0.4 * width));
        };
        preventFlings(pad);
        pad.addEventListener("pointerdown", (event) => {
            pad.setPointerCapture(event.pointerId);
            follow(event);
        });
        pad.addEventListener("pointermove", (event) => pad.hasPointerCapture(event.pointerId) && follow(event));
        pad.addEventListener("lostpointercapture", () => set(0, 0));
    }

    /** `isIdle` if it holds nothing at all. */
    take(seconds: number): Motion & { isIdle: boolean } {
        const keys = [...this.#held.values(), ...this.#struck];
        const axis = (more: string, less: string) => Number(keys.includes(more)) - Number(keys.includes(less));
        const motion = {
            seconds,
            turn: this.#turn.clone(),
            pan: this.#pan.clone(),
            zoom: this.#zoom + ZOOM_DOUBLINGS_PER_S * seconds * axis("+", "-"),
            arrows: new Vector2(axis("ArrowRight", "ArrowLeft"), axis("ArrowUp", "ArrowDown")),
            stride: new Vector2(axis("KeyD", "KeyA"), axis("KeyW", "KeyS")).add(this.#stick),
            nod: axis("PageUp", "PageDown"),
            isHurried: keys.some((key) => key.startsWith("Shift")) || this.#stick.length() > 0.97,
        };
        this.#turn.set(0, 0);
        this.#pan.set(0, 0);
        this.#zoom = 0;
        this.#struck.clear();
        const { turn, pan, arrows, stride, zoom, nod } = motion;
        return { ...motion, isIdle: !zoom && !nod && [turn, pan, arrows, stride].every((each) => !each.lengthSq()) };
    }

    #hold(event: KeyboardEvent): void {
        const name = keyName(event);
        if (event.ctrlKey || event.metaKey || event.altKey || !HELD_KEYS.test(name)) return;
        event.preventDefault();
        this.#held.set(event.code, name);
        this.#struck.add(name);
        this.handlers.onChange();
    }

    #press(event: PointerEvent): void {
        this.canvas.setPointerCapture(event.pointerId);
        this.#pointers.set(event.pointerId, new Vector2(event.clientX, event.clientY));
        this.#slip_px = this.#pointers.size > 1 || event.button !== 0 ? Infinity : 0;
    }

    #drag(event: PointerEvent): void {
        const from = this.#pointers.get(event.pointerId);
        if (!from) return;
        const to = new Vector2(event.clientX, event.clientY);
        const other = [...this.#pointers.values()].find((each) => each !== from);
        const step = to.clone().sub(from).divideScalar(this.canvas.clientHeight);
        this.#slip_px += to.distanceTo(from);
        if (other) {
            this.#pan.addScaledVector(step, 0.5);
            this.#zoom += Math.log2(Math.max(to.distanceTo(other), 1) / Math.max(from.distanceTo(other), 1));
        } else {
            (event.shiftKey || event.buttons > 1 ? this.#pan : this.#turn).add(step);
        }
        from.copy(to);
        this.handlers.onChange();
    }

    /** Not as the finger lifts, or its click would land on whatever the tap had brought up. */
    #tap({ clientX, clientY }: MouseEvent): void {
        if (this.#slip_px < TAP_SLIP_PX) this.handlers.onTap(new Vector2(clientX, clientY));
    }

    /** A pinch on a touchpad comes as a wheel with Control held. */
    #roll(event: WheelEvent): void {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode ? 33 : 1) * (event.ctrlKey ? 4 : 1);
        this.zoomBy(-pixels / 300);
    }
}
