import type { cuesta_status } from "./api.js";

/** "freed" is the use of a world or pool after its release; "unavailable", WebAssembly or a worker that would not start. */
export type ErrorCode = Exclude<keyof typeof cuesta_status, "ok"> | "freed" | "unavailable";

/** Its message names the cause and the fix. */
export class CuestaError extends Error {
    override readonly name = "CuestaError";

    constructor(
        readonly code: ErrorCode,
        message: string,
    ) {
        super(message);
    }
}

export function refuse(message: string): never {
    throw new CuestaError("bad_argument", message);
}

/** A mistyped key would otherwise be ignored, and give a different world without a word. */
export function checkKeys(what: string, object: unknown, known: readonly string[]): void {
    if (typeof object !== "object" || object === null || Array.isArray(object)) refuse(`${what} must be an object`);
    for (const key of Object.keys(object)) {
        if (!known.includes(key)) refuse(`unknown key "${key}" in ${what}; use one of ${known.join(", ")}`);
    }
}

export function checkList<Item>(what: string, list: readonly Item[]): readonly Item[] {
    return Array.isArray(list) ? list : refuse(`${what} must be an array`);
}

export function checkNumber(what: string, value: unknown): number {
    return typeof value === "number" && Number.isFinite(value) ? value : refuse(`${what} must be a finite number`);
}

/** WebAssembly would silently round or wrap anything else. */
export function checkWhole(what: string, value: unknown): number {
    return typeof value === "number" && (value | 0) === value
        ? value
        : refuse(`${what} must be a whole number below 2^31`);
}
