// A visitor in Firefox or WebKit, with a mouse and a keyboard.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { By, Key, type WebDriver, type WebElement } from "selenium-webdriver";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { serve } from "./browser.ts";
import { useFolder } from "./native.ts";
import { launch, type Closers, type Engine } from "./webdriver.ts";
import { witness, type Seen } from "./witness.ts";

/** Runs in the page. A name is a control's label, or the start of its text. */
function findShown(selector: string, name?: string): Element | undefined {
    return [...document.querySelectorAll<HTMLElement>(selector)].find((element) => {
        const title = element.ariaLabel ?? element.querySelector("b")?.textContent ?? element.textContent!.trim();
        return (name === undefined || title === name) && element.checkVisibility() && !element.closest("[inert]");
    });
}

export class Guest {
    constructor(
        readonly driver: WebDriver,
        readonly site: string,
        private readonly folder: string,
        private readonly seen: Seen,
    ) {}

    /** Loads the page afresh, even if only the part after # differs. */
    async go(address: string): Promise<void> {
        await this.driver.get("about:blank");
        await this.driver.get(new URL(address, this.site).href);
    }

    /** Waits until it is shown. */
    async find(selector: string, name?: string): Promise<WebElement> {
        let found: WebElement | null = null;
        const look = async () => (found = await this.driver.executeScript(findShown, selector, ...(name ? [name] : [])));
        await expect.poll(look, { message: `${selector} ${name ?? ""} is not shown` }).toBeTruthy();
        return found!;
    }

    async press(name: string): Promise<void> {
        await (await this.find("button, a", name)).sendKeys(Key.ENTER);
    }

    async openTab(name: string): Promise<void> {
        const tab = await this.find("[role=tab]", name);
        if ((await tab.getAttribute("aria-selected")) !== "true") await tab.click();
    }

    attribute(selector: string, name: string): Promise<string | null> {
        const read = (selector: string, name: string) => document.querySelector(selector)?.getAttribute(name);
        return this.driver.executeScript(read, selector, name);
    }

    /** The hash of the world on the screen. */
    world(): Promise<string | null> {
        return this.attribute("#map", "data-world");
    }

    async expectWorld(hash: string): Promise<void> {
        await expect.poll(() => this.world()).toBe(hash);
    }

    /** Does something, and gives the hash of the world that comes of it. */
    async nextWorld(act: () => Promise<unknown>): Promise<string> {
        const before = await this.world();
        await act();
        await expect.poll(() => this.world()).not.toBe(before);
        await expect.poll(() => this.attribute("#progress", "hidden")).toBe("");
        return (await this.world())!;
    }

    async expectText(selector: string, text: string | RegExp): Promise<void> {
        const read = (selector: string) => document.querySelector<HTMLElement>(selector)?.innerText ?? "";
        await expect.poll(() => this.driver.executeScript(read, selector)).toMatch(text);
    }

    async pickFiles(files: Record<string, Uint8Array | string>): Promise<void> {
        await this.openTab("Import");
        await this.find("button", "A heightmap");
        for (const [name, bytes] of Object.entries(files)) writeFileSync(join(this.folder, name), bytes);
        const paths = Object.keys(files).map((name) => join(this.folder, name));
        await this.driver.findElement(By.css("input[type=file]")).sendKeys(paths.join("\n"));
    }

    async download(title: string): Promise<Uint8Array> {
        await this.openTab("Export");
        await this.press(title);
        await expect.poll(() => this.seen.downloads.length).toBe(1);
        return this.seen.downloads.pop()!.bytes;
    }

    /** The share of the window's pixels that are of this kind. */
    async shareOfScreen(is: (rgb: Iterable<number>) => boolean): Promise<number> {
        const { data, channels } = decode(Buffer.from(await this.driver.takeScreenshot(), "base64"));
        let count = 0;
        for (let at = 0; at < data.length; at += channels) count += Number(is(data.subarray(at, at + 3)));
        return (count * channels) / data.length;
    }
}

/** One browser serves all the tests of a `describe`. What goes wrong in its pages fails the test that caused it. */
export function useGuest(engine: Engine): () => Guest {
    const folder = useFolder();
    const seen: Seen = { problems: [], downloads: [] };
    const closers: Closers = [];
    let guest: Guest;
    beforeAll(async () => {
        const served = await serve(undefined, [witness(seen)]);
        closers.push(served.close);
        guest = new Guest(await launch(engine, new URL(served.url), folder, closers), served.url, folder, seen);
    });
    afterEach(async ({ task }) => {
        const readScreen = () => guest.driver.executeScript(() => document.body.innerText);
        if (task.result?.state === "fail") console.error("The page said:", await readScreen());
        expect(seen.problems.splice(0)).toEqual([]);
    });
    afterAll(async () => {
        for (const close of closers.reverse()) await close();
    });
    return () => guest;
}
