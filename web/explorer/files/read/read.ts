// From a file's bytes to a map: a library decodes them, and the command line's own code says what they mean.
import { baseName, endingOf, isRaw, startsWith, textOf, type Given } from "../given.ts";
import type { Choices, Raster } from "../raster.ts";
import { readHeightJson, type HeightJson, type RasterFiles } from "../sidecars.ts";
import { decodeWithSidecars } from "./besides.ts";
import { MOST_SAMPLES, needsCommandLine, type Decoded } from "./decoded.ts";
import { decodeAsciiGrid, decodeSrtm } from "./grids.ts";
import { callReaders } from "./readers.ts";

/** As `Colours` in cli/read/height_file.h. */
const COLOUR_CODES = { auto: 0, brightness: 1, terrarium: 2, "terrain-rgb": 3, sketch: 4 };
const TIFF_MARKS = ["II*\0", "MM\0*", "II+\0", "MM\0+"];

async function decodeByMark(bytes: Given["bytes"], isPlacedBeside: boolean): Promise<Decoded | undefined> {
    const pictures = () => import("./pictures.ts");
    if (startsWith(bytes, "\x89PNG")) return (await pictures()).decodePng(bytes);
    if (startsWith(bytes, "\xff\xd8\xff")) return (await pictures()).decodeJpeg(bytes);
    if (startsWith(bytes, "RIFF????WEBP")) return (await pictures()).decodeWebp(bytes);
    if (!TIFF_MARKS.some((mark) => startsWith(bytes, mark))) return undefined;
    return (await import("./tiff.ts")).decodeTiff(bytes, isPlacedBeside);
}

/** Gives nothing for RAW and NumPy files, and for those of no known format. */
async function decode(readers: WebAssembly.Module, file: Given, isPlacedBeside: boolean): Promise<Decoded | undefined> {
    if (endingOf(file.name) === ".hgt" && !startsWith(file.bytes, "<")) return decodeSrtm(file);
    const decoding = decodeByMark(file.bytes, isPlacedBeside);
    if (isRaw(file)) return decoding.catch(() => undefined); // bare samples may begin like a header
    const marked = await decoding;
    if (marked || startsWith(file.bytes, "\x93NUMPY")) return marked;
    const bytes = new TextEncoder().encode(textOf(file.bytes));
    const { text } = await callReaders<{ text?: Uint8Array }>(readers, "tidy_grid", { bytes });
    return text && decodeAsciiGrid(textOf(text));
}

/** The names by which readers.c knows the choices and the samples' type. */
function inC({ role, colours, rawType = "" }: Choices, raster?: Decoded) {
    return {
        mostSamples: MOST_SAMPLES,
        colourCode: COLOUR_CODES[role === "land" ? "sketch" : role ? "brightness" : (colours ?? "auto")],
        rawKind: rawType.charCodeAt(0),
        rawBytes: Number(rawType.replace(/\D/g, "")) / 8,
        sampleKind: raster?.samples.constructor.name.toLowerCase().charCodeAt(0), // Uint, Int or Float
        channels: raster && raster.samples.length / (raster.width * raster.height),
    };
}

/** Decodes a file once, so that it can be read with one set of choices after another. */
export async function openRaster(readers: WebAssembly.Module, files: RasterFiles) {
    const { main, heightJson, foreign, worldFile, projection, auxiliary, mask } = files;
    if (foreign) throw needsCommandLine(`it comes with ${baseName(foreign.name)}`);
    const raster = await decodeWithSidecars(files, (isPlacedBeside) => decode(readers, main, isPlacedBeside));
    const unused = raster ? [] : [worldFile, projection, auxiliary, mask].filter((file) => file !== undefined);
    const stated = heightJson && readHeightJson(heightJson);

    const readWith = async (choices: Choices, json?: HeightJson): Promise<Raster> => {
        const fits = json && isRaw(main) && 2 * json.width * json.height === main.bytes.length;
        const layout: Choices = fits ? { size: [json.width, json.height], rawType: "uint16" } : {};
        const isUnity = Boolean(fits) && endingOf(main.name) === ".raw"; // its south row comes first
        const read = await callReaders<Raster>(readers, "read_file", {
            ...main,
            ...choices,
            ...inC({ ...choices, rawType: choices.rawType ?? layout.rawType }, raster),
            raster,
            size: choices.size ?? layout.size,
            flip: isUnity !== Boolean(choices.flip),
            levels_m: json && [json.min_m, json.max_m],
        }).catch((failure: Error) => {
            const isUnknown = !isRaw(main) && failure.message.includes("--size");
            throw isUnknown ? needsCommandLine("it is of no format that this page reads") : failure;
        });
        read.notes.push(...(raster?.notes ?? []));
        read.notes.push(...unused.map(({ name }) => `${baseName(name)} is not used with a ${read.format} file.`));
        return read;
    };

    return async (choices: Choices): Promise<Raster> => {
        const read = await readWith(choices, stated);
        if (!stated || choices.role) return read;
        const name = baseName(heightJson.name);
        if (read.white !== 65535 || read.file_width !== stated.width || read.file_height !== stated.height) {
            const plain = await readWith(choices);
            return { ...plain, notes: [...plain.notes, `${name} describes another map, so it is not used.`] };
        }
        const { cell_m = read.cell_m, row_m = stated.cell_m ?? read.row_m } = stated;
        return { ...read, cell_m, row_m, notes: [...read.notes, `Took the scale from ${name}.`] };
    };
}
