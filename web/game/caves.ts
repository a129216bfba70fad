// The caves to find. A world knows only roughly where each opens, so a region is asked before the hint leads there.
import type { Features, XY } from "cuesta";
import type { Lattice } from "./lattice.ts";
import { nearest, type Landmark, type Spot } from "./spots.ts";
import type { Way } from "./tile-map.ts";

/** Wide enough to touch a cave wherever its mouth has moved, and fine enough to dig it. */
const SURVEY = { size: 97, cell_m: 3.5 };
const NAMELESS = "A cave";

export interface Cave extends Landmark {
    /** The world's place for it, until its mouth is known. */
    roughly?: XY;
}

export class Caves {
    readonly found: Set<number>;
    readonly #known = new Map<number, Cave>();

    constructor(
        private readonly lattice: Lattice,
        listed: Features["caves"],
        found: number[],
    ) {
        this.found = new Set(found);
        for (const { id, kind, name, entrances } of listed) {
            const roughly: XY = [entrances[0][0], entrances[0][1]];
            const spot = lattice.spotAt(lattice.plane.fromWorld(roughly));
            if (kind === "sea_cave" || !lattice.holds(spot)) continue;
            this.#known.set(id, { id, name: name || NAMELESS, ...spot, roughly });
        }
    }

    get all(): Cave[] {
        return [...this.#known.values()];
    }

    get count(): number {
        return new Set([...this.#known.keys(), ...this.found]).size;
    }

    /** On a wide world, chunks have nameless caves between the listed ones. */
    notice(mouths: Way[]): void {
        for (const { id, kind, name, col, row } of mouths) {
            if (kind === "sea_cave" || this.#known.has(id!)) continue;
            this.#known.set(id!, { id: id!, name: name || NAMELESS, col, row });
        }
    }

    enter({ id }: Way): void {
        if (this.#known.has(id!)) this.found.add(id!);
    }

    nearestUnfound(from: Spot): Cave | undefined {
        const unfound = this.all.filter(({ id }) => !this.found.has(id));
        return nearest(unfound, from);
    }

    /** Until the nearest cave's mouth is known. One that the finer ground has no room for is forgotten. */
    async survey(from: Spot): Promise<void> {
        for (let cave; (cave = this.nearestUnfound(from))?.roughly;) {
            const { id, name, roughly: around } = cave;
            const { features } = await this.lattice.world.readRegion({ around, ...SURVEY }, { features: ["caves"] });
            const mouth = features!.caves.find((each) => each.id === id)?.entrances[0];
            if (mouth) this.#known.set(id, { id, name, ...this.lattice.spotAt(mouth) });
            else this.#known.delete(id);
        }
    }
}
