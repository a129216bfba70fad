// The buttons, sliders and shortcuts round the canvas.
import {
    Check,
    Eraser,
    Eye,
    Mountain,
    Redo2,
    RotateCcw,
    Sprout,
    Trash2,
    Undo2,
    Waves,
    Wind,
    X,
    type IconNode,
} from "lucide";
import { button, el, icon, iconButton, press } from "../dom";
import { RADIUS_STEP_M, type Brush, type Tool } from "../state/strokes.ts";
import type { Studio } from "./studio";

const TOOLS: { tool: Tool; name: string; shape: IconNode; help: string }[] = [
    { tool: "raise", name: "Raise", shape: Mountain, help: "Paint where mountains rise, and rivers will carve them." },
    { tool: "lower", name: "Lower", shape: Eraser, help: "Stop the uplift, and the hills wear down to a plain." },
    { tool: "smooth", name: "Smooth", shape: Wind, help: "Even out the uplift, to soften a range." },
    { tool: "land", name: "Land", shape: Sprout, help: "Add low plains, for farms and towns." },
    { tool: "sea", name: "Sea", shape: Waves, help: "Cut bays and straits, and the rivers will find them." },
];
const KEYS_HELP = "Arrow keys move the brush and Space paints. 1 to 5 choose a tool; [ and ] change its size.";

interface Actions {
    onBrush(): void;
    onDone(): void;
    onRevert(): void;
    onClose(): void;
}

function slider(value: number, min: number, max: number, step: number, onInput: (value: number) => void) {
    const input = el("input", { class: "slider", type: "range", min, max, step, value });
    input.addEventListener("input", () => onInput(input.valueAsNumber));
    return input;
}

export class Controls {
    readonly ring = el("div", { class: "sculpt-ring" });
    readonly root: HTMLElement;
    readonly #tools = TOOLS.map(({ tool, name, shape }) =>
        button("button quiet", () => this.#choose(tool), icon(shape), name),
    );
    readonly #help = el("p", { class: "note sculpt-help", role: "status" });
    readonly #undo = iconButton(Undo2, "Undo", () => this.studio.undo());
    readonly #redo = iconButton(Redo2, "Redo", () => this.studio.redo());
    readonly #showPaint = iconButton(Eye, "Show the uplift", () => this.#togglePaint());
    readonly #size: HTMLInputElement;

    constructor(
        canvas: HTMLCanvasElement,
        private readonly studio: Studio,
        private readonly brush: Brush,
        private readonly actions: Actions,
    ) {
        const { width, height } = studio.painting.grid;
        Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: `The land. ${KEYS_HELP}` });
        this.#size = slider(brush.radius_m, 150, 1600, RADIUS_STEP_M, (radius_m) => {
            brush.radius_m = radius_m;
            actions.onBrush();
        });
        const strength = slider(brush.strength_percent, 4, 50, 2, (value) => (brush.strength_percent = value));
        const sheet = el("div", { class: "sculpt-sheet" }, canvas, this.ring);
        sheet.style.setProperty("--proportion", String(width / height));
        const panel = el(
            "div",
            { class: "card sculpt-panel" },
            el("h2", {}, "Sculpt"),
            el("div", { class: "sculpt-tools", role: "group", "aria-label": "Brushes" }, ...this.#tools),
            this.#help,
            el(
                "div",
                { class: "sculpt-sliders" },
                el("label", {}, "Size", this.#size),
                el("label", {}, "Strength", strength),
            ),
            el(
                "div",
                { class: "row sculpt-history" },
                this.#undo,
                this.#redo,
                this.#showPaint,
                button("button quiet", actions.onRevert, icon(RotateCcw), "Revert"),
                button("button quiet", () => this.#clear(), icon(Trash2), "Clear"),
            ),
            el("p", { class: "note sculpt-keys" }, KEYS_HELP),
            el(
                "div",
                { class: "row" },
                button("button", actions.onClose, icon(X), "Close"),
                button("button primary grow", () => this.#finish(), icon(Check), "Make this world"),
            ),
        );
        this.root = el(
            "section",
            { class: "sculpt", "aria-label": "Sculpt", tabindex: -1 },
            el("div", { class: "sculpt-stage" }, sheet),
            panel,
        );
        this.root.addEventListener("keydown", (event) => this.#onKey(event));
        this.refresh();
    }

    refresh(): void {
        const { studio, brush } = this;
        TOOLS.forEach(({ tool }, index) => press(this.#tools[index], tool === brush.tool));
        press(this.#showPaint, studio.showsPaint);
        const { help } = TOOLS.find(({ tool }) => tool === brush.tool)!;
        if (this.#help.textContent !== help) this.#help.textContent = help;
        // Not `disabled`, which would drop the keyboard's focus on the last undo.
        this.#undo.ariaDisabled = String(!studio.canUndo);
        this.#redo.ariaDisabled = String(!studio.canRedo);
        this.root.dataset.settled = String(studio.isSettled);
    }

    #choose(tool: Tool): void {
        this.brush.tool = tool;
        this.refresh();
    }

    #togglePaint(): void {
        this.studio.showsPaint = !this.studio.showsPaint;
        this.studio.redraw();
        this.refresh();
    }

    #clear(): void {
        this.studio.clear(this.brush);
        if (this.brush.tool !== "land") this.#choose("raise");
    }

    #finish(): void {
        this.studio.end();
        if (this.studio.painting.hasLand()) this.actions.onDone();
        else this.#help.textContent = "There is only sea so far. Paint some land with Raise or Land first.";
    }

    #onKey(event: KeyboardEvent): void {
        const key = event.key.toLowerCase();
        const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
        const numbered = TOOLS[Number(key) - 1];
        if (isCommand && (key === "y" || (key === "z" && event.shiftKey))) this.studio.redo();
        else if (isCommand && key === "z") this.studio.undo();
        else if (isCommand) return;
        else if (key === "escape") this.actions.onClose();
        else if (numbered) this.#choose(numbered.tool);
        else if (key === "[" || key === "]") {
            this.#size.stepUp(key === "]" ? 2 : -2);
            this.#size.dispatchEvent(new Event("input"));
        } else return;
        event.preventDefault();
        event.stopPropagation();
    }
}
