// The way back to the surface: where the hero arrived on each level, without the loops.
import type { Stand } from "./save.ts";
import { SURFACE, apart } from "./spots.ts";

/** After the hero takes a way from `level`, and arrives at `to`. */
export function retreatAfter(retreat: Stand[], level: number, to: Stand): Stand[] {
    if (to.level === SURFACE) return [];
    const known = retreat.findIndex((each) => apart(each, to) === 0 && [level, to.level].includes(each.level));
    if (known < 0) return [...retreat, to];
    return retreat.slice(0, retreat[known].level === to.level ? known + 1 : known);
}
