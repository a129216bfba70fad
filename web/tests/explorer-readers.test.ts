// The explorer reads a file as the command line does, or says that it needs the command line.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generate, importHeights, load, type World } from "cuesta";
import { describe, expect, test } from "vitest";
import { looksLikeSketch, toHeights, toShades } from "../explorer/files/designs.ts";
import { withoutOptions, type Choices } from "../explorer/files/raster.ts";
import { cuesta, useFolder } from "./support/native.ts";
import { asciiGrid, COLS, Drop, png, ROWS, SLOPE } from "./support/rasters.ts";

const folder = useFolder();
const HEIGHTS = SLOPE.map((share) => Math.round(400 + 1600 * share) / 4);
const GREYS = Uint8Array.from(SLOPE, (share) => 255 * share);
const DEEP_GREYS = Uint16Array.from(SLOPE, (share) => 65535 * share);
const painted = (colour: (share: number) => number[]) => png(Uint8Array.from([...SLOPE].flatMap(colour)));
const WORLD_FILE = "30\r\n0\r\n0\r\n-30\r\n500015\r\n5499985\r\n";
const WGS_84 =
    'GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]]';
const auxiliary = (band: string, whole = "") =>
    `<PAMDataset>${whole}<PAMRasterBand band="1">${band}</PAMRasterBand></PAMDataset>`;

const drop = (files = {}) =>
    new Drop(folder, {
        "in.asc": asciiGrid(HEIGHTS),
        "holed.asc": asciiGrid(HEIGHTS, "xllcorner 500000\nyllcorner 5500000\ncellsize 30\nnodata_value 100"),
        "grey.png": png(GREYS),
        "clear.png": painted((share) => [255 * share, 255 * share, 200 * share, share > 0 ? 255 : 0]),
        ...files,
    });
const translated = (options: string, files = {}) => drop(files).gdal(`gdal_translate ${options}`);

/** A GeoTIFF whose north-west corner and cell are given in its own system. */
function placed(system: string, x: number, y: number, step: number, rowStep = step): Drop {
    const corners = [x, y, x + COLS * step, y - ROWS * rowStep].join(" ");
    return translated(`-a_srs '${system}' -a_ullr ${corners} in.asc map.tif`);
}

function factsOf(world: World) {
    const { cell_m, row_m = cell_m, settings, shape, layers } = world.manifest;
    const gaps = "void" in layers ? world.layer("void") : undefined;
    const facts = {
        scale: [cell_m, row_m, Number(settings.latitude_deg)],
        shape,
        gaps,
        ground: world.layer("elevation"),
    };
    world.free();
    return facts;
}

async function expectAlike(files: Drop, name: string, choices: Choices = {}, ...options: string[]) {
    const raster = await files.read(name, choices);
    const { is_globe, latitude_deg } = raster;
    const recipe = is_globe ? { preset: "planet" } : { settings: { latitude_deg: latitude_deg ?? 45 } };
    const { scale, ...ours } = factsOf(await importHeights(toHeights(raster), recipe));
    const out = `${files.folder}-world`;
    cuesta("import", files.path(name), "--out", out, ...options);
    const { scale: wanted, ...theirs } = factsOf(await load(readFileSync(join(out, "world.cuesta"))));
    scale.forEach((number, i) =>
        expect(Math.abs(number - wanted[i]), `${scale} for ${wanted}`).toBeLessThanOrEqual(1e-6 * Math.abs(wanted[i])),
    );
    expect(ours).toEqual(theirs);
    return raster;
}

describe("the same heights, cell and latitude", () => {
    test.each<[string, ...Parameters<typeof placed>]>([
        ["degrees", "EPSG:4326", 11, 58, 1 / 600, 1 / 1200],
        ["UTM south", "EPSG:32717", 7e5, 9.2e6, 30],
        ["Web Mercator", "EPSG:3857", 1e6, 8e6, 76],
        ["Mercator with a standard parallel", "EPSG:3994", 7e6, -4e6, 250],
        ["feet, with heights in feet", "EPSG:2229+6360", 6.5e6, 1.9e6, 100],
        ["depths", "EPSG:32633+5715", 5e5, 6e6, 30],
        ["the Swiss grid", "EPSG:2056", 2.6e6, 1.15e6, 25],
        ["Antarctica", "EPSG:3031", 3e5, -1.27e6, 50],
        ["a polar grid of its own", "+proj=stere +lat_0=90 +lat_ts=70 +lon_0=-45 +datum=WGS84", 2e5, -2e6, 50],
        ["a conic of its own", "+proj=lcc +lat_1=33 +lat_2=45 +lat_0=23 +lon_0=-96 +units=ft", 1e6, 6e6, 90],
        ["the Moon, 80 m across", "+proj=stere +lat_0=90 +R=1737400", -53750, -51050, 2],
        ["a local grid in feet", 'LOCAL_CS["site",UNIT["foot",0.3048]]', 1000, 2000, 50],
        ["the Earth", "EPSG:4326", -180, 90, 9, 6],
        ["Mars in metres", "+proj=eqc +R=3396190", -10669445.55, 5334722.78, 533472.2777, 355648.1851],
    ])("of a GeoTIFF in %s", async (_, ...place) => {
        await expectAlike(placed(...place), "map.tif");
    });

    test.each([
        "-ot Int16 -co ENDIANNESS=BIG -co COMPRESS=LZW -co PREDICTOR=2 -co BLOCKYSIZE=1 -outsize 40 300 in.asc",
        "-co ENDIANNESS=BIG -co COMPRESS=DEFLATE -co PREDICTOR=2 -co BIGTIFF=YES in.asc",
        "-ot Float64 -co COMPRESS=ZSTD -co PREDICTOR=3 -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 in.asc",
        "-co NBITS=16 -co COMPRESS=PACKBITS -mo AREA_OR_POINT=Point -a_srs EPSG:4326 -a_ullr 0 60 4 57 in.asc",
        "-ot UInt16 -a_scale 0.5 -a_offset -20 holed.asc",
        "-ot UInt16 -scale 100 500 0 65535 in.asc",
        "-a_ullr 0 0 1200 900 in.asc",
        "-b 1 -b 1 -co INTERLEAVE=BAND in.asc",
        "-a_nodata none -mask mask,1 --config GDAL_TIFF_INTERNAL_MASK YES holed.asc",
        "-a_nodata none -mask mask,1 --config GDAL_TIFF_INTERNAL_MASK NO holed.asc",
        "-a_nodata none -b 1 -b mask -co ALPHA=YES holed.asc",
        "-co PROFILE=BASELINE -a_srs EPSG:32733 -a_scale 2 holed.asc",
        "-co PROFILE=BASELINE -co TFW=YES --config GDAL_PAM_ENABLED NO in.asc",
        "-ot Float32 -scale 0 255 0 1.02 grey.png",
        "-co PHOTOMETRIC=MINISWHITE grey.png",
        "-co NBITS=4 -scale 0 255 0 15 grey.png",
        "-co NBITS=1 -scale 0 255 0 1 grey.png",
        "clear.png",
    ])("of a TIFF made with %s", async (options) => {
        await expectAlike(translated(`${options} map.tif`), "map.tif");
    });

    const terrainRgb = (share: number) => (share > 0 ? [1, 138 + 15 * share, (3840 * share) % 256] : [0, 0, 0]);
    const RAW = new Uint8Array(DEEP_GREYS.buffer);
    const described = (file?: string) =>
        JSON.stringify({ file, width: COLS, height: ROWS, min_m: -5, max_m: 70, cell_m: 9 });
    const npyHeader = `{'descr': '<f4', 'fortran_order': False, 'shape': (${ROWS}, ${COLS}), }`.padEnd(117) + "\n";
    test.each<[string, Record<string, Uint8Array | string>]>([
        ["8-bit.png", { "8-bit.png": png(GREYS) }],
        ["clear.png", {}],
        ["12-2200-1343.png", { "12-2200-1343.png": painted(terrainRgb) }],
        ["placed.png", { "placed.png": png(GREYS), "placed.pgw": "0.01\n0\n0\n-0.01\n8\n-47\n", "placed.prj": WGS_84 }],
        [
            "scaled.png",
            {
                "scaled.png": png(DEEP_GREYS),
                "scaled.png.aux.xml": auxiliary("<UnitType>ft</UnitType><Scale>0.02</Scale>"),
            },
        ],
        ["height.png", { "height.png": png(DEEP_GREYS), "height.json": described("height_x0_y0.png") }],
        ["height.png", { "height.png": png(DEEP_GREYS), "height.json": described("height.raw") }],
        ["height.raw", { "height.raw": RAW, "height.json": described("height.raw") }],
        ["height.r16", { "height.r16": RAW, "height.json": described() }],
        [
            "map.npy",
            {
                "map.npy": Buffer.concat([
                    Buffer.from(`\x93NUMPY\x01\0v\0${npyHeader}`, "latin1"),
                    new Uint8Array(HEIGHTS.buffer),
                ]),
            },
        ],
        ["holed.asc", {}],
        [
            "map.asc",
            { "map.asc": asciiGrid(HEIGHTS, "XLLCENTER 8\r\nYLLCENTER 61\r\nCELLSIZE 0.002"), "map.prj": WGS_84 },
        ],
        ["utf-16.asc", { "utf-16.asc": Buffer.from(`\ufeff${asciiGrid(HEIGHTS).replaceAll(".", ",")}`, "utf16le") }],
    ])("of %s (%#)", async (name, files) => {
        await expectAlike(drop(files), name);
    });

    test("of a PNG of few greys, an ASCII grid in a national grid, and a rotated world file", async () => {
        await expectAlike(translated("-co NBITS=2 -scale 0 255 0 3 grey.png map.png"), "map.png");
        await expectAlike(translated("-a_srs EPSG:27700 -a_ullr 2e5 7e5 202000 698500 in.asc map.asc"), "map.asc");
        await expectAlike(translated("grey.png map.tif", { "map.tfw": "24\n18\n18\n-24\n9000\n7000\n" }), "map.tif");
    });

    test("of an SRTM tile", async () => {
        const files = translated(
            "--config GDAL_PAM_ENABLED NO -ot Int16 -outsize 1201 1201 -a_srs EPSG:4326 -a_ullr -71.00041667 -32.99958333 -69.99958333 -34.00041667 holed.asc S34W071.hgt",
        );
        const raster = await files.read("S34W071.hgt");
        files.gdal("gdal_translate S34W071.hgt map.tif");
        expect({ ...raster, format: "", georeference: {} }).toEqual({
            ...(await files.read("map.tif")),
            format: "",
            georeference: {},
        });
        expect(raster.latitude_deg).toBe(-33.5);
    });

    test("of a GeoTIFF that Cuesta wrote", async () => {
        const world = await generate({ preset: "continent", size: 33, settings: { latitude_deg: 40 } });
        const files = drop(await world.export("geotiff"));
        world.free();
        expect((await expectAlike(files, "elevation.tif")).latitude_deg).toBe(40);
    });

    test("with the same choices", async () => {
        const files = drop({
            "map.raw": RAW,
            "globe.png": png(
                Uint8Array.from({ length: 41 * 21 }, (_, i) => GREYS[i]),
                41,
                21,
            ),
        });
        await expectAlike(
            files,
            "grey.png",
            { range_m: [0, 600], sea_level: 51 },
            "--range",
            "0,600",
            "--sea-level",
            "51",
        );
        await expectAlike(files, "in.asc", { unit_m: 0.3048, sea_level: 50 }, "--unit", "ft", "--sea-level", "50");
        await expectAlike(files, "map.raw", { size: [COLS, ROWS], flip: true }, "--size", `${COLS}x${ROWS}`, "--flip");
        expect((await expectAlike(files, "globe.png", { globe: true }, "--preset", "planet")).width).toBe(40);
    });
});

describe("what the page cannot read needs the command line, and is not called damaged", () => {
    test.each([
        ["-co COMPRESS=LZMA in.asc", "map.tif", "its compression is LZMA"],
        ["-co COMPRESS=LERC holed.asc", "map.tif", "its compression is LERC"],
        ["-co COMPRESS=JPEG grey.png", "map.tif", "its compression is JPEG"],
        ["-ot Int64 in.asc", "map.tif", "64-bit samples"],
        ["-gcp 0 0 10 10 -gcp 40 0 50 12 -gcp 0 30 8 -20 in.asc", "map.tif", "control points .*"],
        ["-a_srs EPSG:2046 in.asc", "map.tif", "coordinate system"],
        ["-a_srs EPSG:24370 -co GEOTIFF_VERSION=1.1 in.asc", "map.tif", "coordinate system"],
        ["-a_srs EPSG:3078 in.asc", "map.tif", "coordinate system"],
        ["-a_srs EPSG:3413 in.asc", "map.asc", "coordinate system"],
        ["-of ENVI in.asc", "map.raw", "comes with map.hdr"],
        ["in.asc", "map.xyz", "no format that this page reads"],
        ["grey.png", "map.bmp", "no format that this page reads"],
    ])("%s as %s", async (options, name, cause) => {
        const { message } = await translated(`${options} ${name}`)
            .read(name)
            .then(
                () => new Error("it was read"),
                (failure) => failure,
            );
        expect(message).toMatch(new RegExp(`${cause}, so it needs the command line`));
        expect(message).not.toContain("damaged");
    });

    test("but a file that is cut short is", async () => {
        const whole = translated("in.asc map.tif");
        for (const name of ["map.tif", "grey.png", "in.asc"]) {
            const bytes = whole.bytes(name);
            await expect(drop({ [name]: bytes.subarray(0, bytes.length - 40) }).read(name)).rejects.toThrow(
                "truncated",
            );
        }
    });
});

test("a sidecar that is not honoured is named", async () => {
    const notesOf = async (files: object, name = "map.tif") =>
        (await translated("-a_srs EPSG:32633 in.asc map.tif", files).read(name)).notes.join(" ");
    expect(await notesOf({ "map.tfw": WORLD_FILE, "map.prj": WGS_84 })).toMatch(
        /map.tfw is not used.*map.prj is not used/,
    );
    const heightJson = '{"width": 9, "height": 9, "min_m": 0, "max_m": 9}';
    expect(await notesOf({ "grey.json": heightJson }, "grey.png")).toContain("grey.json describes another map");
    await expect(
        notesOf({ "holed.asc.aux.xml": auxiliary("<NoDataValue>7</NoDataValue>") }, "holed.asc"),
    ).rejects.toThrow("contradicts");
    await expect(notesOf({ "grey.pgw": "30 0 0" }, "grey.png")).rejects.toThrow("grey.pgw is no world file");
    await expect(notesOf({ "grey.png.aux.xml": "<PAMDataset>" }, "grey.png")).rejects.toThrow("not valid XML");
    await expect(notesOf({ "grey.png.aux.xml": auxiliary("", "<GCPList/>") }, "grey.png")).rejects.toThrow("GCPList");
});

test.each<[string, boolean, Uint8Array]>([
    ["white on black", true, painted((share) => [share > 0.5 ? 255 : 0])],
    ["two greys with a soft edge", true, painted((share) => [Math.min(Math.max(4000 * (share - 0.5), 90), 170)])],
    ["green on blue", true, painted((share) => (share > 0.5 ? [40, 140, 50] : [60, 110, 220]))],
    ["ink on a clear sheet", true, painted((share) => [0, share > 0.5 ? 255 : 0])],
    ["a dark 16-bit heightmap", false, png(DEEP_GREYS.map((level) => level / 20))],
    ["a bright heightmap", false, painted((share) => [235 + 20 * share])],
    ["an islet in a wide sea", false, painted((share) => [Math.max(0, 1500 * (share - 0.84))])],
    ["ground on a clear sheet", false, painted((share) => [20 * share, share > 0 ? 255 : 0])],
])("%s is offered as a sketch: %s", async (_, isSketch, bytes) => {
    expect(looksLikeSketch(await drop({ "map.png": bytes }).read("map.png"))).toBe(isSketch);
});

test("a sketch's bluer colour is its sea, and it can be turned round", async () => {
    const files = drop({ "map.png": painted((share) => (share > 0.5 ? [40, 90, 30] : [150, 200, 250])) });
    for (const inverted of [false, true]) {
        const { values } = toShades(await files.read("map.png", { role: "land", inverted }));
        expect(values).toEqual(Uint8Array.from(SLOPE, (share) => (share > 0.5 !== inverted ? 255 : 0)));
    }
});

test("the notes lose their advice on options", async () => {
    const { notes } = await translated("-ot UInt16 -scale 100 500 0 65535 in.asc map.tif").read("map.tif");
    expect(notes.map(withoutOptions)).toEqual(["Took the numbers for levels from 0 to 65535, not metres."]);
});
