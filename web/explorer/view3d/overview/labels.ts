// The names of places, and the pin on a chosen spot, over an overview.
import { Footprints } from "lucide";
import { Box2, Vector2 } from "three";
import { button, el, fill, icon } from "../../dom.ts";
import type { Spot } from "../places.ts";
import type { Overview } from "../view.ts";

const PIXELS_A_NAME = 42_000;

export class Labels {
    readonly element = el("div", { class: "labels" });
    readonly #names: { spot: Spot; element: HTMLElement; box?: Box2 }[];
    readonly #pin: HTMLButtonElement;
    #pinned?: Spot;
    #isPinInSight = false;

    /** `spots` are in order of importance. */
    constructor(
        private readonly view: Overview,
        spots: Spot[],
        onWalk: (spot: Spot) => void,
    ) {
        this.#names = spots.map((spot) => ({
            spot,
            element: el("span", { class: spot.type, hidden: true }, spot.name),
        }));
        this.#pin = button("button floating primary pin", () => onWalk(this.#pinned!));
        this.#pin.hidden = true;
        this.element.append(...this.#names.map(({ element }) => element), this.#pin);
    }

    /** Pins the name or the ground under a point of the window, or takes the pin away if there is neither. */
    choose(point: Vector2): void {
        const { clientWidth, clientHeight } = this.element;
        const named = this.#names.find(({ box }) => box?.containsPoint(point))?.spot;
        const at = this.view.pick(new Vector2((2 * point.x) / clientWidth - 1, 1 - (2 * point.y) / clientHeight));
        this.pin(named ?? (at && { at }));
    }

    /** Unless it is out of sight. */
    get pinned(): Spot | undefined {
        return this.#isPinInSight ? this.#pinned : undefined;
    }

    pin(spot?: Spot): void {
        this.#pinned = spot;
        fill(this.#pin, icon(Footprints), spot?.name ? `Walk at ${spot.name}` : "Walk here");
        this.arrange();
    }

    arrange(): void {
        const size = new Vector2(this.element.clientWidth, this.element.clientHeight);
        const [screen, taken] = [new Box2(new Vector2(), size), [] as Box2[]];
        const put = (element: HTMLElement, spot: Spot | undefined, width: number, height: number) => {
            const seen = taken.length < 4 + (size.x * size.y) / PIXELS_A_NAME && spot && this.view.locate(spot.at);
            element.hidden = true;
            if (!seen || Math.abs(seen.project(this.view.camera).z) > 1) return undefined;
            const [x, y] = [((1 + seen.x) * size.x) / 2, ((1 - seen.y) * size.y) / 2];
            const box = new Box2(new Vector2(x - width / 2, y - height), new Vector2(x + width / 2, y + 4));
            const isInside = screen.containsBox(box);
            if (element !== this.#pin && (!isInside || taken.some((other) => other.intersectsBox(box))))
                return undefined;
            element.hidden = false;
            element.style.translate = `calc(${x.toFixed(1)}px - 50%) calc(${y.toFixed(1)}px - 100%)`;
            taken.push(box);
            return box;
        };
        this.#isPinInSight = put(this.#pin, this.#pinned, 170, 56)?.intersectsBox(screen) ?? false;
        for (const name of this.#names) name.box = put(name.element, name.spot, 9 * name.spot.name!.length + 14, 34);
    }
}
