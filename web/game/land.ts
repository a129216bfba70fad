// Streams the land: each chunk is a region, exported as a Tiled map in the worker and opened by Phaser.
import Phaser from "phaser";
import type { Lattice } from "./lattice.ts";
import { SURFACE, TILE_PX, apart, keyOf, type Spot } from "./spots.ts";
import type { TileMap, Way } from "./tile-map.ts";

const CHUNK_TILES = 32;
const CHUNK_PX = CHUNK_TILES * TILE_PX;
const AHEAD_PX = 16 * TILE_PX;
/** A sprite's depth is its y, which is negative north of the start. */
const GROUND_DEPTH = Number.MIN_SAFE_INTEGER;

/** Phaser names a layer in a group after both. */
const prefixOf = (level: number) => (level === SURFACE ? "" : `cave ${level}/`);

class Chunk {
    readonly #map: Phaser.Tilemaps.Tilemap;
    #shown: Phaser.GameObjects.GameObject[] = [];
    level?: number;

    constructor(
        readonly scene: Phaser.Scene,
        readonly lattice: Lattice,
        readonly tiles: TileMap,
    ) {
        const data = Phaser.Tilemaps.Parsers.Tiled.ParseJSONTiled("chunk", tiles.json, true);
        this.#map = new Phaser.Tilemaps.Tilemap(scene, data!);
    }

    /** Tile layers never change, so they are painted once into one texture. Sprites are sorted with the hero. */
    show(level: number): void {
        this.hide();
        this.level = level;
        const [x, y] = this.lattice.pixelOf(this.tiles.first);
        const map = this.#map;
        const tiles = map.addTilesetImage("tiles")!;
        const ground = this.scene.add.renderTexture(x, y, CHUNK_PX, CHUNK_PX).setOrigin(0).setDepth(GROUND_DEPTH);
        for (const { name } of map.layers) {
            if (name.slice(0, name.indexOf("/") + 1) !== prefixOf(level) || name.endsWith("collision")) continue;
            const layer = map.createLayer(name, tiles)!.setVisible(true).setSkipCull(true);
            ground.draw(layer);
            layer.destroy(false);
        }
        this.#shown = [ground];
        const firstSprite = map.getTileset("sprites")!.firstgid;
        for (const object of level === SURFACE ? map.objects.flatMap((layer) => layer.objects) : []) {
            if (!object.gid || !object.visible) continue;
            const sprite = this.scene.add.image(x + object.x!, y + object.y!, "sprites", object.gid - firstSprite);
            this.#shown.push(sprite.setOrigin(0, 1).setDepth(sprite.y - TILE_PX / 2));
        }
    }

    hide(): void {
        for (const object of this.#shown.splice(0)) object.destroy();
    }
}

export class Land {
    /** By their first tiles. */
    readonly #chunks = new Map<string, Chunk>();
    #isAsking = false;

    constructor(
        readonly scene: Phaser.Scene,
        readonly lattice: Lattice,
        readonly onFailure: (failure: unknown) => void,
    ) {}

    #firstTileOf = ({ col, row }: Spot): Spot => ({
        col: Math.floor(col / CHUNK_TILES) * CHUNK_TILES,
        row: Math.floor(row / CHUNK_TILES) * CHUNK_TILES,
    });

    /** What has not arrived yet is solid. */
    isOpen(spot: Spot, level: number): boolean {
        const chunk = this.#chunks.get(keyOf(this.#firstTileOf(spot)));
        return this.lattice.holds(spot) && (chunk?.tiles.isOpen(spot, level) ?? false);
    }

    ways(level: number): Way[] {
        return [...this.#chunks.values()].flatMap(({ tiles }) => tiles.ways(level));
    }

    /** The first tiles of the chunks that are within `margin_px` of the screen, nearest first. */
    #around(hero: Spot, margin_px: number): Spot[] {
        const { width, height } = this.scene.scale;
        const [cols, rows] = [width, height].map((side) => (side / 2 + margin_px) / TILE_PX);
        const from = this.#firstTileOf({ col: hero.col - cols, row: hero.row - rows });
        const firsts = [];
        for (let row = from.row; row <= hero.row + rows; row += CHUNK_TILES) {
            for (let col = from.col; col <= hero.col + cols; col += CHUNK_TILES) {
                const last = { col: col + CHUNK_TILES - 1, row: row + CHUNK_TILES - 1 };
                if (this.lattice.holds({ col, row }) || this.lattice.holds(last)) firsts.push({ col, row });
            }
        }
        const middle = { col: hero.col - CHUNK_TILES / 2, row: hero.row - CHUNK_TILES / 2 };
        return firsts.sort((a, b) => apart(a, middle) - apart(b, middle));
    }

    /** Call on every frame. Tells whether the whole screen is covered. */
    stream(hero: Spot, level: number): boolean {
        const wanted = this.#around(hero, AHEAD_PX);
        const missing = wanted.find((first) => !this.#chunks.has(keyOf(first)));
        if (missing && !this.#isAsking) this.#fetch(missing).catch(this.onFailure);
        const kept = new Set(this.#around(hero, 2 * AHEAD_PX).map(keyOf));
        for (const [key, chunk] of this.#chunks) {
            if (!kept.has(key)) {
                chunk.hide();
                this.#chunks.delete(key);
            } else if (chunk.level !== level) {
                chunk.show(level);
            }
        }
        return this.#around(hero, TILE_PX).every((first) => this.#chunks.has(keyOf(first)));
    }

    /** One at a time, so that the worker always makes the one that is now most needed. */
    async #fetch(first: Spot): Promise<void> {
        this.#isAsking = true;
        const tiles = await this.lattice.readMap(first, CHUNK_TILES);
        this.#chunks.set(keyOf(first), new Chunk(this.scene, this.lattice, tiles));
        this.#isAsking = false;
    }
}
