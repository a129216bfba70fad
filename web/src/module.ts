// Finds and compiles the WebAssembly, once.
import { Engine } from "./engine.js";
import { CuestaError } from "./error.js";

export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

let place: WasmSource | undefined;
let compiling: Promise<WebAssembly.Module> | undefined;
let starting: Promise<Engine> | undefined;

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

/** `source` counts only until one has loaded. */
export function compiled(source?: WasmSource): Promise<WebAssembly.Module> {
    place = source ?? place;
    return (compiling ??= compileFrom(place ?? new URL("./cuesta.wasm", import.meta.url)).catch((failure: Error) => {
        compiling = undefined; // the network may be back for the next call
        throw new CuestaError(
            "unavailable",
            `cannot load Cuesta's WebAssembly (${failure.message}). It needs SIMD, and cuesta.wasm lies beside the ` +
                "package's index.js unless init() is told another place.",
        );
    }));
}

/** This thread's instance. */
export async function sharedEngine(): Promise<Engine> {
    const module = await compiled();
    return (starting ??= Engine.start(module));
}
