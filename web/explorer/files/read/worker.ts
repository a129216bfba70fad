// Holds one heightmap or picture, away from the page, and reads it as often as it is asked to.
import readersUrl from "../../../build/readers.wasm?url";
import type { Answer, Question } from "../raster.ts";
import { openRaster } from "./read.ts";

let opening: ReturnType<typeof openRaster>;

async function answer({ files, choices, port }: Question): Promise<void> {
    const reply = (said: Answer, transfer: Transferable[] = []) => port.postMessage(said, transfer);
    const compile = async () => WebAssembly.compile(await (await fetch(readersUrl)).arrayBuffer());
    try {
        if (files) opening = compile().then((readers) => openRaster(readers, files));
        const raster = await (await opening)(choices);
        reply({ raster }, [raster.values.buffer]);
    } catch (failure) {
        reply({ refusal: (failure as Error).message });
    }
}

onmessage = ({ data }: MessageEvent<Question>) => void answer(data);
