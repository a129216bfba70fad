// WebKit applies a picture's colour profile although told not to, and it and Firefox pad a JPEG that is
// cut short. So a picture is stripped and checked before a browser's decoder sees it.
import { startsWith, type Given } from "../given.ts";
import { damaged } from "./decoded.ts";

type Bytes = Given["bytes"];

const PNG = { signatureBytes: 8, frameBytes: 12, pixelChunks: ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"] };
const JPEG = { marker: 0xff, profile: 0xe2, scan: 0xda, end: 0xd9 };
const WEBP = { flagsAt: 20, hasProfile: 0x20 };

const viewOf = (bytes: Bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function barePng(bytes: Bytes): Blob {
    const kept = [bytes.subarray(0, PNG.signatureBytes)];
    for (let at = PNG.signatureBytes; !startsWith(kept.at(-1)!, "????IEND");) {
        const chunk = bytes.subarray(at, (at += PNG.frameBytes + viewOf(bytes).getUint32(at)));
        if (PNG.pixelChunks.some((name) => startsWith(chunk, `????${name}`))) kept.push(chunk);
    }
    return new Blob(kept);
}

export function bareJpeg(bytes: Bytes): Blob {
    const kept = [bytes.subarray(0, 2)];
    let at = 2;
    while (at + 4 <= bytes.length && bytes[at + 1] !== JPEG.scan) {
        const isPadding = bytes[at] !== JPEG.marker || bytes[at + 1] === JPEG.marker;
        const segment = bytes.subarray(at, (at += isPadding ? 1 : 2 + viewOf(bytes).getUint16(at + 2)));
        if (!isPadding && segment[1] !== JPEG.profile) kept.push(segment);
    }
    const scans = bytes.subarray(at);
    if (!scans.some((byte, i) => byte === JPEG.marker && scans[i + 1] === JPEG.end)) throw damaged("JPEG");
    return new Blob([...kept, scans]);
}

export function bareWebp(bytes: Bytes): Blob {
    const copy = bytes.slice();
    if (startsWith(bytes, "RIFF????WEBPVP8X")) copy[WEBP.flagsAt] &= ~WEBP.hasProfile;
    if (viewOf(bytes).getUint32(4, true) + 8 > bytes.length) throw damaged("WebP");
    return new Blob([copy]);
}
