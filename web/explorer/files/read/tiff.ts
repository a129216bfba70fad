// TIFF and GeoTIFF, through geotiff.js, as GDAL reads them.
import { fromArrayBuffer, getDecoder, type GeoTIFF, type GeoTIFFImage, type Pool } from "geotiff";
import type { Given } from "../given.ts";
import { checkSize, damaged, failWith, needsCommandLine, type Decoded, type Samples } from "./decoded.ts";
import { readMetadataTag } from "./gdal-xml.ts";

/** None, LZW, deflate twice, PackBits and Zstandard. geotiff.js drops LERC's gaps, and its JPEG is not libjpeg's. */
const COMPRESSIONS = [1, 5, 8, 32946, 32773, 50000];
const OTHER_COMPRESSIONS: Record<number, string> = { 7: "JPEG", 34887: "LERC", 34925: "LZMA", 50001: "WebP" };
const COLOURS = { whiteIsZero: 0, grey: 1, rgb: 2, palette: 3 };
const PREDICTOR = { differences: 2, floats: 3 };
const FORMAT = { unsigned: 1, signed: 2, float: 3 };
const BITS = { [FORMAT.unsigned]: [1, 2, 4, 8, 16, 32], [FORMAT.signed]: [8, 16, 32], [FORMAT.float]: [16, 32, 64] };
const IS_MASK = 4;
const ALPHAS = [1, 2];
const PIXEL_IS_POINT = 2;

async function numbersOf(image: GeoTIFFImage, tag: Parameters<GeoTIFFImage["fileDirectory"]["loadValue"]>[0]) {
    const value = (await image.fileDirectory.loadValue(tag)) as number | ArrayLike<number> | undefined;
    return typeof value === "object" ? Array.from(value, Number) : value === undefined ? [] : [value];
}

const textOf = async (image: GeoTIFFImage, tag: "GDAL_METADATA" | "GDAL_NODATA" | "GeoAsciiParams") =>
    (await image.fileDirectory.loadValue(tag))?.replace(/\0+$/, "");

/** Refuses what geotiff.js would fail on, or read wrongly. */
async function checkLayout(image: GeoTIFFImage, fileBytes: number): Promise<void> {
    const first = async (tag: Parameters<typeof numbersOf>[1]) => (await numbersOf(image, tag))[0] ?? 1;
    const [compression, bits] = [await first("Compression"), image.getBitsPerSample()];
    const starts = await numbersOf(image, image.isTiled ? "TileOffsets" : "StripOffsets");
    const lengths = await numbersOf(image, image.isTiled ? "TileByteCounts" : "StripByteCounts");
    if (!lengths.some(Boolean) || lengths.some((length, i) => starts[i] + length > fileBytes)) throw damaged("TIFF");
    checkSize(image.getWidth(), image.getHeight());
    checkSize(image.getTileWidth(), image.getTileHeight());
    if (!COMPRESSIONS.includes(compression)) {
        throw needsCommandLine(`its compression is ${OTHER_COMPRESSIONS[compression] ?? `number ${compression}`}`);
    }
    const hasWideDifferences = bits === 64 && (await first("Predictor")) === PREDICTOR.differences;
    if (!BITS[image.getSampleFormat()]?.includes(bits) || hasWideDifferences || (await first("FillOrder")) !== 1) {
        throw needsCommandLine(`this page cannot unpack its ${bits}-bit samples`);
    }
    if ((await first("Orientation")) !== 1) throw needsCommandLine("it is stored turned or mirrored");
    if (lengths.includes(0) && (!image.littleEndian || Number.isNaN(image.getGDALNoData()))) {
        throw needsCommandLine("it leaves out its empty blocks");
    }
}

function swapBytes(block: ArrayBufferLike, bytesEach: number): ArrayBufferLike {
    const bytes = new Uint8Array(block);
    for (let at = 0; at < bytes.length; at += bytesEach) bytes.subarray(at, at + bytesEach).reverse();
    return block;
}

/** geotiff.js undoes a predictor as if every file were little-endian, so its decoder is given those bytes. */
function bigEndianPool(bytesEach: number): Pool {
    const bindParameters = (...[compression, parameters]: Parameters<typeof getDecoder>) => ({
        async decode(block: ArrayBuffer) {
            const plain = await (await getDecoder(compression, { ...parameters, predictor: 1 })).decode(block);
            if (parameters.predictor === 1) return plain;
            if (parameters.predictor === PREDICTOR.differences) swapBytes(plain, bytesEach);
            return swapBytes(await (await getDecoder(1, parameters)).decode(plain), bytesEach);
        },
    });
    return { bindParameters } as unknown as Pool;
}

function readBands(image: GeoTIFFImage, samples: number[]) {
    const pool = image.littleEndian ? undefined : bigEndianPool(Math.ceil(image.getBitsPerSample() / 8));
    return image.readRasters({ samples, pool, interleave: true });
}

/** RGBA, as GDAL gives a palette, a single bit, and greys that run from white. */
async function paint(image: GeoTIFFImage, colours: number, numbers: Samples, nodata?: number): Promise<Samples> {
    const [table, count] = [await numbersOf(image, "ColorMap"), 2 ** image.getBitsPerSample()];
    const divisor = table.some((level) => level > 255) ? 257 : 1;
    const level = (number: number, channel: number) => {
        if (channel === 3) return number === nodata ? 0 : 255;
        if (colours === COLOURS.palette) return table[channel * count + number] / divisor;
        return (255 * (colours === COLOURS.whiteIsZero ? count - 1 - number : number)) / (count - 1);
    };
    return new Uint8Array(4 * numbers.length).map((_, i) => level(numbers[i >> 2], i % 4));
}

/** In a survey, bytes are heights, and a palette only says how to show them. */
async function readSamples(image: GeoTIFFImage, isPlaced: boolean, nodata?: number) {
    const [colours = COLOURS.grey] = await numbersOf(image, "PhotometricInterpretation");
    if (colours > COLOURS.palette) throw needsCommandLine("its colours are neither greys nor RGB");
    const [bands, bits] = [image.getSamplesPerPixel(), image.getBitsPerSample()];
    const isUnsigned = image.getSampleFormat() === FORMAT.unsigned;
    const extras = await numbersOf(image, "ExtraSamples");
    const alphaBand = bands - extras.length + extras.findIndex((kind) => ALPHAS.includes(kind));
    const alpha = alphaBand >= bands - extras.length ? await readBands(image, [alphaBand]) : undefined;
    const mask = alpha && Uint8Array.from(alpha, (opacity) => Number(opacity >= 0.5));
    const isRgb = colours === COLOURS.rgb && isUnsigned && bits <= 16;
    const is_picture = isRgb || (isUnsigned && bits <= 8 && !isPlaced);
    const samples: Samples = await readBands(image, isRgb ? [0, 1, 2] : [0]);
    if (is_picture && (colours === COLOURS.palette || colours === COLOURS.whiteIsZero || bits === 1)) {
        return { samples: await paint(image, colours, samples, nodata), mask, is_picture };
    }
    const notes = !isRgb && bands > (alpha ? 2 : 1) ? [`Read the first of the file's ${bands} bands.`] : [];
    return { samples, mask, is_picture, bits, nodata, notes };
}

async function readMask(tiff: GeoTIFF, fileBytes: number, samples: number): Promise<Uint8Array | undefined> {
    for (let index = 1, count = await tiff.getImageCount(); index < count; index++) {
        const image = await tiff.getImage(index);
        if ((await numbersOf(image, "NewSubfileType"))[0] !== IS_MASK) continue;
        await checkLayout(image, fileBytes);
        if (image.getWidth() * image.getHeight() === samples) return Uint8Array.from(await readBands(image, [0]));
    }
}

async function readTransform(image: GeoTIFFImage): Promise<Float64Array | undefined> {
    const [dx, dy] = await numbersOf(image, "ModelPixelScale");
    const [ties, m] = [await numbersOf(image, "ModelTiepoint"), await numbersOf(image, "ModelTransformation")];
    const [col, row, , x, y] = ties;
    let t: number[];
    // GDAL takes a negative step for a writer's mistake.
    if (dx && dy && ties.length >= 6) t = [x - col * dx, dx, 0, y + row * Math.abs(dy), 0, -Math.abs(dy)];
    else if (m.length === 16) t = [m[3], m[0], m[1], m[7], m[4], m[5]];
    else if (ties.length > 0 || dx) throw needsCommandLine("it has control points or a bare scale for a position");
    else return undefined;
    if (String(t) === "0,1,0,0,0,1") return undefined; // only the pixels' own numbers
    const shift = image.getGeoKeys()?.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0.5 : 0;
    return Float64Array.of(t[0] - shift * (t[1] + t[2]), t[1], t[2], t[3] - shift * (t[4] + t[5]), t[4], t[5]);
}

async function readSystem(image: GeoTIFFImage): Promise<Partial<Decoded>> {
    const keys = image.getGeoKeys();
    if (!keys) return {};
    const tags = {
        keys: Uint16Array.from(await numbersOf(image, "GeoKeyDirectory")),
        numbers: Float64Array.from(await numbersOf(image, "GeoDoubleParams")),
        text: await textOf(image, "GeoAsciiParams"),
    };
    const { heightUnitOfKeys, systemOfKeys } = await import("./system.ts");
    return { system: systemOfKeys(keys, tags), ...heightUnitOfKeys(keys) };
}

async function readTiff(bytes: Given["bytes"], isPlacedBeside: boolean): Promise<Decoded> {
    const tiff = await fromArrayBuffer(bytes.slice().buffer);
    tiff.parser.eager = true; // an array that is fetched later is taken for little-endian
    const image = await tiff.getImage();
    await checkLayout(image, bytes.length);
    const [width, height, transform] = [image.getWidth(), image.getHeight(), await readTransform(image)];
    const [metadata, marker] = [await textOf(image, "GDAL_METADATA"), await textOf(image, "GDAL_NODATA")];
    const nodata = marker ? parseFloat(marker.replace(",", ".")) : undefined;
    const [system, facts] = [await readSystem(image), readMetadataTag(metadata)];
    const ground = await readSamples(image, isPlacedBeside || transform !== undefined, nodata);
    const mask = (await readMask(tiff, bytes.length, width * height)) ?? ground.mask;
    return { format: transform ? "GeoTIFF" : "TIFF", width, height, transform, ...system, ...facts, ...ground, mask };
}

/** A failure of the library's does not prove the file damaged. */
export function decodeTiff(bytes: Given["bytes"], isPlacedBeside = false): Promise<Decoded> {
    const refusal = needsCommandLine("the TIFF is damaged, or of a kind that this page cannot read");
    return readTiff(bytes, isPlacedBeside).catch(failWith(refusal));
}
