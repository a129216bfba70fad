// What a pool and its workers say to each other.
import type { Part } from "./engine.js";
import type { ErrorCode } from "./error.js";
import type { Manifest, Progress } from "./types.js";

/** A world travels with its file to each worker that has not yet seen it. */
export interface WorldReference {
    id: number;
    file?: Uint8Array;
}

export interface Task {
    /** With a world, its method; without, a function of the pool. */
    method: string;
    values: unknown[];
    world?: WorldReference;
    /** Under which id the worker keeps the world that this task makes. */
    makes?: number;
    wantsProgress: boolean;
}

export type Request = { part: Part; module: WebAssembly.Module } | { task: Task } | { free: number };

export interface Made {
    manifest: Manifest;
    file: Uint8Array<ArrayBuffer>;
}

export type Reply =
    | { needs: Part }
    | { progress: Progress }
    | { warning: string }
    | { result: unknown }
    | { failure: { code?: ErrorCode; message: string } };
