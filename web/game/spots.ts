// Places on the world's lattice of tiles, and ways between them.

export const TILE_PX = 16;
/** Cave levels count from 0. */
export const SURFACE = -1;

export interface Spot {
    col: number;
    row: number;
}

export interface Landmark extends Spot {
    id: number;
    name: string;
}

export const apart = (a: Spot, b: Spot) => Math.hypot(a.col - b.col, a.row - b.row);
export const keyOf = ({ col, row }: Spot) => `${col},${row}`;

export function nearest<Each extends Spot>(spots: Each[], to: Spot): Each | undefined {
    return spots.toSorted((a, b) => apart(a, to) - apart(b, to))[0];
}

/** One step, which may be diagonal but cuts no corner. */
export function canStep(from: Spot, to: Spot, isOpen: (spot: Spot) => boolean): boolean {
    return isOpen(to) && isOpen({ col: from.col, row: to.row }) && isOpen({ col: to.col, row: from.row });
}

const HEADINGS = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]]; // prettier-ignore

/** The open tiles that steps lead to, the nearest first, until there are `most`. */
export function reach(from: Spot, isOpen: (spot: Spot) => boolean, most: number): Spot[] {
    const reached = new Map([[keyOf(from), from]]);
    for (const { col, row } of reached.values()) {
        if (reached.size >= most) break;
        for (const [east, south] of HEADINGS.slice(0, 4)) {
            const next = { col: col + east, row: row + south };
            if (isOpen(next)) reached.set(keyOf(next), next);
        }
    }
    return [...reached.values()];
}

/** The fewest steps to the goal, or to the open tile nearest it. It looks at no more than `most` tiles. */
export function findPath(from: Spot, goal: Spot, isOpen: (spot: Spot) => boolean, most = 4000): Spot[] {
    type Step = Spot & { before?: Step };
    const reached = new Map<string, Step>([[keyOf(from), { col: from.col, row: from.row }]]);
    let best = reached.get(keyOf(from))!;
    for (const step of reached.values()) {
        if (apart(step, goal) < apart(best, goal)) best = step;
        if (apart(best, goal) === 0 || reached.size > most) break;
        for (const [east, south] of HEADINGS) {
            const next = { col: step.col + east, row: step.row + south, before: step };
            if (!reached.has(keyOf(next)) && canStep(step, next, isOpen)) reached.set(keyOf(next), next);
        }
    }
    const path: Spot[] = [];
    for (let step = best; step.before; step = step.before) path.unshift({ col: step.col, row: step.row });
    return path;
}
