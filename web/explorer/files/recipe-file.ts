// A recipe file as a design. The library reads it.
import { readRecipe, type FetchPicture } from "cuesta";
import { checkSize, designOf, type Design } from "../state/design.ts";
import { textOf } from "./given.ts";

export async function designOfJson(bytes: Uint8Array, fetchPicture: FetchPicture): Promise<Design> {
    const text = textOf(bytes);
    if (/[\0\ufffd]/.test(text)) throw new Error("it is not Unicode text. Save it as UTF-8");
    const design = designOf(await readRecipe(text, fetchPicture));
    checkSize(design);
    return design;
}
