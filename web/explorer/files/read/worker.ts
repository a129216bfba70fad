// Holds one heightmap or picture, away from the page, and reads it as often as it is asked to.
import readersUrl from "../../../build/readers.wasm?url";
import type { Answer, Question } from "../raster.ts";
import type { RasterFiles } from "../sidecars.ts";

let opening: ReturnType<typeof open>;

/** WebKit runs a worker's first script again if another imports from it, so this one must hold nothing that they share. */
async function open(files: RasterFiles) {
    const [{ openRaster }, response] = await Promise.all([import("./read.ts"), fetch(readersUrl)]);
    return openRaster(await WebAssembly.compile(await response.arrayBuffer()), files);
}

async function answer({ files, choices, port }: Question): Promise<void> {
    const reply = (said: Answer, transfer: Transferable[] = []) => port.postMessage(said, transfer);
    try {
        if (files) opening = open(files);
        const raster = await (await opening)(choices);
        reply({ raster }, [raster.values.buffer]);
    } catch (failure) {
        reply({ refusal: (failure as Error).message });
    }
}

onmessage = ({ data }: MessageEvent<Question>) => void answer(data);
