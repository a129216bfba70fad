// A large picture of part of the map, with all that the window shows of it.
import { canvasOf } from "../dom.ts";
import type { Scene } from "../state/session.ts";
import { hexColour, lengthText, roundLength } from "../words.ts";
import { boxOnMap } from "./area.ts";
import { Easel, Ground } from "./ground.ts";
import { mergeLegends, type Legend } from "./legends.ts";
import type { WorldMap } from "./map.ts";
import { boxAround, middleOf, type Box } from "./plane.ts";
import { drawTile } from "./tiles.ts";

export const PICTURE_PIXELS = 2049;
const MOST_WORLD_PIXELS = 4097;
/** These are in the picture's pixels. */
const [MARGIN, LINE, SWATCH, MOST_SCALE_BAR] = [28, 34, 24, 400];
const [PAPER, INK, FONT] = ["#fbf8f1e8", "#22282d", '24px "Inter Variable", sans-serif'];

/** Its names are as large, against the land, as they are in the window. */
function easelFor({ camera }: WorldMap, box: Box, height = PICTURE_PIXELS): Easel {
    const { pixels_per_m } = camera.destination;
    const density = PICTURE_PIXELS / ((box.east - box.west) * pixels_per_m);
    return new Easel(canvasOf(PICTURE_PIXELS, height), { ...box, pixels_per_m }, density);
}

/** The library takes a globe's regions only within a few laps. */
function onFirstLap({ plane }: WorldMap, box: Box, cell_m: number): Box {
    const by_m = cell_m * Math.round((plane!.toWorld([box.west, 0])[0] - box.west) / cell_m);
    return { ...box, west: box.west + by_m, east: box.east + by_m };
}

function paintScaleBar({ context, viewport, density }: Easel, groundScale: number): void {
    const pixelsPerGround_m = (viewport.pixels_per_m * density) / groundScale;
    const length_m = roundLength(MOST_SCALE_BAR / pixelsPerGround_m);
    const [length, top] = [length_m * pixelsPerGround_m, PICTURE_PIXELS - MARGIN - 2 * LINE];
    Object.assign(context, { fillStyle: PAPER, font: FONT, textAlign: "center" });
    context.fillRect(MARGIN, top, length + 2 * SWATCH, 2 * LINE);
    context.fillStyle = INK;
    context.fillRect(MARGIN + SWATCH, top + 1.4 * LINE, length, 4);
    context.fillText(lengthText(length_m), MARGIN + SWATCH + length / 2, top + LINE);
}

function paintLegend({ context }: Easel, { title, scale, classes }: Legend): void {
    const entries = [...scale.filter(({ label }) => label).reverse(), ...classes];
    Object.assign(context, { fillStyle: PAPER, font: FONT, textAlign: "left", strokeStyle: "#0005" });
    const widths = [title, ...entries.map(({ label }) => label)].map((text) => context.measureText(text).width);
    const width = Math.max(widths[0], ...widths.slice(1).map((each) => each + LINE)) + 2 * SWATCH;
    const left = PICTURE_PIXELS - MARGIN - width + SWATCH;
    context.fillRect(left - SWATCH, MARGIN, width, (entries.length + 1) * LINE + SWATCH);
    context.fillStyle = INK;
    context.fillText(title, left, MARGIN + LINE);
    entries.forEach(({ label, colour, swatch }, index) => {
        const baseline = MARGIN + (index + 2) * LINE;
        const tall = swatch === "area" ? SWATCH : swatch === "spot" ? SWATCH / 2 : SWATCH / 5;
        const wide = swatch === "spot" ? tall : SWATCH;
        const box = [left + (SWATCH - wide) / 2, baseline - (0.7 * SWATCH + tall) / 2, wide, tall] as const;
        context.fillStyle = INK;
        context.fillText(label, left + LINE, baseline);
        context.fillStyle = hexColour(colour);
        context.fillRect(...box);
        context.strokeRect(...box);
    });
}

/** A cave survey brings its own legend, scale and caves' names, and a cutaway below them. */
async function drawSurvey(map: WorldMap, { world, view }: Scene, box: Box, cell_m: number): Promise<Easel> {
    const { west, north, east } = onFirstLap(map, box, cell_m);
    const { bitmap } = await world.readRegion(
        { at: [west, north], size: Math.round((east - west) / cell_m) + 1, cell_m },
        { bitmap: { ...view, width: PICTURE_PIXELS } },
    );
    const easel = easelFor(map, box, bitmap!.height);
    easel.context.drawImage(bitmap!, 0, 0);
    bitmap!.close();
    easel.context.rect(0, 0, PICTURE_PIXELS, PICTURE_PIXELS);
    easel.context.clip();
    map.labels.paintStill(easel, map.plane!, box, "cave");
    return easel;
}

/** Returns its legend. */
async function layTile(map: WorldMap, scene: Scene, easel: Easel, cell_m: number): Promise<Legend> {
    const box = easel.viewport;
    const density = (PICTURE_PIXELS * cell_m) / (box.east - box.west);
    const { picture, legend, across_m } = await drawTile(scene, onFirstLap(map, box, cell_m), cell_m, density);
    easel.lay(picture, boxAround(middleOf(box), across_m));
    picture.close();
    return legend;
}

async function layWorld(map: WorldMap, scene: Scene, easel: Easel): Promise<Legend> {
    const { west, north, east, south } = map.plane!.bounds;
    const wanted = (PICTURE_PIXELS * (east - west)) / (easel.viewport.east - easel.viewport.west);
    const width = Math.ceil(Math.min(wanted, MOST_WORLD_PIXELS * Math.min((east - west) / (south - north), 1)));
    const picture = await scene.world.bitmap({ ...scene.view, bare: true, width });
    new Ground({ ...scene, picture }, map.plane!).paint(easel);
    picture.close();
    return scene.legend;
}

/** From the same samples as the window, so that it has the same houses, passages and names. */
export async function drawArea(map: WorldMap, scene: Scene, area: Box): Promise<ImageBitmap> {
    const [plane, cell_m] = [map.plane!, map.shownCell_m];
    const box = cell_m ? boxOnMap(plane, middleOf(area), Math.floor((area.east - area.west) / cell_m), cell_m) : area;
    if (cell_m && scene.view.style === "caves")
        return createImageBitmap((await drawSurvey(map, scene, box, cell_m)).context.canvas);
    const easel = easelFor(map, box);
    const legend = await (cell_m ? layTile(map, scene, easel, cell_m) : layWorld(map, scene, easel));
    map.labels.paintStill(easel, plane, box);
    paintScaleBar(easel, plane.groundScale(middleOf(box)[1]));
    if (scene.view.style !== "natural") paintLegend(easel, mergeLegends(scene.legend, [legend], map.labels.legend));
    return createImageBitmap(easel.context.canvas);
}
