// Finds and compiles the WebAssembly, once.
import { Engine } from "./engine.js";
import { CuestaError } from "./error.js";

export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

async function compileFrom(source: WasmSource): Promise<WebAssembly.Module> {
    if (source instanceof WebAssembly.Module) return source;
    if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source as BufferSource);
    // Asked for at run time, so that bundlers for browsers meet no import of Node's.
    const files = globalThis.process?.getBuiltinModule?.("node:fs");
    if (files && !/^(https?|data|blob):/.test(String(source))) {
        return WebAssembly.compile(files.readFileSync(String(source).startsWith("file:") ? new URL(source) : source));
    }
    const response = await fetch(source);
    if (!response.ok) throw new Error(`${response.status} from ${response.url}`);
    const canStream = response.headers.get("content-type") === "application/wasm";
    return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** Compiles one file, once. Its place counts only until it has loaded. */
function wasmFile(usualPlace: () => URL, advice: string) {
    let place: WasmSource | undefined;
    let compiling: Promise<WebAssembly.Module> | undefined;
    return {
        setPlace: (source?: WasmSource) => void (place = source ?? place),
        compiled: () =>
            (compiling ??= compileFrom(place ?? usualPlace()).catch((failure: Error) => {
                compiling = undefined; // the network may be back for the next call
                throw new CuestaError(
                    "unavailable",
                    `cannot load Cuesta's WebAssembly (${failure.message}). ${advice}`,
                );
            })),
    };
}

const BESIDE = "lies beside the package's index.js unless init() is told another place.";

export const parts = {
    core: wasmFile(() => new URL("./cuesta-core.wasm", import.meta.url), `It needs SIMD, and cuesta-core.wasm ${BESIDE}`),
    regions: wasmFile(
        () => new URL("./cuesta-regions.wasm", import.meta.url),
        `Regions, exports, imports and kernels need cuesta-regions.wasm, which ${BESIDE}`,
    ),
    extras: wasmFile(
        () => new URL("./cuesta-extras.wasm", import.meta.url),
        `Exports, imports and kernels need cuesta-extras.wasm, which ${BESIDE}`,
    ),
};

let starting: Promise<Engine> | undefined;

/** This thread's instance. */
export async function sharedEngine(): Promise<Engine> {
    const module = await parts.core.compiled();
    return (starting ??= Engine.start(module, (part) => parts[part].compiled()));
}
