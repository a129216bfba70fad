// A visitor to the explorer: by touch on a phone, and by keyboard alone on a desktop.
import { readFileSync } from "node:fs";
import { generate, type Recipe } from "cuesta";
import type { Locator, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { DEVICES, launchChromium, openPage, serve, type Device } from "./browser.ts";

/** Seen whole in this style, a world needs no tiles, which spares most of the time. */
export const SMALL = "seed=3&size=65&style=relief";

export async function hashOf(recipe: Recipe): Promise<string> {
    const world = await generate(recipe);
    world.free();
    return world.manifest.hash;
}

export class Visitor {
    readonly map: Locator;

    constructor(
        readonly page: Page,
        readonly device: Device,
    ) {
        this.map = page.locator("#map");
    }

    /** Follows a link, and returns once its world is shown, with the panels as a newcomer finds them. */
    async follow(link = SMALL): Promise<Visitor> {
        await this.page.emulateMedia({ reducedMotion: "reduce" });
        await this.page.evaluate(
            (hash) =>
                new Promise((resolve) => {
                    addEventListener("hashchange", resolve, { once: true });
                    history.replaceState(null, "", "#elsewhere");
                    location.hash = hash;
                }),
            link,
        );
        await this.page.locator("#progress").waitFor({ state: "hidden" });
        await this.page.evaluate(() => new Promise(requestAnimationFrame));
        if (await this.page.locator("#fold").isVisible()) await this.press("Fold the panel away");
        return this;
    }

    async use(control: Locator): Promise<void> {
        if (this.device === "phone") return control.tap();
        await control.waitFor();
        await control.press("Enter");
    }

    press(name: string | RegExp): Promise<void> {
        return this.use(this.page.getByRole("button", { name, exact: true }));
    }

    async openTab(name: string): Promise<void> {
        const tab = this.page.getByRole("tab", { name });
        if ((await tab.getAttribute("aria-selected")) !== "true") await this.use(tab);
    }

    async type(field: Locator, text: string): Promise<void> {
        await field.fill(text);
        await field.press("Enter");
    }

    /** The hash of the world on the screen. */
    world(): Promise<string | null> {
        return this.map.getAttribute("data-world");
    }

    async expectWorld(hash: string): Promise<void> {
        await expect.poll(() => this.world()).toBe(hash);
    }

    /** Until every tile and name has come. */
    async waitForMap(): Promise<void> {
        await this.page.locator("#map[aria-busy=false]").waitFor();
    }

    async expectText(selector: string, text: string | RegExp): Promise<void> {
        await expect.poll(() => this.page.locator(selector).innerText()).toMatch(text);
    }

    /** Metres to a pixel, as the scale bar has it. */
    scale(): Promise<number> {
        return this.page.locator("#scale").evaluate((bar: HTMLElement) => {
            const text = bar.textContent!.replace(",", "");
            return (parseFloat(text) * (text.endsWith("km") ? 1000 : 1)) / bar.offsetWidth;
        });
    }

    /** The map's colours, as RGB, on a lattice over the whole window. */
    colours(): Promise<number[][]> {
        return this.page.locator("#picture").evaluate((canvas: HTMLCanvasElement) => {
            const context = new OffscreenCanvas(120, 120).getContext("2d", { willReadFrequently: true })!;
            context.imageSmoothingEnabled = false;
            context.drawImage(canvas, 0, 0, 120, 120);
            const { data } = context.getImageData(0, 0, 120, 120);
            return Array.from({ length: 120 * 120 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
        });
    }

    async pickFiles(files: Record<string, Uint8Array | string>): Promise<void> {
        await this.openTab("Import");
        const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(/^A heightmap/)]);
        await chooser.setFiles(
            Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })),
        );
    }

    async download(title: string): Promise<{ name: string; bytes: Uint8Array }> {
        await this.openTab("Export");
        const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(new RegExp(`^${title} `))]);
        return { name: file.suggestedFilename(), bytes: new Uint8Array(readFileSync(await file.path())) };
    }
}

/** One page serves all the tests of a `describe`, since loading it costs more than most of them. */
export function useVisitor(device: Device, firstLink = SMALL): () => Visitor {
    const problems: string[] = [];
    const closers: { close(): Promise<void> }[] = [];
    let visitor: Visitor;
    beforeAll(async () => {
        const [served, browser] = await Promise.all([serve(), launchChromium({ webgl: false })]);
        closers.push(browser, served);
        const screen = device === "phone" ? { deviceScaleFactor: 1 } : { viewport: { width: 1024, height: 600 } };
        const page = await openPage(browser, `${served.url}#${firstLink}`, problems, { ...DEVICES[device], ...screen });
        visitor = new Visitor(page, device);
    });
    afterEach(() => expect(problems.splice(0)).toEqual([]));
    afterAll(() => Promise.all(closers.map((each) => each.close())));
    return () => visitor;
}
