// GDAL keeps what a format has no room for as XML: in a TIFF's tag, or in an .aux.xml file.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { baseName, textOf, type Given } from "../given.ts";
import { needsCommandLine, Refusal, type Decoded } from "./decoded.ts";

/** These say nothing of heights or position. */
const HARMLESS = ["Metadata", "Histograms", "Description", "ColorInterp", "CategoryNames", "GDALRasterAttributeTable"];
const UNDERSTOOD = ["SRS", "GeoTransform", "PAMRasterBand", "NoDataValue", "Scale", "Offset", "UnitType"];

const childrenOf = (element?: XmlElement) => element?.children.filter((node) => node instanceof XmlElement) ?? [];
const numberOf = (text?: string) => (text === undefined ? undefined : parseFloat(text));

const stated = <Facts extends object>(facts: Facts) =>
    Object.fromEntries(Object.entries(facts).filter(([, fact]) => fact !== undefined)) as Partial<Facts>;

/** The items of metadata that bear on heights, of the whole file and of its first band. */
function readItems(whole: XmlElement[], band: XmlElement[]) {
    const find = (items: XmlElement[], wanted: string) =>
        items.find(({ attributes: { name, key } }) => (name ?? key) === wanted)?.text;
    return { own_ground: find(whole, "CUESTA_GROUND"), is_depth: find(band, "positive") === "down" || undefined };
}

export function readMetadataTag(xml = "<GDALMetadata/>"): Partial<Decoded> {
    const items = childrenOf(parseXml(xml).root!);
    const band = items.filter(({ attributes }) => attributes.sample === "0");
    const text = (role: string) => band.find(({ attributes }) => attributes.role === role)?.text;
    const [scale, offset] = [numberOf(text("scale")), numberOf(text("offset"))];
    return stated({ scale, offset, unit: text("unittype"), ...readItems(items, band) });
}

function rootOf({ name, bytes }: Given): XmlElement {
    try {
        return parseXml(textOf(bytes)).root!;
    } catch {
        throw new Refusal(`${baseName(name)} is not valid XML in UTF-8. Correct it, or leave it out`);
    }
}

/** The coordinate system is left as well-known text. */
export function readAuxiliaryFile(file: Given): Partial<Decoded> & { wellKnownText?: string } {
    const whole = childrenOf(rootOf(file));
    const band = childrenOf(whole.find(({ name, attributes }) => name === "PAMRasterBand" && attributes.band === "1"));
    const all = [...whole, ...band];
    const other = [...all, ...all.flatMap(childrenOf).filter(({ name }) => name === "GeodataXform")].find(
        ({ name }) => !HARMLESS.includes(name) && !UNDERSTOOD.includes(name),
    );
    if (other) throw needsCommandLine(`${baseName(file.name)} holds a ${other.name}`);
    const text = (wanted: string) => all.find(({ name }) => name === wanted)?.text;
    const transform = text("GeoTransform")?.split(",").map(Number);
    return stated({
        ...readItems(whole.flatMap(childrenOf), band.flatMap(childrenOf)),
        nodata: numberOf(text("NoDataValue")),
        scale: numberOf(text("Scale")),
        offset: numberOf(text("Offset")),
        unit: text("UnitType"),
        transform: transform && Float64Array.from(transform),
        wellKnownText: text("SRS") || undefined,
    });
}
