// ESRI's ASCII grids and SRTM's tiles, which hold little but their heights.
import { baseName, type Given } from "../given.ts";
import { checkSize, damaged, Refusal, type Decoded } from "./decoded.ts";
import { epsgTags, WGS_84 } from "./geo-tags.ts";

const SRTM_SIZES = [
    [1201, 1201],
    [1801, 3601],
    [3601, 3601],
];
const SRTM_VOID = -32768;

/** `text` is as cli/read/text_grid.h leaves it. */
export function decodeAsciiGrid(text: string): Decoded {
    const [header] = /^([a-z_]+ \S+\s+)*/.exec(text)!;
    const pairs = [...header.matchAll(/(\S+) (\S+)/g)].map(([, key, value]) => [key, Number(value)]);
    const keys: Record<string, number> = Object.fromEntries(pairs);
    const { ncols: width, nrows: height, cellsize, dx = cellsize, dy = dx, nodata_value: nodata } = keys;
    checkSize(width, height);
    const samples = new Float64Array(width * height);
    let count = 0;
    for (const [word] of text.slice(header.length).matchAll(/\S+/g)) samples[count++] = Number(word);
    if (count !== samples.length) throw damaged("grid");
    const { xllcenter = dx / 2, yllcenter = dy / 2 } = keys;
    const { xllcorner: west = xllcenter - dx / 2, yllcorner: south = yllcenter - dy / 2 } = keys;
    const transform = Float64Array.of(west, dx, 0, south + dy * height, 0, -dy);
    return { format: "ESRI ASCII grid", width, height, samples, nodata, transform };
}

/** The name gives the south-west sample. */
export function decodeSrtm({ name, bytes }: Given): Decoded {
    const [width, height] = SRTM_SIZES.find(([cols, rows]) => 2 * cols * rows === bytes.length) ?? [];
    if (!width) throw damaged("SRTM tile");
    const corner = /([ns])(\d\d)([ew])(\d\d\d)/.exec(baseName(name).toLowerCase());
    if (!corner) throw new Refusal("an SRTM tile's name must give its corner, as N57E011.hgt does. Give it that name");
    const south = Number(corner[2]) * (corner[1] === "s" ? -1 : 1);
    const west = Number(corner[4]) * (corner[3] === "w" ? -1 : 1);
    const [dx, dy] = [1 / (width - 1), 1 / (height - 1)];
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    return {
        format: "SRTM",
        width,
        height,
        samples: new Int16Array(width * height).map((_, i) => view.getInt16(2 * i)),
        nodata: SRTM_VOID,
        unit: "m",
        transform: Float64Array.of(west - dx / 2, dx, 0, south + 1 + dy / 2, 0, -dy),
        system: { isGeographic: true, unit: 1, tags: epsgTags(WGS_84, true) },
    };
}
