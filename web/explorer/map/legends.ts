// The legend of a view that is made of many pictures.
import type { LegendEntry, WorldData } from "cuesta";

export interface Legend {
    title: string;
    /** From its low end; empty if the map has none. */
    scale: LegendEntry[];
    classes: LegendEntry[];
}

export function legendOf({ legend = [], legend_title = "" }: WorldData<never>): Legend {
    const isClass = ({ name }: LegendEntry) => name !== undefined;
    return { title: legend_title, scale: legend.filter((entry) => !isClass(entry)), classes: legend.filter(isClass) };
}

/** Tiles of one cell share a scale, but each has its own classes. Those keep the order that the world gives them. */
export function mergeLegends(ofWorld: Legend, ofTiles: Legend[], symbols: LegendEntry[]): Legend {
    const shown = ofTiles.length > 0 ? ofTiles : [ofWorld];
    const byName = new Map(shown.flatMap(({ classes }) => classes.map((entry) => [entry.name, entry])));
    const order = new Set([...ofWorld.classes.map(({ name }) => name), ...byName.keys()]);
    return { ...shown[0], classes: [...[...order].flatMap((name) => byName.get(name) ?? []), ...symbols] };
}

export const isSameLegend = (a: Legend, b: Legend) => JSON.stringify(a) === JSON.stringify(b);
