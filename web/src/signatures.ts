// The C API's functions by the way that they end, so that the compiler checks every call's name and arguments.
import type { Functions, Pointer } from "./api.js";

/** The module's exports: the C API, malloc() and wasm/hooks.c. */
export interface Exports extends Functions {
    _initialize(): void;
    malloc(bytes: number): number;
    free(address: number): void;
    web_host(): Pointer<"cuesta_host">;
    web_sink(): Pointer<"cuesta_sink">;
    web_write(): Pointer<"cuesta_write">;
}

export type FunctionName = keyof Functions;

/** The parameters before `Last` and the error. Nothing will do for them if the function ends otherwise. */
export type Before<Name extends FunctionName, Last extends unknown[] = []> =
    Parameters<Functions[Name]> extends [...infer First, ...Last, Pointer<"cuesta_error">] ? First : never;

/** What a function makes, whose last parameter before the error is a pointer to a pointer. */
export type Made<Name extends FunctionName> =
    Before<Name> extends [...unknown[], Pointer<`${infer To} *`>] ? Pointer<To> : never;

export type Stream = [write: Pointer<"cuesta_write">, user: number];

/** A kernel's parameters between its raster and `Last`, which the host follows. */
export type AfterRaster<Name extends FunctionName, Last extends unknown[] = []> =
    Before<Name, [...Last, Pointer<"cuesta_host">]> extends [Pointer<"cuesta_raster">, ...infer Rest] ? Rest : never;
