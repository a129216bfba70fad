// GeoTIFF's keys for a file that gives its coordinate system in another way.
import type { GeoTags } from "./decoded.ts";

export const USER_DEFINED = 32767;
export const WGS_84 = 4326;

const KEY = { model: 1024, rasterType: 1025, geographicCode: 2048, projectedCode: 3072, citation: 3073 };
const IN_TEXT = 34737;

const keysOf = (model: number, last: number[]) =>
    Uint16Array.of(1, 1, 0, 3, KEY.model, 0, 1, model, KEY.rasterType, 0, 1, 1, ...last);

export function epsgTags(code: number, isGeographic: boolean): GeoTags {
    return { keys: keysOf(isGeographic ? 2 : 1, [isGeographic ? KEY.geographicCode : KEY.projectedCode, 0, 1, code]) };
}

/** As ArcGIS puts well-known text into a GeoTIFF. */
export function wktTags(wellKnownText: string): GeoTags {
    const text = `ESRI PE String = ${wellKnownText.replace(/[^ -{]/g, " ")}|`;
    return { keys: keysOf(USER_DEFINED, [KEY.citation, IN_TEXT, text.length, 0]), text };
}
