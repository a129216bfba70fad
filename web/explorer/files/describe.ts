// What the visitor is shown of a raster before it becomes a world: a picture, its facts, and each guess.
import { canvasOf } from "../dom.ts";
import { heightText, lengthText } from "../words.ts";
import { rangeOf, thinned } from "./designs.ts";
import type { Choices, Raster } from "./raster.ts";

const PREVIEW_SIDE = 260;
const SEA_BLUE = [52, 101, 148, 255];
/** Beyond this span of latitude, one east-west spacing for all rows is off by a tenth or so. */
const WIDEST_FLAT_SPAN_DEG = 12;

export function preview(raster: Raster, { role }: Choices): HTMLCanvasElement {
    const { width, height, values } = thinned(raster, PREVIEW_SIDE);
    const picture = new ImageData(width, height);
    const [least, most] = role ? [0, 1] : rangeOf(raster);
    const shore = role === "land" ? 0.5 : role || most <= 0 ? -Infinity : 0;
    values.forEach((value, i) => {
        const grey = 60 + (195 * (value - least)) / (most - least || 1);
        picture.data.set(value <= shore ? SEA_BLUE : [grey, grey, grey, Number.isNaN(value) ? 30 : 255], 4 * i);
    });
    const context = canvasOf(width, height);
    context.putImageData(picture, 0, 0);
    context.canvas.className = "file-preview";
    return context.canvas;
}

const shareOf = ({ values }: Raster, is: (value: number) => boolean) =>
    values.reduce((count, value) => count + Number(is(value)), 0) / values.length;

function adviseOnSea(raster: Raster, { range_m, sea_level }: Choices): string | false {
    if (raster.white && !range_m && sea_level === undefined && shareOf(raster, (height) => height <= 0) < 0.01) {
        return "Only black is at sea level, so the map is all land: give the sea's grey to flood it.";
    }
    const [least, most] = rangeOf(raster);
    return (
        least < 0 && most > 0 && "Blue is sea where it reaches the edge. If a dyke keeps some of it dry, tap the sea."
    );
}

export function describe(raster: Raster, choices: Choices): string {
    const { format, width, height, white, cell_m, is_globe, span_deg, coloured, notes } = raster;
    const facts = [format, `${width} × ${height}`];
    const remarks = [...notes, Boolean(coloured) && "It is in colour, and is read by its brightness."];
    if (choices.role === "land") facts.push(`${Math.round(100 * shareOf(raster, (share) => share > 0.5))}% land`);
    if (!choices.role) {
        if (cell_m && !is_globe) facts.push(`${lengthText(cell_m)} cells`);
        facts.push(rangeOf(raster).map(heightText).join(" to "));
        remarks.push(adviseOnSea(raster, choices));
        if (!cell_m) remarks.push(`The file gives no scale, so check its width${white ? " and heights" : ""}.`);
        if (!is_globe && span_deg > WIDEST_FLAT_SPAN_DEG) {
            remarks.push(`It spans ${Math.round(span_deg)}° of latitude, so its width is true only at the middle.`);
        }
    }
    return [`${facts.join(", ")}.`, ...remarks.filter(Boolean)].join(" ");
}
