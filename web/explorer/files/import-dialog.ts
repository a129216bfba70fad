// Asks what a heightmap or a picture is meant as, and for what its file leaves open.
import { ChevronDown } from "lucide";
import { button, el, fill, icon, labelled, note, press, showDialog } from "../dom.ts";
import type { Design } from "../state/design.ts";
import { clamp } from "../words.ts";
import { describe, preview } from "./describe.ts";
import { looksLikeSketch, withSketch } from "./designs.ts";
import { answerOf, menu, NumberField, tickBox } from "./fields.ts";
import { baseName, isRaw, type Given } from "./given.ts";
import { HeightsForm } from "./heights-form.ts";
import { NeedsChoice, type Choices, type Raster, type RasterReader } from "./raster.ts";

const USES = {
    heights: ["Heightmap", "Its heights stay as they are. Rock, rivers, climate and people are added."],
    land: ["Coast sketch", "Black or blue is sea. The coast is kept, and mountains and rivers are made to fit."],
    uplift: ["Mountains", "Ranges rise where the picture is bright, and rivers carve them."],
} as const;
type Use = keyof typeof USES;

const RAW_TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "float16", "float32", "float64"];

/** A RAW file holds neither its size nor its type. */
function layoutForm() {
    const [cols, rows] = [0, 1].map(() => new NumberField({ min: 1, step: 1 }));
    const type = menu("As they look", Object.fromEntries(RAW_TYPES.map((name) => [name, name])));
    const fields = [labelled("Columns", cols.input), labelled("Rows", rows.input), labelled("Samples are", type)];
    return {
        element: el("div", { class: "row" }, ...fields),
        choices(): Choices {
            const [width = rows.typed, height = width] = [cols.typed, rows.typed];
            return { size: width && height ? [width, height] : undefined, rawType: type.value || undefined };
        },
        show({ file_width, file_height }: Raster) {
            cols.suggest(file_width);
            rows.suggest(file_height);
        },
    };
}

export interface Bases {
    /** The designs that a sketch and a heightmap are each added to. */
    sketch: Design;
    heights: Design;
}

/** Resolves to nothing if the visitor thinks better of it, and fails if no choice can make the file readable. */
export async function askAboutRaster(file: Given, reader: RasterReader, bases: Bases): Promise<Design | undefined> {
    const first = await reader.read({}).catch((failure) => {
        if (!(failure instanceof NeedsChoice && isRaw(file))) throw failure;
    });
    const name = baseName(file.name);
    const [heights, layout] = [new HeightsForm(), layoutForm()];
    const [flip, swap] = [tickBox("Its first row is its south edge"), tickBox("Turn it round: swap dark and light")];
    const [picture, facts, help, fields] = [el("div", { class: "stack" }), note(""), note(""), el("div")];
    const summary = el("summary", {}, el("span", { class: "grow" }, "More"), icon(ChevronDown));
    const more = el("details", { class: "group" }, summary, el("div", { class: "stack" }, ...heights.more, flip.label));
    facts.setAttribute("role", "status");
    let use: Use;
    let reading: Promise<Raster | undefined>;

    const show = (raster: Raster, choices: Choices) => {
        const canvas = preview(raster, choices);
        fill(picture, canvas);
        facts.textContent = describe(raster, choices);
        layout.show(raster);
        if (choices.role) return;
        heights.show(raster);
        canvas.addEventListener("click", ({ offsetX, offsetY }) => {
            const { width, height, clientWidth, clientHeight } = canvas;
            const zoom = Math.min(clientWidth / width, clientHeight / height); // it is centred in its box
            const share = (at: number, box: number, side: number) => clamp((at - box / 2) / zoom / side + 0.5, 0, 1);
            heights.pointAtSea(raster, [share(offsetX, clientWidth, width), share(offsetY, clientHeight, height)]);
        });
    };
    const read = () => {
        const meaning = use === "heights" ? { ...heights.choices, flip: flip.input.checked } : { role: use };
        const choices = { ...meaning, ...layout.choices(), inverted: swap.input.checked };
        const mine = (reading = reader.read(choices).then(
            (raster) => {
                if (mine === reading) show(raster, choices);
                return raster;
            },
            (failure: Error) => void (mine === reading && fill(facts, failure.message) && fill(picture)),
        ));
    };
    const chips = Object.entries(USES).map(([key, [label]]) => button("chip", () => choose(key as Use), label));
    const choose = (chosen: Use) => {
        use = chosen;
        chips.forEach((chip, index) => press(chip, Object.keys(USES)[index] === use));
        help.textContent = USES[use][1];
        fill(fields, ...(use === "heights" ? [heights.element, more] : [swap.label]));
        read();
    };
    fields.className = "stack";
    if (first) show(first, {});
    choose(first && looksLikeSketch(first) ? "land" : "heights");

    const form = el(
        "form",
        { class: "stack" },
        el("div", { class: "chips", role: "group", "aria-label": "Use it as" }, ...chips),
        help,
        isRaw(file) && layout.element,
        fields,
        el("button", { class: "button primary", autofocus: true }, "Make the world"),
    );
    const dialog = showDialog(name, picture, facts, form);
    form.addEventListener("input", read);
    form.addEventListener("submit", async (event) => {
        event.preventDefault();
        if (await reading) dialog.close("make");
    });
    const raster = (await answerOf(dialog)) ? await reading! : undefined;
    if (!raster) return undefined;
    return use! === "heights" ? heights.design(name, raster, bases.heights) : withSketch(bases.sketch, raster, use!);
}
