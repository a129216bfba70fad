// Makes the world of a design or of a link. It needs no page, so the game uses it too.
import type { Pool, RemoteWorld, TaskOptions } from "cuesta";
import { recipeOf, type Design } from "./design.ts";
import { readLink, type Link } from "./link.ts";

export function buildWorld(pool: Pool, design: Design, options?: TaskOptions): Promise<RemoteWorld> {
    return design.imported
        ? pool.importHeights(design.imported.heights, recipeOf(design), options)
        : pool.generate(recipeOf(design), options);
}

/** `hash` is the part of the explorer's address from "#" on. Throws if it is malformed, or lacks its data. */
export async function worldOfLink(
    pool: Pool,
    hash: string,
    options?: TaskOptions,
): Promise<Link & { world: RemoteWorld }> {
    const link = await readLink(hash);
    return { ...link, world: await buildWorld(pool, link.design, options) };
}
