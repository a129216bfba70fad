// PNG, JPEG and WebP.
import { convertIndexedToRgb, decode, type DecodedPng } from "fast-png";
import type { Given } from "../given.ts";
import { bareJpeg, barePng, bareWebp } from "./bare-picture.ts";
import { checkSize, damaged, failWith, needsCommandLine, type Decoded } from "./decoded.ts";

const PNG_HEADER = { width: 16, height: 20, bits: 24, colourType: 25, interlace: 28 };
const GREY = 0;

/** The browser's own decoders give 8 bits, and follow Exif's orientation. */
async function throughCanvas(file: Blob, format: string): Promise<Decoded> {
    const options = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;
    const whole = new Blob([await file.arrayBuffer()]); // Firefox tells the format by the first part alone
    const picture = await createImageBitmap(whole, options).catch(failWith(damaged(format)));
    const { width, height } = picture;
    checkSize(width, height);
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
    context.drawImage(picture, 0, 0);
    const samples = context.getImageData(0, 0, width, height).data;
    if (samples.some((level, i) => i % 4 === 3 && level % 255 !== 0)) {
        throw needsCommandLine("a browser changes the colours of its half-transparent pixels");
    }
    return { format, width, height, samples, is_picture: true };
}

export async function decodeJpeg(bytes: Given["bytes"]): Promise<Decoded> {
    return { ...(await throughCanvas(bareJpeg(bytes), "JPEG")), is_lossy: true };
}

export const decodeWebp = (bytes: Given["bytes"]) => throughCanvas(bareWebp(bytes), "WebP");

/** A byte or more for each sample, and colours in place of a palette's numbers. */
function samplesOf(png: DecodedPng): Decoded["samples"] {
    if (png.palette && png.channels === 1) return convertIndexedToRgb(png);
    const greys = Array.from({ length: 16 }, (_, level) => [level]);
    return png.depth < 8 ? convertIndexedToRgb({ ...png, palette: greys }) : png.data;
}

async function readPng(bytes: Given["bytes"]): Promise<Decoded> {
    const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    checkSize(header.getUint32(PNG_HEADER.width), header.getUint32(PNG_HEADER.height));
    const depth = bytes[PNG_HEADER.bits];
    const bits = depth < 8 && bytes[PNG_HEADER.colourType] === GREY ? depth : undefined;
    if (depth < 8 && bytes[PNG_HEADER.interlace]) {
        const picture = await throughCanvas(barePng(bytes), "PNG"); // fast-png scrambles these
        const narrowed = (level: number, i: number) => (i % 4 === 3 ? level : level >> (8 - depth));
        return bits ? { ...picture, bits, samples: Uint8Array.from(picture.samples, narrowed) } : picture;
    }
    const png = decode(bytes, { checkCrc: true });
    const { width, height, channels, transparency: clear } = png;
    const samples = samplesOf(png);
    const shows = (_: number, i: number) => Number(clear!.some((level, c) => samples[i * channels + c] !== level));
    const mask = clear && new Uint8Array(width * height).map(shows);
    return { format: "PNG", width, height, samples, mask, bits, is_picture: true };
}

export const decodePng = (bytes: Given["bytes"]) => readPng(bytes).catch(failWith(damaged("PNG")));
