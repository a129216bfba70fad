// The import dialog's kinds of field, and its answer.
import { el } from "../dom.ts";

/** Empty if the visitor thinks better of it. */
export const answerOf = (dialog: HTMLDialogElement) =>
    new Promise<string>((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));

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
