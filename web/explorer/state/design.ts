// What the visitor has asked for, and how they look at it.
import type { Heights, Picture, Recipe } from "cuesta";

export type Shades = Picture<Uint8Array>;

export const PICTURE_ROLES = ["land", "uplift"] as const;

export interface Design {
    preset: string;
    seed: string;
    /** In samples. Without them the library chooses. */
    width?: number;
    height?: number;
    settings: Record<string, number>;
    land?: Shades;
    uplift?: Shades;
    /** The keys of a recipe file that have no control here, such as its peoples. */
    more?: Recipe;
    /** The ground, if it was imported. */
    imported?: { name: string; heights: Heights };
    /** The name of the region's file that is shown, until the design is changed. */
    regionFile?: string;
}

/** A style, or else a layer. */
export interface View {
    style?: string;
    layer?: string;
    month?: number;
}

export const FIRST_DESIGN: Design = { preset: "island", seed: "3", settings: {} };
export const NATURAL: View = { style: "natural" };

export const viewName = (view: View) => view.layer ?? view.style ?? "natural";
export const sameView = (a: View, b: View) => a.style === b.style && a.layer === b.layer;

export const isGlobe = (design: Design) => (design.settings.globe ?? Number(design.preset === "planet")) === 1;

export function recipeOf({ preset, seed, width, height, settings, land, uplift, more }: Design): Recipe {
    return { ...more, preset, seed, width, height, settings, land, uplift };
}

/** From a recipe as the library gives it. */
export function designOf(recipe: Recipe): Design {
    const { preset, seed, width, height, settings, land, uplift, ...more } = recipe;
    delete more.format;
    delete more.generator;
    return {
        preset: preset!,
        seed: String(seed),
        width,
        height,
        settings: settings as Design["settings"],
        land: land as Shades | undefined,
        uplift: uplift as Shades | undefined,
        more: Object.keys(more).length > 0 ? more : undefined,
    };
}

/** Keeps the level of detail when the change turns a flat map into a globe, or back. */
export function changed(design: Design, change: Partial<Design>): Design {
    const next = { ...design, ...change, regionFile: undefined };
    if (isGlobe(next) === isGlobe(design) || design.width === undefined) return next;
    const width = isGlobe(next) ? 2 * (design.width - 1) : Math.round(design.width / 2) + 1;
    return { ...next, width: Math.max(width, isGlobe(next) ? 34 : 17), height: undefined };
}

export const randomSeed = () => String(1 + Math.floor(Math.random() * 999_999));
