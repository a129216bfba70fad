// Features as tables, and how to ask for one.
import type { Feature } from "./types.js";

export interface FieldInfo {
    name: string;
    type: "number" | "integer" | "boolean" | "year" | "text" | "class" | "reference";
    is_list: boolean;
    is_optional: boolean;
    /** A class's names by code. */
    legend?: string[];
    /** The kind whose ids a reference holds. */
    refers_to?: string;
}

/** One field of every feature of a kind. */
export interface Column extends FieldInfo {
    /**
     * One for each feature, unless the field is a list; 0 or "" where absent. Numbers and references are 64-bit floats,
     * integers and years 32-bit integers, and booleans and the codes of classes bytes.
     */
    values: Float64Array | Int32Array | Uint8Array | string[];
    /** Of a list, two numbers for each feature: where its values begin, and how many it has. */
    lists?: Int32Array;
    /** Of an optional field: 1 for each feature that has a value. */
    is_present?: Uint8Array;
}

export interface FeatureTable {
    count: number;
    columns: Record<string, Column>;
    /** One past each feature's last point. A spot has one point, so its index is that of its point. */
    point_ends: Int32Array;
    points: { x_m: Float64Array; y_m: Float64Array; z_m: Float32Array; width_m: Float32Array };
}

export type FeatureQuery = { key: string } | { name: string } | { kind: string; id: number };

export interface FoundFeature {
    kind: string;
    /** Its row in the kind's table. */
    index: number;
    feature: Feature;
}

/** In the metres of the features' points. On a globe it may run past the seam, or have its east below its west. */
export type Rectangle = [west: number, north: number, east: number, south: number];
