// Keys and pointers, as the next step to take.
import type Phaser from "phaser";
import type { Lattice } from "./lattice.ts";
import { TILE_PX, apart, canStep, findPath, type Spot } from "./spots.ts";

const HOLD_MS = 110; // a shorter press is one step
const [WEST, EAST, NORTH, SOUTH] = [[-1, 0], [1, 0], [0, -1], [0, 1]]; // prettier-ignore
const KEYS: Record<string, number[]> = { ArrowLeft: WEST, KeyA: WEST, ArrowRight: EAST, KeyD: EAST, ArrowUp: NORTH, KeyW: NORTH, ArrowDown: SOUTH, KeyS: SOUTH }; // prettier-ignore

/** What blocks the way is slid along, or stepped round if it ends one tile to the side. */
function stepToward(from: Spot, east: number, south: number, isOpen: (spot: Spot) => boolean): Spot | undefined {
    const moved = (cols: number, rows: number) => ({ col: from.col + cols, row: from.row + rows });
    const sidesteps = (east && south ? [] : [1, -1])
        .filter((side) => isOpen(moved(east + side * south, south + side * east)))
        .map((side) => moved(side * south, side * east));
    return [moved(east, south), moved(east, 0), moved(0, south), ...sidesteps].find(
        (to) => apart(from, to) > 0 && canStep(from, to, isOpen),
    );
}

export class Controls {
    /** When each key that is down was pressed. */
    readonly #held = new Map<string, number>();
    #presses: number[][] = [];
    #goal?: Spot;
    #path: Spot[] = [];
    #finger?: Spot;

    constructor(scene: Phaser.Scene, lattice: Lattice) {
        addEventListener("keydown", (event) => {
            const isOurs = event.code in KEYS && !(event.target instanceof HTMLInputElement);
            if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
            event.preventDefault();
            if (event.repeat) return;
            this.#held.set(event.code, event.timeStamp);
            this.#presses.push(KEYS[event.code]);
            this.#path = [];
        });
        addEventListener("keyup", (event) => this.#held.delete(event.code));
        addEventListener("blur", () => this.#held.clear());

        // A finger that stays down is kept as an offset from the hero, who then follows it.
        const canvas = scene.game.canvas;
        const point = ({ clientX, clientY }: PointerEvent) => {
            const { left, top, width, height } = canvas.getBoundingClientRect();
            const [x, y] = [((clientX - left) / width) * canvas.width, ((clientY - top) / height) * canvas.height];
            const at = scene.cameras.main.getWorldPoint(x, y);
            this.#goal = lattice.spotUnder(at.x, at.y);
            this.#finger = {
                col: Math.round((x - canvas.width / 2) / TILE_PX),
                row: Math.round((y - canvas.height / 2) / TILE_PX),
            };
        };
        canvas.addEventListener("pointerdown", (event) => {
            (document.activeElement as HTMLElement | null)?.blur();
            this.#held.set("pointer", event.timeStamp);
            point(event);
        });
        canvas.addEventListener("pointermove", (event) => this.#held.has("pointer") && point(event));
        for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => this.#held.delete("pointer"));
    }

    /** Forgets where the hero was going and what is held down, and heads for `goal` if there is one. */
    reset(goal?: Spot): void {
        this.#goal = goal;
        this.#held.clear();
        this.#presses = [];
        this.#path = [];
    }

    #isHeld = (name: string, least_ms: number) => performance.now() - (this.#held.get(name) ?? Infinity) > least_ms;

    next(from: Spot, isOpen: (spot: Spot) => boolean): Spot | undefined {
        const held = Object.keys(KEYS).filter((code) => this.#isHeld(code, HOLD_MS));
        const headings = this.#presses.length ? this.#presses.splice(0, 1) : held.map((code) => KEYS[code]);
        if (headings.length) {
            const [east, south] = [0, 1].map((axis) => Math.sign(headings.reduce((sum, each) => sum + each[axis], 0)));
            return stepToward(from, east, south, isOpen);
        }
        if (this.#finger && this.#isHeld("pointer", 3 * HOLD_MS)) {
            this.#goal = { col: from.col + this.#finger.col, row: from.row + this.#finger.row };
        }
        if (this.#goal) this.#path = findPath(from, this.#goal, isOpen);
        this.#goal = undefined;
        return this.#path.shift();
    }
}
