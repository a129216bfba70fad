// Sculpt within the explorer: which strokes it starts with, where each new one is kept, and the world that they make.
import type { Opener } from "../overlays.ts";
import type { Address, Cover } from "../state/address.ts";
import { changed, isGlobe, type Design } from "../state/design.ts";
import type { Library } from "../state/library.ts";
import { readLink } from "../state/link.ts";
import type { Made, Session } from "../state/session.ts";
import type { Stroke } from "../state/strokes.ts";
import { designLink } from "../state/write-link.ts";
import { openSculpt } from "./index.ts";
import { fieldOf, underlayOf } from "./painted.ts";
import { Painting } from "./painting.ts";

/** Unfinished paintings that the device would not keep, by the link to the world under each. */
const unkept = new Map<string, Stroke[]>();

const areAlike = (a: Stroke[], b: Stroke[]) => JSON.stringify(a) === JSON.stringify(b);

/** The newest in the library that was begun on that world. */
async function findUnfinished(over: string, library: Library): Promise<Design | undefined> {
    const entry = (await library.entries().catch(() => [])).find((each) => each.over === over);
    return entry && (await readLink(entry.link)).design;
}

export async function prepareSitting(
    { world, design }: Made,
    cover: Cover & { name: "sculpt" },
    { session, address, library }: { session: Session; address: Address; library: Library },
): Promise<Opener> {
    if (world.manifest.parent)
        throw new Error("this is a region, and only whole worlds can be painted; open its world");
    if (isGlobe(design))
        throw new Error("its brushes work on flat maps, and this is a globe; choose Continent or another flat world");
    const over = designLink(design);
    const made = design.painting?.strokes ?? [];
    const found = await findUnfinished(over, library);
    const foundStrokes = found?.painting?.strokes ?? made;
    const strokes = cover.strokes ?? unkept.get(over) ?? foundStrokes;
    const [underlay, elevation_m] = await Promise.all([underlayOf(world), world.layer("elevation")]);
    const painting = await Painting.replay(underlay, strokes);

    /** Nothing, if these are the strokes of the world as it is. */
    const designWith = (list: Stroke[]): Design | undefined => {
        if (areAlike(list, made)) return undefined;
        const seed = design.painting?.seed ?? design.seed;
        return changed(design, { painting: { seed, strokes: list } });
    };
    // The library may be a stroke behind after a reload. If it holds something else, that is another tab's.
    let draft = areAlike(foundStrokes, strokes.slice(0, foundStrokes.length)) ? found : undefined;
    const onChange = async (list: Stroke[]) => {
        const before = draft;
        draft = designWith(list);
        cover.strokes = list;
        address.write();
        unkept.set(over, list);
        const isKept = await (draft
            ? library.keepUnfinished(draft, design, before)
            : before && library.dropUnfinished(before));
        if (isKept !== false && unkept.get(over) === list) unkept.delete(over);
    };
    return (container) => {
        let isFinished = false;
        const sculpt = openSculpt(container, {
            painting,
            strokes,
            asMade: { strokes: made, replay: () => Painting.replay(underlay, made) },
            heights: fieldOf(world.manifest, elevation_m),
            onChange,
            onClose: () => address.leave(),
            onDone() {
                if (!draft) return address.leave();
                isFinished = true;
                unkept.delete(over);
                void session.make(draft);
            },
        });
        if (!areAlike(strokes, draft ? foundStrokes : made)) void onChange(strokes);
        if (draft) session.say("Here is your unfinished painting. Revert goes back to the world as it is.");
        const close = () => {
            sculpt.close();
            if (!draft || isFinished) return;
            const where = unkept.has(over) ? "" : ", or from the Library";
            session.say(`Your painting is not lost. Go on with it in Sculpt on the same world${where}.`);
        };
        return { close };
    };
}
