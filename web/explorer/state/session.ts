// Turns designs into worlds and views into pictures, in workers. The newest request wins, and one that fails leaves
// the last good world on the screen.
import { Pool, type Heights, type Progress, type RemoteWorld } from "cuesta";
import { drawPicture, hasView, type WorldPicture } from "../map/picture.ts";
import { clamp, sentence } from "../words.ts";
import { buildWorld } from "./build.ts";
import {
    changed,
    designOf,
    FIRST_DESIGN,
    isGlobe,
    NATURAL,
    randomSeed,
    recipeOf,
    type Design,
    type View,
} from "./design.ts";
import { Signal } from "./signal.ts";

export const WORKERS = clamp(
    (navigator.hardwareConcurrency || 2) - 1,
    2,
    matchMedia("(pointer: coarse)").matches ? 3 : 6,
);

const PREVIEW_SIDE = 129;
/** Smaller worlds come nearly as soon as their previews would. */
const LEAST_PREVIEWED_SIDE = 258;

export interface Made {
    world: RemoteWorld;
    design: Design;
    isPreview: boolean;
}

/** All that the map shows. */
export interface Scene extends Made, WorldPicture {
    view: View;
}

export interface Notice {
    text: string;
    isError?: boolean;
}

interface Request {
    /** The view to show it in, if not the present one. */
    view?: View;
    /** Begins the message if it fails. */
    blame?: string;
}

function previewSize(design: Design): { width: number; height?: number } | undefined {
    const globe = isGlobe(design);
    const side = Math.max(design.width ?? Infinity, design.height ?? 0) / (globe ? 2 : 1);
    if (design.imported || design.more?.require?.length || side < LEAST_PREVIEWED_SIDE) return undefined;
    if (globe) return { width: 2 * (PREVIEW_SIDE - 1) };
    const shrunk = (samples: number) => Math.max(Math.round((samples * PREVIEW_SIDE) / side), 17);
    return design.height ? { width: shrunk(design.width!), height: shrunk(design.height) } : { width: PREVIEW_SIDE };
}

/** An imported world's heights, so that a change of its settings keeps its ground. */
async function groundOf(world: RemoteWorld): Promise<Heights> {
    const { width, height, cell_m, row_m, layers } = world.manifest;
    const elevation_m = await world.layer("elevation");
    if ("void" in layers) (await world.layer("void")).forEach((isVoid, cell) => isVoid && (elevation_m[cell] = NaN));
    return { width, height, elevation_m, cell_m, row_m };
}

export class Session {
    readonly pool = new Pool({ workers: WORKERS });
    /** What the controls show: it runs ahead of the scene while a world is being made. */
    readonly design = new Signal(FIRST_DESIGN);
    readonly view = new Signal(NATURAL);
    readonly scene = new Signal<Scene | undefined>(undefined);
    readonly progress = new Signal<Progress | undefined>(undefined);
    readonly notice = new Signal<Notice | undefined>(undefined);

    /** The last whole world. It outlives previews, in case their own world fails. */
    #settled?: Made;
    #making = new AbortController();
    #drawing = new AbortController();

    say(text: string): void {
        this.notice.value = { text };
    }

    complain(blame: string, failure: unknown): void {
        this.notice.value = { text: `${blame} ${sentence(failure)}`, isError: true };
    }

    /** Resolves to whether the world is now shown. */
    make(design: Design, request: Request = {}): Promise<boolean> {
        this.design.value = design;
        return this.#replaceWorld(request, async (options) => {
            const recipe = recipeOf(design);
            const size = previewSize(design);
            const previewing =
                size && this.pool.generate({ ...recipe, ...size }, { signal: options.signal, priority: 2 });
            const making = buildWorld(this.pool, design, options);
            // A fault in the recipe fails both, and the whole world's failure reports it.
            previewing
                ?.then((world) => this.#offerPreview({ world, design, isPreview: true }, options.signal))
                .catch(() => {});
            return { world: await making, design, isPreview: false };
        });
    }

    /** The same design with a new seed. */
    roll(): Promise<boolean> {
        return this.make(changed(this.design.value, { seed: randomSeed() }));
    }

    /** Shows a world file. Its recipe fills the controls. */
    open(name: string, bytes: Uint8Array): Promise<boolean> {
        return this.#replaceWorld({ blame: `${name} cannot be opened.` }, async (options) => {
            const world = await this.pool.load(bytes, options);
            const design = designOf(await world.recipe());
            if (world.manifest.parent) Object.assign(design, { width: undefined, height: undefined, regionFile: name });
            if (world.manifest.imported) {
                design.imported = { name, heights: await groundOf(world) };
                delete design.settings.import_erosion; // it has done its work
            }
            return { world, design, isPreview: false };
        });
    }

    async look(view: View): Promise<void> {
        this.view.value = view;
        if (this.scene.value) await this.#redraw(this.scene.value);
    }

    async #redraw(made: Made): Promise<void> {
        this.#drawing.abort();
        const { signal } = (this.#drawing = new AbortController());
        try {
            this.#show(await this.#draw(made, signal));
        } catch (failure) {
            if (!signal.aborted) this.complain("That map cannot be drawn.", failure);
        }
    }

    async #replaceWorld(
        { view, blame = "That world cannot be made." }: Request,
        make: (options: {
            signal: AbortSignal;
            priority: number;
            onProgress(progress: Progress): void;
        }) => Promise<Made>,
    ): Promise<boolean> {
        this.#making.abort();
        const making = (this.#making = new AbortController());
        const { signal } = making;
        this.progress.value = { stage: "", done: 0 };
        if (view) this.view.value = view;
        let made: Made | undefined;
        try {
            made = await make({ signal, priority: 1, onProgress: (progress) => (this.progress.value = progress) });
            this.#settle(await this.#draw(made, signal));
            return true;
        } catch (failure) {
            made?.world.free();
            if (!signal.aborted) this.#recover(blame, failure);
            return false;
        } finally {
            making.abort(); // a preview that is still to come
        }
    }

    #settle(scene: Scene): void {
        const before = this.#settled;
        this.#settled = scene;
        this.design.value = scene.design;
        this.#show(scene);
        this.progress.value = undefined;
        before?.world.free();
        for (const warning of scene.world.manifest.warnings ?? []) this.say(sentence(warning));
    }

    #recover(blame: string, failure: unknown): void {
        this.progress.value = undefined;
        this.complain(blame, failure);
        if (this.#settled) {
            this.design.value = this.#settled.design;
            this.view.value = this.scene.value!.view;
            if (this.scene.value!.isPreview) void this.#redraw(this.#settled);
        } else if (this.design.value !== FIRST_DESIGN) {
            void this.make(FIRST_DESIGN, { view: NATURAL });
        }
    }

    async #offerPreview(made: Made, signal: AbortSignal): Promise<void> {
        try {
            this.#show(await this.#draw(made, signal));
        } finally {
            if (this.scene.value?.world !== made.world) made.world.free();
        }
    }

    /** Draws again if the view changes meanwhile. A view that this world lacks gives way to the natural one. */
    async #draw(made: Made, signal: AbortSignal): Promise<Scene> {
        const { world, design, isPreview } = made;
        if (!hasView(world.manifest, this.view.value)) this.view.value = NATURAL;
        const view = this.view.value;
        try {
            const drawn = await drawPicture(world, view, isPreview, signal);
            signal.throwIfAborted();
            if (view === this.view.value) return { world, design, isPreview, view, ...drawn };
        } catch (failure) {
            if (signal.aborted || view === NATURAL) throw failure;
            this.complain("That map cannot be drawn.", failure);
            this.view.value = NATURAL;
        }
        return this.#draw(made, signal);
    }

    #show(scene: Scene): void {
        const before = this.scene.value;
        this.#drawing.abort(); // of the world before
        this.scene.value = scene;
        before?.picture.close();
        if (before?.isPreview && before.world !== scene.world) before.world.free();
    }
}
