// One instance of the WebAssembly module, and the way into it: arguments, hooks and errors.
import { CuestaError, ERROR_CODES } from "./error.js";
import { Memory, Scratch, type Functions } from "./memory.js";
import type { PngEncoder } from "./png.js";
import { Structs } from "./structs.js";
import type { CallOptions, Files } from "./types.js";

interface Image {
    width: number;
    height: number;
    channels: number;
    bits: 8 | 16;
    samples: number;
}

function joined(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
    chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
    return bytes;
}

/** One call from JavaScript, which may make several into the library. */
export class Call extends Scratch {
    /** What a hook threw. It must not unwind through C, which would leak, so it is thrown again afterwards. */
    #thrown?: { reason: unknown };
    #chunks: Uint8Array[] = [];
    #error = 0;
    readonly #files = new Map<string, Uint8Array[]>();

    constructor(
        readonly engine: Engine,
        private readonly options: CallOptions,
    ) {
        super(engine.memory);
    }

    struct(type: string, what: string, values: object, own?: Record<string, number>, at?: number): number {
        return this.engine.structs.write(this, type, what, values, own, at);
    }

    /** Calls a function whose last argument is the error, and throws if it fails. */
    run(name: string, ...values: number[]): void {
        this.#error ||= this.zeroed(this.engine.structs.sizeOf("cuesta_error"));
        const status = this.memory.c[name](...values, this.#error);
        if (this.#thrown) throw this.#thrown.reason;
        if (status === 0) return;
        const { message } = this.engine.structs.read<{ message: string }>("cuesta_error", this.#error);
        throw new CuestaError(ERROR_CODES[status - 1], message);
    }

    /** The same, for one that makes an object. Returns its address. */
    make(name: string, ...values: number[]): number {
        const made = this.zeroed(4);
        this.run(name, ...values, made);
        return this.memory.int32(made);
    }

    /** The same, for one that writes a stream. */
    bytes(name: string, ...values: number[]): Uint8Array<ArrayBuffer> {
        this.#chunks = [];
        this.run(name, ...values, this.memory.c.web_write(), 0);
        return joined(this.#chunks);
    }

    json<Value>(name: string, ...values: number[]): Value {
        return JSON.parse(new TextDecoder().decode(this.bytes(name, ...values)));
    }

    /** The same, for one that writes to a sink. */
    files(name: string, ...values: number[]): Files {
        this.run(name, ...values, this.memory.c.web_sink());
        return Object.fromEntries([...this.#files].map(([file, chunks]) => [file, joined(chunks)]));
    }

    /** Runs a hook. Returns non-zero, as the library expects, if it threw. */
    #guarded(hook: () => void): number {
        try {
            hook();
            return 0;
        } catch (reason) {
            this.#thrown = { reason };
            return 1;
        }
    }

    onProgress(stage: number, done: number): number {
        return this.#guarded(() => {
            this.options.onProgress?.({ stage: this.memory.text(stage), done });
            this.options.signal?.throwIfAborted();
        });
    }

    /** A warning cannot stop the library, so what this throws waits for the end of the call. */
    onWarning(message: number): void {
        this.#guarded(() => this.options.onWarning?.(this.memory.text(message)));
    }

    onWrite(bytes: number, count: number): number {
        return this.#guarded(() => this.#chunks.push(this.memory.copy(Uint8Array, bytes, count)));
    }

    onBeginFile(name: number): number {
        return this.#guarded(() => this.#files.set(this.memory.text(name), (this.#chunks = [])));
    }

    onEncodePng(image: number, count: number): number {
        let address = 0;
        this.#guarded(() => {
            const { width, height, channels, bits, samples } = this.engine.structs.read<Image>("cuesta_image", image);
            const data = this.memory.view<Uint8Array | Uint16Array>(
                bits === 16 ? Uint16Array : Uint8Array,
                samples,
                width * height * channels,
            );
            const png = this.engine.encodePng!({ width, height, channels, depth: bits, data });
            address = this.memory.allocate(png.length);
            this.memory.view(Uint8Array, address, png.length).set(png);
            this.memory.data.setUint32(count, png.length, true);
        });
        return address;
    }
}

export class Engine {
    readonly c: Functions;
    readonly memory: Memory;
    readonly structs: Structs;
    /** The address of the `cuesta_host` whose hooks lead to the call in progress. */
    readonly host: number;

    /** Set by the first export, since setting up the encoder's tables would delay the first world. */
    encodePng?: PngEncoder;

    private constructor(
        instance: WebAssembly.Instance,
        /** Innermost last: a progress callback may itself call the library. */
        private readonly calls: Call[],
    ) {
        this.c = instance.exports as Functions;
        this.c._initialize();
        this.memory = new Memory(instance.exports.memory as WebAssembly.Memory, this.c);
        this.structs = new Structs(this.memory);
        this.host = this.c.web_host();
    }

    static async start(module: WebAssembly.Module): Promise<Engine> {
        const calls: Call[] = [];
        const current = () => calls[calls.length - 1];
        const hooks = {
            clock: () => performance.now(),
            progress: (_user: number, stage: number, done: number) => current().onProgress(stage, done),
            warn: (_user: number, message: number) => current().onWarning(message),
            write: (_user: number, bytes: number, count: number) => current().onWrite(bytes, count),
            beginFile: (_user: number, name: number) => current().onBeginFile(name),
            encodePng: (image: number, count: number) => current().onEncodePng(image, count),
        };
        return new Engine(await WebAssembly.instantiate(module, { hooks }), calls);
    }

    async loadPngEncoder(): Promise<void> {
        this.encodePng ??= (await import("./png.js")).encode;
    }

    call<Result>(work: (call: Call) => Result, options: CallOptions = {}): Result {
        options.signal?.throwIfAborted();
        const call = new Call(this, options);
        this.calls.push(call);
        try {
            return work(call);
        } finally {
            this.calls.pop();
            call.release();
        }
    }

    /** Every row of a table that the library gives by index. */
    rows<Row>(type: string, rowAt: (index: number) => number): Row[] {
        const rows: Row[] = [];
        for (let address; (address = rowAt(rows.length));) rows.push(this.structs.read(type, address));
        return rows;
    }
}
