// The files that belong to a heightmap, by their names.
import { endingOf, stemOf, textOf, type Given } from "./given.ts";

/** What `cuesta export` writes beside an integer heightmap. */
export interface HeightJson {
    file?: string;
    width: number;
    height: number;
    min_m: number;
    max_m: number;
    cell_m?: number;
    row_m?: number;
}

export interface RasterFiles {
    main: Given;
    worldFile?: Given;
    projection?: Given;
    auxiliary?: Given;
    mask?: Given;
    /** A header or a position that only GDAL reads. */
    foreign?: Given;
    heightJson?: Given;
}

export function readHeightJson({ bytes }: Given): HeightJson | undefined {
    try {
        const json = JSON.parse(textOf(bytes));
        return ["width", "height", "min_m", "max_m"].every((key) => typeof json[key] === "number") ? json : undefined;
    } catch {
        return undefined;
    }
}

/** Both may have been renamed, so of the name that it gives only the ending counts. */
function describes(file: Given | undefined, main: Given): boolean {
    const json = file && readHeightJson(file);
    return json !== undefined && endingOf(String(json.file ?? main.name)) === endingOf(main.name);
}

export function withSidecars(main: Given, all: Given[]): RasterFiles {
    const [stem, ending] = [stemOf(main.name), endingOf(main.name)];
    const beside = (...endings: string[]) =>
        endings
            .map((each) => all.find((file) => file !== main && file.name.toLowerCase() === stem + each))
            .find(Boolean);
    const json = beside(".json");
    return {
        main,
        worldFile: beside(`${ending.slice(0, 2)}${ending.at(-1)}w`, `${ending}w`, ".wld"),
        projection: beside(".prj"),
        auxiliary: beside(`${ending}.aux.xml`),
        mask: beside(`${ending}.msk`),
        foreign: beside(".hdr", `${ending}.hdr`, ".tab", ".aux", `${ending}.aux`, ".ers"),
        heightJson: describes(json, main) ? json : undefined,
    };
}
