// Coordinate systems, through proj4js. It takes many definitions that it gets wrong, so only those are let through in
// which it agrees with PROJ.
import { toProj4, type GeoKeys } from "geotiff-geokeys-to-proj4";
import proj4 from "proj4";
import { needsCommandLine, type Decoded, type GeoTags, type System } from "./decoded.ts";
import { epsgTags, USER_DEFINED, WGS_84, wktTags } from "./geo-tags.ts";

/** The members of a proj4js projection that its types leave out. Angles are in radians. */
type Projection = InstanceType<typeof proj4.Proj> & {
    projName: string;
    a: number;
    b: number;
    lat1?: number;
    lat2?: number;
    alpha?: number;
    to_meter?: number;
    UNIT?: { convert: number };
    AUTHORITY?: { EPSG?: string };
};

type AllKeys = GeoKeys & { GTModelTypeGeoKey?: number; PCSCitationGeoKey?: string; GeogCitationGeoKey?: string };

const DEGREE = Math.PI / 180;
const MODEL = { projected: 1, geographic: 2 };
const METHOD = { polarStereographic: 15, southUpMercator: 27 };
/** GeoTIFF 1.0 has codes of its own for heights, which name no unit. */
const OLD_VERTICAL_CODES = { first: 5001, last: 5106 };
const ESRI_CITATION = /ESRI PE String = (.*)/s;

/** By their names in PROJ's strings, and in well-known text. */
const TRUSTED = [
    ...["longlat", "tmerc", "utm", "merc", "lcc", "aea", "laea", "stere", "sterea", "aeqd", "cea", "poly", "sinu"],
    ...["nzmg", "Transverse_Mercator", "Gauss_Kruger", "Mercator_1SP", "Mercator_Auxiliary_Sphere", "Albers"],
    ...["Lambert_Conformal_Conic", "Lambert_Conformal_Conic_1SP", "Lambert_Conformal_Conic_2SP", "Polar_Stereographic"],
    ...["Albers_Conic_Equal_Area", "Lambert_Azimuthal_Equal_Area", "Oblique_Stereographic", "Double_Stereographic"],
    ...["Hotine_Oblique_Mercator_Azimuth_Center"],
];
const TRUSTED_IF: Record<string, (projection: Projection) => boolean> = {
    eqc: ({ a, b }) => a === b,
    omerc: ({ alpha = 0 }) => Math.abs(alpha / DEGREE - 90) < 1e-9, // as Switzerland's and Hungary's are
    Mercator: ({ lat1 }) => !lat1,
};
/** The table of codes has yards wrong. */
const TRUSTED_UNITS_M = [1, 0.3048, 1200 / 3937];

const unknownSystem = () => needsCommandLine("this page does not know its coordinate system");

function projectionOf(definition: string): Projection {
    let projection: Projection;
    try {
        projection = new proj4.Proj(definition) as Projection;
    } catch {
        throw unknownSystem();
    }
    const { projName, lat2 } = projection;
    const isTrusted = TRUSTED.includes(projName) || TRUSTED_IF[projName]?.(projection);
    const isTurned = /\+axis=\w?[sw]|,\s*(WEST|SOUTH)]/i.test(definition) && !/stere/i.test(projName);
    const losesParallel = lat2 && /(\+lat_1=|parallel_1",\s*)0(\.0*)?[ \]]/i.test(definition); // 0 counts as absent
    if (!isTrusted || isTurned || losesParallel) throw unknownSystem();
    return projection;
}

function systemOf(projection: Projection, unit: number, tags: GeoTags): System {
    const { projName, a, b } = projection;
    const isGeographic = projName === "longlat";
    const toDegrees: System["toDegrees"] = (x, y) => {
        const point = projection.inverse({ x: x * unit, y: y * unit });
        return point ? [point.x / DEGREE, point.y / DEGREE] : [NaN, NaN];
    };
    return { isGeographic, unit, radius_m: a, flattening: 1 - b / a, toDegrees, tags };
}

/** Well-known text, as a .prj or .aux.xml file holds it. */
export function systemOfText(text: string, tags?: GeoTags): System {
    if (!/^\s*(PROJCS|GEOGCS)\[/.test(text) || /VERT_?CS\[/.test(text)) throw unknownSystem();
    const projection = projectionOf(text.trim());
    const isGeographic = projection.projName === "longlat";
    const unit = isGeographic ? (projection.UNIT?.convert ?? NaN) / DEGREE : projection.to_meter;
    if (!unit) throw unknownSystem();
    const code = /^\s*GEOGCS\["GCS_WGS_1984"/.test(text) ? WGS_84 : Number(projection.AUTHORITY?.EPSG);
    tags ??= code < USER_DEFINED ? epsgTags(code, isGeographic) : wktTags(text.trim());
    return systemOf(projection, Number(unit.toPrecision(isGeographic ? 12 : 17)), tags);
}

/** What toProj4() files under another parameter, or drops. */
function corrections(keys: GeoKeys, definition: string): string {
    const parallel = /\+lat_1=(\S+)/.exec(definition)?.[1];
    if (parallel && /\+proj=(merc|eqc) /.test(definition)) return ` +lat_ts=${parallel}`;
    const latitude = keys.ProjNatOriginLatGeoKey ?? NaN;
    if (keys.ProjCoordTransGeoKey !== METHOD.polarStereographic) return "";
    const longitude = keys.ProjStraightVertPoleLongGeoKey ?? keys.ProjNatOriginLongGeoKey ?? 0;
    return ` +lat_0=${90 * Math.sign(latitude)} +lat_ts=${latitude} +lon_0=${longitude}`;
}

export function systemOfKeys(keys: AllKeys, tags: GeoTags): System | undefined {
    const { GTModelTypeGeoKey: model, ProjectedCSTypeGeoKey: code, GeographicTypeGeoKey: baseCode } = keys;
    const isCoded = code !== undefined && code !== USER_DEFINED;
    const text = ESRI_CITATION.exec(keys.PCSCitationGeoKey ?? keys.GeogCitationGeoKey ?? "")?.[1];
    if (text && !isCoded) return systemOfText(text, tags);
    const horizontal = { ...keys, VerticalCSTypeGeoKey: undefined, VerticalUnitsGeoKey: undefined };
    const {
        proj4: definition,
        conversionParameters,
        errors,
        isGCS,
    } = toProj4({
        ...horizontal,
        GeographicTypeGeoKey: isCoded ? undefined : baseCode, // which would overrule the code
    });
    delete errors.bothGCSAndPCSAreSet;
    if (Object.keys(errors).length > 0 || keys.ProjCoordTransGeoKey === METHOD.southUpMercator) throw unknownSystem();
    if (model !== MODEL.projected && model !== MODEL.geographic && !isCoded) {
        if (!isGCS || baseCode !== undefined) throw unknownSystem();
        const unit = toProj4({ VerticalUnitsGeoKey: keys.ProjLinearUnitsGeoKey }).conversionParameters.z;
        return keys.ProjLinearUnitsGeoKey ? { isGeographic: false, unit, tags } : undefined; // a local grid
    }
    if (isGCS !== (model === MODEL.geographic)) throw unknownSystem();
    const projection = projectionOf(definition + corrections(keys, definition));
    const codesUnit = keys.ProjLinearUnitsGeoKey === undefined ? projection.to_meter : undefined;
    if (codesUnit && !TRUSTED_UNITS_M.some((unit_m) => Math.abs(codesUnit - unit_m) < 1e-9)) throw unknownSystem();
    return systemOf(projection, codesUnit ?? conversionParameters.x, tags);
}

export function heightUnitOfKeys(keys: GeoKeys): Pick<Decoded, "vertical_unit_m" | "is_depth"> {
    const { VerticalCSTypeGeoKey: code = USER_DEFINED, VerticalUnitsGeoKey: unit } = keys;
    const hasCode = code !== USER_DEFINED && (code < OLD_VERTICAL_CODES.first || code > OLD_VERTICAL_CODES.last);
    const readings = [hasCode && { VerticalCSTypeGeoKey: code }, unit !== undefined && { VerticalUnitsGeoKey: unit }]
        .filter((stated) => stated !== false)
        .map(toProj4);
    const units_m = readings.map(({ conversionParameters }) => Math.abs(conversionParameters.z));
    if (readings.some(({ errors }) => Object.keys(errors).length > 0) || new Set(units_m).size > 1) {
        throw needsCommandLine("this page cannot tell the unit of its heights");
    }
    return { vertical_unit_m: units_m[0], is_depth: readings[0]?.conversionParameters.z < 0 };
}
