// The one part of fast-png that is bundled. Its type is restated, since the package's users do not install fast-png.
import { encode as encodeAny } from "fast-png";

export type PngEncoder = (image: {
    width: number;
    height: number;
    channels: number;
    depth: 8 | 16;
    data: Uint8Array | Uint16Array;
}) => Uint8Array;

export const encode: PngEncoder = encodeAny;
