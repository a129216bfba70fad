// Adds what the files beside a raster say. As in GDAL, the raster overrules a world file or a .prj.
import { baseName, textOf, type Given } from "../given.ts";
import type { RasterFiles } from "../sidecars.ts";
import { needsCommandLine, Refusal, type Decoded } from "./decoded.ts";

async function systemOf(wellKnownText: string) {
    return (await import("./system.ts")).systemOfText(wellKnownText);
}

/** Its six numbers place the first sample's centre. */
function readWorldFile({ name, bytes }: Given): Float64Array {
    const numbers = textOf(bytes).trim().replaceAll(",", ".").split(/\s+/).map(Number);
    const [a, d, b, e, x, y] = numbers;
    if (numbers.length !== 6 || !numbers.every(Number.isFinite) || a * e === b * d) {
        throw new Refusal(`${baseName(name)} is no world file, which has six numbers. Correct it, or leave it out`);
    }
    return Float64Array.of(x - (a + b) / 2, a, b, y - (d + e) / 2, d, e);
}

async function readMask(file: Given, { width, height }: Decoded): Promise<Uint8Array> {
    const mask = await (await import("./tiff.ts")).decodeTiff(file.bytes, true);
    if (mask.width === width && mask.samples.length === width * height) return Uint8Array.from(mask.samples);
    throw needsCommandLine(`${baseName(file.name)} is no plain mask of its size`);
}

/** `decode` is told whether these files place the raster. */
export async function decodeWithSidecars(
    { worldFile, projection, auxiliary, mask }: RasterFiles,
    decode: (isPlacedBeside: boolean) => Promise<Decoded | undefined>,
): Promise<Decoded | undefined> {
    const { wellKnownText, ...facts } = auxiliary ? (await import("./gdal-xml.ts")).readAuxiliaryFile(auxiliary) : {};
    const alone = await decode(worldFile !== undefined || "transform" in facts);
    if (!alone) return undefined;
    const isDisputed = Object.entries(facts).some(
        ([key, fact]) => String(alone[key as keyof Decoded] ?? fact) !== String(fact),
    );
    if (isDisputed) throw needsCommandLine(`${baseName(auxiliary!.name)} contradicts it`);
    const raster = { notes: [] as string[], ...alone, ...facts };
    const passOver = ({ name }: Given, why: string) => raster.notes.push(`${why}, so ${baseName(name)} is not used.`);
    if (wellKnownText) raster.system = await systemOf(wellKnownText);
    if (worldFile && raster.transform) passOver(worldFile, "The file has a position of its own");
    else if (worldFile) raster.transform = readWorldFile(worldFile);
    if (projection && raster.system) passOver(projection, "The file has a coordinate system of its own");
    else if (projection && !raster.transform) passOver(projection, "The file has no position");
    else if (projection) raster.system = await systemOf(textOf(projection.bytes));
    if (mask) raster.mask = await readMask(mask, raster);
    return raster;
}
