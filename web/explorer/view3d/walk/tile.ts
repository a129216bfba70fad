// One square of the land: a region's ground and scenery, and what a walker bumps into there.
import type { GroundMesh, ModelMesh, RemoteWorld, TaskOptions, WorldData, XY } from "cuesta";
import {
    DataTexture,
    Group,
    LinearFilter,
    LinearMipmapLinearFilter,
    Matrix4,
    Mesh,
    SRGBColorSpace,
    type Material,
    type Texture,
} from "three";
import { clamp } from "../../words.ts";
import type { Air } from "../air.ts";
import { groundGeometry } from "../ground.ts";
import { Relief, reliefLayers, type ReliefLayer } from "../relief.ts";
import { disposeGeometries } from "../stage.ts";
import { batch, copiesOf, loose, plainer, remodelled, type Copy } from "./batch.ts";
import { simplified, woods } from "./far-plants.ts";
import type { Frame } from "./frame.ts";
import { Timbers } from "./timbers.ts";

export const TILE_CELLS = 64;
/** Each level doubles the cell. Up to this one, regions list their plants and buildings. */
export const LAST_FURNISHED_LEVEL = 2;
/** Beyond the finest tiles, plants keep their boughs only while these suffice. */
const MOST_PLANT_TRIANGLES = { modest: 30_000, full: 80_000 };
/** Of a building, at each level. */
const LEAST_FACE_M2 = [0, 0.1, 0.3];
const TRUNK_SHARE_OF_CROWN = 0.045;
const SHORTEST_TREE_M = 4;

export interface Address {
    level: number;
    col: number;
    row: number;
}

/** What all the tiles of a walk share. */
export interface Setting {
    world: RemoteWorld;
    frame: Frame;
    air: Air;
    isModest: boolean;
}

type TileData = WorldData<ReliefLayer | "canopy" | "temperature" | "land_use">;

function groundTexture({ pixels, width, height }: GroundMesh["picture"], anisotropy: number): Texture {
    return Object.assign(new DataTexture(pixels, width, height), {
        colorSpace: SRGBColorSpace,
        magFilter: LinearFilter,
        minFilter: LinearMipmapLinearFilter,
        generateMipmaps: true,
        anisotropy,
        needsUpdate: true,
    });
}

export class Tile {
    readonly group = new Group();
    /** From the north-west, row by row. */
    readonly quarters = [new Group(), new Group(), new Group(), new Group()];
    readonly relief: Relief;
    /** In the scene, as are the places below. */
    readonly cell_m: number;
    readonly footprints: XY[][];
    readonly trunks: { x: number; z: number; radius_m: number }[];
    readonly timbers: Timbers[];
    /** 1 at the samples of roads, lanes and their bridges. */
    readonly ways: Float32Array;
    readonly #owned: (Material | Texture)[];

    static async load(setting: Setting, { level, col, row }: Address, options: TaskOptions): Promise<Tile> {
        const cell_m = setting.frame.cell_m * 2 ** level;
        const data = await setting.world.readRegion(
            { at: [col * TILE_CELLS * cell_m, row * TILE_CELLS * cell_m], size: TILE_CELLS + 1, cell_m },
            {
                layers: [...reliefLayers(setting.world.manifest), "canopy", "temperature", "land_use"],
                features: level < LAST_FURNISHED_LEVEL && ["buildings"],
                meshes: true,
            },
            options,
        );
        return new Tile(setting, level, data);
    }

    private constructor(
        { frame, air, isModest }: Setting,
        readonly level: number,
        data: TileData,
    ) {
        const { manifest, layers, features } = data;
        const [west, north] = frame.toScene(manifest.origin_m);
        const cell_m = (this.cell_m = manifest.cell_m * frame.scale);
        const relief = (this.relief = new Relief(data, level < LAST_FURNISHED_LEVEL));
        const { bounds } = frame;
        const {
            ground: { normals, picture },
            models,
        } = data.meshes!;
        const map = groundTexture(picture, isModest ? 2 : 8);
        const material = air.ground(map);
        this.#owned = [map, material];
        this.group.add(...this.quarters).position.set(west, 0, north);
        this.quarters.forEach((group, quarter) => {
            const ground = groundGeometry(relief, {
                cols: TILE_CELLS / 2 + 1,
                rows: TILE_CELLS / 2 + 1,
                quarter,
                margin: [0.5 / picture.width, 0.5 / picture.height],
                skirt: 6 * cell_m,
                canopy: level > LAST_FURNISHED_LEVEL ? layers.canopy : undefined,
                place(col, row, height_m, position, normal) {
                    position.x = clamp(col * cell_m, bounds.x - west, bounds.z - west);
                    position.y = height_m;
                    position.z = clamp(row * cell_m, bounds.y - north, bounds.w - north);
                    normal.fromArray(normals, 3 * relief.index(col, row));
                },
            });
            group.add(Object.assign(new Mesh(ground, material), { receiveShadow: true }));
        });

        // On a planet each region has the scale of its own latitude.
        const stretch = cell_m / manifest.ground_cell_m!;
        const placing = new Matrix4().makeScale(stretch, 1, stretch);
        const copies = (group: ModelMesh["group"]) =>
            models.filter((model) => model.group === group).flatMap((model) => copiesOf(model, placing));
        const isOnMap = ({ matrix: { elements } }: Copy) =>
            west + elements[12] <= bounds.z && north + elements[14] <= bounds.w;
        const add = (list: Copy[], look = air.solid) => this.#furnish(list.filter(isOnMap), look, look === air.solid);
        const plants = copies("plants");
        const triangles = plants.reduce((sum, { model }) => sum + model.index!.count / 3, 0);
        const isNear = level === 0 || triangles < MOST_PLANT_TRIANGLES[isModest ? "modest" : "full"] / level;
        const buildings = remodelled(copies("buildings"), (model) => plainer(model, LEAST_FACE_M2[level]));
        add([...buildings, ...(isNear ? [...plants, ...copies("boulders")] : simplified(plants))]);
        if (level === 0) add(copies("grass"), air.grass);
        if (level > LAST_FURNISHED_LEVEL && level <= LAST_FURNISHED_LEVEL + (isModest ? 1 : 2)) {
            add(woods(relief, layers.canopy, layers.temperature, cell_m));
        }
        const bridges = add(copies("bridges").flatMap(loose));
        this.group.updateMatrixWorld(true);
        this.timbers = bridges.map((mesh) => new Timbers(mesh));

        const isWay = manifest.layers.land_use.legend!.map((use) => Number(use === "road" || use === "bridge"));
        this.ways = Float32Array.from(layers.land_use, (use) => isWay[use]);
        this.footprints = (features?.buildings ?? []).map(({ footprint }) => footprint.map((at) => frame.toScene(at)));
        this.trunks = (level === 0 ? plants : [])
            .map(({ matrix }) => matrix.elements)
            .filter((matrix) => matrix[5] > SHORTEST_TREE_M)
            .map((matrix) => ({
                x: west + matrix[12],
                z: north + matrix[14],
                radius_m: TRUNK_SHARE_OF_CROWN * Math.hypot(matrix[0], matrix[2]),
            }));
    }

    /** Adds each copy to the quarter that it stands in. */
    #furnish(copies: Copy[], material: Material, castShadow: boolean): Mesh[] {
        const half_m = (this.cell_m * TILE_CELLS) / 2;
        const quarterOf = ({ matrix: { elements } }: Copy) =>
            Number(elements[12] >= half_m) + 2 * Number(elements[14] >= half_m);
        return this.quarters.flatMap((group, quarter) => {
            const own = copies.filter((copy) => quarterOf(copy) === quarter);
            if (own.length === 0) return [];
            const mesh = Object.assign(new Mesh(batch(own), material), { castShadow, receiveShadow: true });
            group.add(mesh);
            return mesh;
        });
    }

    /** The column and row of a place in the scene. */
    cellAt(x: number, z: number): XY {
        return [(x - this.group.position.x) / this.cell_m, (z - this.group.position.z) / this.cell_m];
    }

    dispose(): void {
        this.group.removeFromParent();
        disposeGeometries(this.group);
        for (const each of this.#owned) each.dispose();
    }
}
