// The part of the map that "Area in view" exports.
import { clamp } from "../words.ts";
import type { WorldMap } from "./map.ts";
import type { Box, Plane } from "./plane.ts";

/** A power of two, as engines want it. */
const AREA_CELLS = 512;
const LEAST_CELL_M = 0.25;
const SHARE_OF_VIEW = 0.96;

/** The largest round length that is no more than `most_m`. They lie close, so that the area nearly fills the view. */
function roundCell(most_m: number): number {
    const exponent = Math.floor(Math.log10(most_m));
    const lengths_m = [1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8].map((figures) => Number(`${figures}e${exponent}`));
    return lengths_m.findLast((length_m) => length_m <= most_m) ?? most_m;
}

/** The box of whole cells, so many a side, that is nearest a place and wholly on the map. Past its edge is no land. */
export function boxOnMap({ bounds, lap_m }: Plane, [x, y]: readonly number[], cells: number, cell_m: number): Box {
    const first = (middle: number, low: number, high: number) =>
        clamp(Math.round(middle / cell_m - cells / 2), Math.ceil(low / cell_m), Math.floor(high / cell_m) - cells);
    const col = lap_m ? first(x, -Infinity, Infinity) : first(x, bounds.west, bounds.east);
    const row = first(y, bounds.north, bounds.south);
    return { west: col * cell_m, north: row * cell_m, east: (col + cells) * cell_m, south: (row + cells) * cell_m };
}

/** The largest square of round cells that fits both the view and the map, and the region that covers it. */
export function areaInView({ camera, plane }: WorldMap) {
    const [x, y, span_m] = camera.spot;
    const { bounds, lap_m } = plane!;
    const room_m = lap_m ? lap_m / 4 : Math.min(bounds.east - bounds.west, bounds.south - bounds.north);
    const most_m = Math.min(SHARE_OF_VIEW * span_m, room_m) / AREA_CELLS;
    const cell_m = Math.max(roundCell(most_m), LEAST_CELL_M);
    const cells = Math.min(AREA_CELLS, Math.floor(room_m / cell_m));
    const box = boxOnMap(plane!, [x, y], cells, cell_m);
    return {
        box,
        ground_m: cell_m * plane!.groundScale(y),
        options: { at: [box.west + plane!.toWorld([x, y])[0] - x, box.north] as const, size: cells + 1, cell_m },
    };
}
