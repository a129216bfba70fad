// Calls readers.c, which asks for each of its inputs by name and gives each of its results so.
import { textOf } from "../given.ts";
import { Refusal, type Decoded } from "./decoded.ts";

interface Exports {
    memory: WebAssembly.Memory;
    _initialize(): void;
    malloc(bytes: number): number;
    read_file(): void;
    tidy_grid(): void;
}
type Tree = Record<string, unknown>;

const ARRAY_TYPES = { 1: Uint8Array, 2: Uint16Array, 4: Float32Array, 8: Float64Array };
const WASI_NOT_SUPPORTED = 58;

export async function callReaders<Result>(
    readers: WebAssembly.Module,
    name: "read_file" | "tidy_grid",
    given: Tree & { raster?: Decoded },
): Promise<Result> {
    const result: Tree = { notes: [] };
    const text = (at: number) => {
        const rest = new Uint8Array(c.memory.buffer, at);
        return textOf(rest.subarray(0, rest.indexOf(0)));
    };
    const find = (keyAt: number) =>
        text(keyAt)
            .split(".")
            .reduce<unknown>((tree, key) => (tree as Tree | undefined)?.[key], given);
    const keep = (keyAt: number, value: unknown) => {
        const [key, part] = text(keyAt).split(".");
        if (part) result[key] = { ...(result[key] as Tree), [part]: value };
        else if (Array.isArray(result[key])) result[key].push(value);
        else result[key] = value;
    };
    const env = {
        /** Whatever is there, but is no number, counts as true. */
        given_number(key: number) {
            const value = find(key);
            return typeof value === "number" ? value : value === undefined ? NaN : Number(Boolean(value));
        },
        given_data(key: number) {
            const value = find(key) as string | ArrayBufferView | undefined;
            if (value === undefined) return 0;
            const view = typeof value === "string" ? new TextEncoder().encode(`${value}\0`) : value;
            const at = c.malloc(view.byteLength + 1);
            if (!at) throw new Refusal("there is not enough memory to read it");
            new Uint8Array(c.memory.buffer, at).set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
            return at;
        },
        given_to_degrees(_user: number, at: number) {
            const xy = new Float64Array(c.memory.buffer, at, 2);
            xy.set(given.raster!.system!.toDegrees!(xy[0], xy[1]));
            return xy.every(Number.isFinite);
        },
        result_number: keep,
        result_text: (key: number, at: number) => keep(key, text(at)),
        result_array: (key: number, at: number, count: number, each: keyof typeof ARRAY_TYPES) =>
            keep(key, new ARRAY_TYPES[each](c.memory.buffer.slice(at, at + count * each))),
    };
    // The C library's formatting links these in, but nothing calls them.
    const wasi_snapshot_preview1 = new Proxy({}, { get: () => () => WASI_NOT_SUPPORTED });
    const c = (await WebAssembly.instantiate(readers, { env, wasi_snapshot_preview1 })).exports as unknown as Exports;
    c._initialize();
    c[name]();
    if (result.refusal) throw new Refusal(result.refusal as string);
    return result as Result;
}
