// A file that a visitor has dropped or picked.
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

export interface Given {
    /** With its folders, if it came in a zip. */
    name: string;
    bytes: Uint8Array<ArrayBuffer>;
}

export const baseName = (path: string) => path.split(/[/\\]/).pop()!;

/** In lower case, as is the ending, which has its dot. */
export const stemOf = (path: string) => path.replace(/\.[^./\\]*$/, "").toLowerCase();
export const endingOf = (path: string) => /\.[^./\\]*$/.exec(path)?.[0].toLowerCase() ?? "";

export const isRaw = ({ name }: Given) => /\.(raw|r8|r16|r32|f32)$/i.test(name);

/** In `mark`, a question mark stands for any byte. */
export const startsWith = (bytes: Uint8Array, mark: string) =>
    [...mark].every((letter, at) => letter === "?" || letter.charCodeAt(0) === bytes[at]);

/** UTF-8, or what a byte order mark says. */
export const textOf = (bytes: Uint8Array) => legacyHookDecode(bytes);
