// Recipes and species, from plain objects into the library's memory.
import type { Call } from "./engine.js";
import { checkKeys, checkList, checkWhole, refuse } from "./error.js";
import type { Picture, Recipe, Size, Species } from "./types.js";

export const PLANT_FORMS = ["broadleaf", "conifer", "palm", "shrub", "succulent", "reed"] as const;
export const IMAGE_ROLES = ["land", "uplift"] as const;

const RECIPE_KEYS =
    "preset seed size width height settings require tries land uplift peoples species format generator seed_search".split(" ");
const RECIPE_FORMAT = 1;

/** The height is 0 where one number was given. */
export function sides(size: Size): [number, number] {
    if (typeof size === "number") return [checkWhole("size", size), 0];
    if (!Array.isArray(size) || size.length !== 2) refuse("size must be a number of samples, or [width, height]");
    return [checkWhole("size", size[0]), checkWhole("size", size[1])];
}

function seedText(seed: Required<Recipe>["seed"]): string {
    if (typeof seed === "string" && /\p{Surrogate}/u.test(seed))
        refuse("seed holds half of a surrogate pair, which no recipe could hold; give whole characters");
    if (typeof seed === "string" || typeof seed === "bigint" || (Number.isSafeInteger(seed) && seed >= 0))
        return String(seed);
    return refuse("seed must be text, a BigInt or a whole number from 0 to 2^53");
}

function setSettings(call: Call, handle: number, settings: Required<Recipe>["settings"]): void {
    if (typeof settings !== "object" || Array.isArray(settings))
        refuse("settings must be an object of names and numbers");
    for (const [name, value] of Object.entries(settings)) {
        const key = call.text("a setting's name", name);
        if (typeof value === "string") call.run("cuesta_recipe_set_text", handle, key, call.text(name, value));
        else if (typeof value === "number" || typeof value === "boolean")
            call.run("cuesta_recipe_set", handle, key, Number(value));
        else if (value !== undefined) refuse(`the setting ${name} must be a number`);
    }
}

function setImage(call: Call, handle: number, role: string, { width, height, values }: Picture): void {
    if (!ArrayBuffer.isView(values))
        refuse(`${role} must be { width, height, values }, with its values in a typed array`);
    const count = checkWhole(`${role}.width`, width) * checkWhole(`${role}.height`, height);
    const shares = values.BYTES_PER_ELEMENT === 1 ? Float32Array.from(values, (shade) => shade / 255) : values;
    const address = call.array(`${role}.values`, Float32Array, shares, count);
    call.run("cuesta_recipe_set_image", handle, call.text("role", role), address, width, height);
}

function fillRecipe(call: Call, handle: number, recipe: Recipe): void {
    const { preset, seed, width, height, settings, require: conditions, tries, peoples, species } = recipe;
    const size = recipe.size ?? (width == null && height == null ? null : [checkWhole("width", width), height ?? 0]);
    if (preset != null) call.run("cuesta_recipe_set_preset", handle, call.text("preset", preset));
    if (seed != null) call.run("cuesta_recipe_set_seed", handle, call.text("seed", seedText(seed)));
    if (size != null) call.run("cuesta_recipe_set_size", handle, ...sides(size as Size));
    if (tries != null) call.run("cuesta_recipe_set_tries", handle, checkWhole("tries", tries));
    setSettings(call, handle, settings ?? {});
    for (const condition of checkList("require", conditions ?? [])) {
        call.run("cuesta_recipe_require", handle, call.text("a condition", condition));
    }
    for (const people of checkList("peoples", peoples ?? [])) {
        call.run("cuesta_recipe_add_people", handle, call.struct("cuesta_people", "a people", people));
    }
    if (species != null) call.run("cuesta_recipe_set_species", handle, writeSpecies(call, species), species.length);
    for (const role of IMAGE_ROLES) {
        const picture = recipe[role];
        if (picture != null) setImage(call, handle, role, picture);
    }
}

/** Lends `use` the address of a `cuesta_recipe`. */
export function withRecipe<Result>(call: Call, recipe: Recipe, use: (handle: number) => Result): Result {
    checkKeys("the recipe", recipe, RECIPE_KEYS);
    if ((recipe.format ?? RECIPE_FORMAT) !== RECIPE_FORMAT)
        refuse(`format must be ${RECIPE_FORMAT}; a newer recipe needs a newer Cuesta`);
    const handle = call.make("cuesta_recipe_new", call.engine.host);
    try {
        fillRecipe(call, handle, recipe);
        return use(handle);
    } finally {
        call.engine.c.cuesta_recipe_free(handle);
    }
}

/** The address of an array of `cuesta_species`. */
export function writeSpecies(call: Call, species: Species[]): number {
    const bytes = call.engine.structs.sizeOf("cuesta_species");
    const table = call.zeroed(checkList("species", species).length * bytes);
    species.forEach((each, index) => {
        const form = PLANT_FORMS.indexOf(each?.form ?? "broadleaf");
        if (form < 0) refuse(`the form of species ${index + 1} must be one of ${PLANT_FORMS.join(", ")}`);
        call.struct("cuesta_species", `species ${index + 1}`, { ...each, form }, {}, table + index * bytes);
    });
    return table;
}
