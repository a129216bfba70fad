// A question in a modal card, and its fields.
import { X } from "lucide";
import { el, iconButton, type Child } from "../dom.ts";

/** `answer` resolves to the dialog's return value, which is empty if the visitor thinks better of it. */
export function showDialog(title: string, ...children: Child[]) {
    const cancel = iconButton(X, "Cancel", () => dialog.close());
    const header = el("div", { class: "row" }, el("h2", { class: "grow" }, title), cancel);
    const dialog: HTMLDialogElement = el("dialog", { class: "card", "aria-label": title }, header, ...children);
    document.body.append(dialog);
    dialog.showModal();
    const closing = new Promise((resolve) => dialog.addEventListener("close", resolve));
    const answer = closing.then(() => (dialog.remove(), dialog.returnValue));
    return { dialog, answer };
}

/** A number that the file suggests, and that the visitor may overrule. Emptied, it goes back to the suggestion. */
export class NumberField {
    readonly input: HTMLInputElement;
    #isTyped = false;

    constructor(limits: { min?: number; max?: number; step?: number } = {}) {
        this.input = el("input", { class: "field", type: "number", step: "any", ...limits });
        this.input.addEventListener("input", () => (this.#isTyped = this.input.value !== ""));
    }

    get typed(): number | undefined {
        return this.#isTyped ? this.input.valueAsNumber : undefined;
    }

    suggest(value: number): void {
        this.input.placeholder = String(Number(value.toPrecision(5)));
        if (!this.#isTyped && document.activeElement !== this.input) this.input.value = this.input.placeholder;
    }

    get value(): number {
        return this.typed ?? parseFloat(this.input.placeholder);
    }
}

/** The first choice leaves it to the file, and has no value. */
export function menu(first: string, others: Record<string, string | number>): HTMLSelectElement {
    const options = Object.entries(others).map(([text, value]) => el("option", { value }, text));
    return el("select", { class: "field" }, el("option", { value: "" }, first), ...options);
}

export function tickBox(text: string) {
    const input = el("input", { type: "checkbox" });
    return { input, label: el("label", { class: "row" }, input, text) };
}
