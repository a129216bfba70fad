// Recipes in JSON, as the command line reads and writes them. docs/formats.md lists the keys.
import { PICTURE_ROLES, type Design, type Shades } from "../state/design.ts";
import { readSize } from "../state/link.ts";
import { textOf } from "./given.ts";

const IGNORED_KEYS = ["generator", "$schema"];

export function parseJson(bytes: Uint8Array): Record<string, unknown> {
    const text = textOf(bytes);
    if (/[\0\ufffd]/.test(text)) throw new Error("it is not Unicode text. Save it as UTF-8");
    let value: unknown;
    try {
        value = JSON.parse(text);
    } catch (failure) {
        throw new Error(
            `it is not valid JSON (${(failure as Error).message}). JSON has no comments or trailing commas`,
            { cause: failure },
        );
    }
    if (value && typeof value === "object" && !Array.isArray(value)) return value as Record<string, unknown>;
    throw new Error('a recipe looks like {"seed": "42", "settings": {"sea_fraction": 0.5}}');
}

function readSettings(settings: unknown): Design["settings"] {
    if (typeof settings !== "object" || Array.isArray(settings))
        throw new Error("settings must be an object of names and numbers");
    const given = Object.entries(settings ?? {}).filter(([, value]) => value !== null && value !== "auto");
    return Object.fromEntries(
        given.map(([name, value]) => {
            if (typeof value !== "object" && value !== "" && Number.isFinite(Number(value)))
                return [name, Number(value)];
            throw new Error(`the setting ${name} must be a number, not ${JSON.stringify(value)}`);
        }),
    );
}

/** `picture` finds a file that the recipe names. Whatever else is wrong with the recipe, the library will say. */
export async function readRecipe(
    json: Record<string, unknown>,
    picture: (path: string, role: "land" | "uplift") => Promise<Shades>,
): Promise<Design> {
    if (json.hash && json.layers)
        throw new Error("it is a manifest, which describes a world but cannot make it; open its recipe or world file");
    const given = Object.fromEntries(
        Object.entries(json).filter(([key, value]) => value !== null && !IGNORED_KEYS.includes(key)),
    );
    const {
        preset = "island",
        seed = "1",
        size,
        width,
        height,
        settings = {},
        land,
        uplift,
        format = 1,
        ...more
    } = given;
    if (format !== 1) throw new Error("its format must be 1; a newer recipe needs a newer Cuesta");
    if (typeof seed !== "string" && !(Number.isSafeInteger(seed) && Number(seed) >= 0)) {
        throw new Error("its seed must be text, or a whole number under 2^53; put a larger one in quotes");
    }
    const sides = [size ?? [width, height]]
        .flat()
        .filter((side) => side !== undefined)
        .join("x");
    const design: Design = {
        preset: String(preset),
        seed: String(seed),
        ...(sides && readSize(sides)),
        settings: readSettings(settings),
        more: Object.keys(more).length > 0 ? more : undefined,
    };
    for (const role of PICTURE_ROLES) {
        const path = { land, uplift }[role];
        if (path !== undefined) design[role] = await picture(String(path), role);
    }
    return design;
}
