// The module's memory. Growth detaches every view of it, so none is kept across a call, and callers only get copies.
import type { Pointer } from "./api.js";
import { CuestaError, refuse } from "./error.js";
import type { Exports } from "./signatures.js";

export type NumberArray =
    Float32Array | Float64Array | Int32Array | Int8Array | Uint32Array | Uint16Array | Uint8Array | Uint8ClampedArray;

export interface ArrayType<Values extends NumberArray = NumberArray> {
    new (buffer: ArrayBuffer, offset: number, length: number): Values;
    BYTES_PER_ELEMENT: number;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

export class Memory {
    #data: DataView<ArrayBuffer>;

    constructor(
        private readonly memory: WebAssembly.Memory,
        readonly c: Exports,
    ) {
        this.#data = new DataView(memory.buffer);
    }

    get data(): DataView<ArrayBuffer> {
        if (this.#data.buffer !== this.memory.buffer) this.#data = new DataView(this.memory.buffer);
        return this.#data;
    }

    int32(address: number): number {
        return this.data.getInt32(address, true);
    }

    /** Valid only until the next call into the module. */
    view<Values extends NumberArray>(type: ArrayType<Values>, address: number, count: number): Values {
        return new type(this.memory.buffer, address, count);
    }

    copy<Values extends NumberArray>(type: ArrayType<Values>, address: number, count: number): Values {
        return this.view(type, address, count).slice() as Values;
    }

    text(address: Pointer<"char">): string {
        const bytes = new Uint8Array(this.memory.buffer, address);
        return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    allocate(bytes: number): number {
        const address = bytes < 2 ** 31 ? this.c.malloc(Math.max(bytes, 1)) : 0;
        if (address) return address;
        const megabytes = Math.ceil(bytes / 1e6);
        throw new CuestaError(
            "out_of_memory",
            `out of memory: ${megabytes} MB more were needed; use a smaller size or free some worlds`,
        );
    }
}

/** Memory for one call's arguments and results. */
export class Scratch {
    readonly #addresses: number[] = [];

    constructor(readonly memory: Memory) {}

    zeroed(bytes: number): number {
        const address = this.memory.allocate(bytes);
        this.#addresses.push(address);
        this.memory.view(Uint8Array, address, bytes).fill(0);
        return address;
    }

    text(what: string, text: unknown): Pointer<"char"> {
        if (typeof text !== "string") refuse(`${what} must be text`);
        if (text.includes("\0")) refuse(`${what} must not hold a NUL character`);
        const bytes = encoder.encode(text + "\0");
        return this.array(what, Uint8Array, bytes, bytes.length);
    }

    array(what: string, type: ArrayType, values: ArrayLike<number>, count: number): number {
        if (!ArrayBuffer.isView(values) && !Array.isArray(values)) refuse(`${what} must be a typed array`);
        if (values.length !== count) refuse(`${what} has ${values.length} values and must have ${count}`);
        const address = this.zeroed(count * type.BYTES_PER_ELEMENT);
        this.memory.view(type, address, count).set(values);
        return address;
    }

    release(): void {
        for (const address of this.#addresses.splice(0)) this.memory.c.free(address);
    }
}
