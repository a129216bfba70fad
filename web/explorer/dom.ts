// Builds elements. Strings always become text, never markup, so nothing that a user or a file supplies can run.
import { createElement, X, type IconNode } from "lucide";

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function furnish<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
    }
    return fill(element, ...children);
}

/** Replaces an element's children. */
export function fill<E extends Element>(element: E, ...children: Child[]): E {
    element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
    return element;
}

export function el<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
    return furnish(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
    return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const byId = (id: string) => document.getElementById(id)!;

export const icon = (shape: IconNode) => createElement(shape, { class: "icon", "aria-hidden": "true" });

export const note = (text: string) => el("p", { class: "note" }, text);

export const section = (title: string, ...children: Child[]) => el("section", {}, el("h2", {}, title), ...children);

export function button(look: string, onClick: () => unknown, ...children: Child[]): HTMLButtonElement {
    const made = el("button", { type: "button", class: look || undefined }, ...children);
    made.addEventListener("click", () => onClick());
    return made;
}

export function iconButton(shape: IconNode, label: string, onClick: () => unknown, look = "quiet"): HTMLButtonElement {
    const made = button(`button icon-only ${look}`, onClick, icon(shape));
    made.title = made.ariaLabel = label;
    return made;
}

/** A wide button with a line that explains it. */
export function choice(shape: IconNode, title: string, help: string, onClick: () => unknown): HTMLButtonElement {
    const words = el("span", { class: "grow" }, el("b", {}, title), el("span", { class: "note" }, help));
    return button("choice", onClick, icon(shape), words);
}

/** Over everything, with a button that closes it. It leaves the page once closed. */
export function showDialog(title: string, ...children: Child[]): HTMLDialogElement {
    const header = el(
        "div",
        { class: "row" },
        el("h2", { class: "grow" }, title),
        iconButton(X, "Close", () => dialog.close()),
    );
    const dialog: HTMLDialogElement = el("dialog", { class: "card", "aria-label": title }, header, ...children);
    dialog.addEventListener("close", () => dialog.remove());
    addEventListener("popstate", () => dialog.close(), { once: true }); // it speaks of the world that is being left
    document.body.append(dialog);
    dialog.showModal();
    return dialog;
}

export const labelled = (label: string, field: HTMLElement) => el("label", { class: "labelled grow" }, label, field);

export function figures(pairs: [name: string, value: string][]): HTMLElement {
    const cells = pairs.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value)));
    return el("dl", { class: "figures" }, ...cells);
}

export function press(element: Element, isPressed: boolean): void {
    element.setAttribute("aria-pressed", String(isPressed));
}

/** Despite `touch-action: none`, a flick starts an unseen fling in Chromium, and the next tap only stops that. */
export function preventFlings(element: HTMLElement): void {
    element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
}

export function canvasOf(width: number, height: number): CanvasRenderingContext2D {
    return el("canvas", { width, height }).getContext("2d")!;
}

export const isNarrow = () => matchMedia("(max-width: 719px)").matches;
export const isLow = () => matchMedia("(max-height: 520px)").matches;
export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
