// The 3D view in the explorer: by keyboard on a desktop, and by touch on a phone.
import { decode } from "fast-png";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { pinch, swipe, useSite, type Device } from "./support/browser.ts";

const ISLAND = "seed=3&size=65&style=relief";
const PLANET = "preset=planet&seed=2&size=96&style=relief";

declare const card: { draws: number; buffers: number; context: WebGL2RenderingContext };

const site = useSite();

/** Counts what the page asks of WebGL. */
function watchCard(): void {
    const counts = { draws: 0, buffers: 0, context: undefined as unknown };
    const methods = WebGL2RenderingContext.prototype as unknown as Record<string, (...values: unknown[]) => unknown>;
    const changes = [
        ["drawElements", "draws", 1],
        ["createBuffer", "buffers", 1],
        ["deleteBuffer", "buffers", -1],
    ] as const;
    for (const [name, count, by] of changes) {
        const original = methods[name];
        methods[name] = function (...values) {
            counts[count] += by;
            counts.context = this;
            return original.apply(this, values);
        };
    }
    Object.assign(window, { card: counts });
}

async function arrive(link: string, device: Device, prepare = watchCard) {
    const page = await site.open(`#${link}`, device, {
        reducedMotion: "reduce",
        deviceScaleFactor: 0.5, // software WebGL pays by the pixel
        before: (blank) => blank.addInitScript(prepare),
    });
    page.setDefaultTimeout(170_000);
    const press = (name: string) => {
        const button = page.getByRole("button", { name, exact: true });
        return device === "phone" ? button.tap() : button.press("Enter");
    };
    await page.locator("#map[data-world]").waitFor();
    await press("3D");
    return { page, press };
}

const passFrames = (page: Page) =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function settled(page: Page, mode: string): Promise<void> {
    await passFrames(page);
    await page.locator(`.view3d[data-mode=${mode}][aria-busy=false]`).waitFor();
}

/** A walk can begin before the far land has come. */
const landed = (page: Page) => page.locator(".view3d[data-mode=walk][data-place]:has(.status[hidden])").waitFor();

/** The shares of the window that are land, blue and black. */
async function look(page: Page): Promise<{ land: number; blue: number; black: number }> {
    const { data, channels, width, height } = decode(await page.screenshot());
    const shares = { land: 0, blue: 0, black: 0 };
    for (let i = 0; i < data.length; i += channels) {
        const [red, green, blue] = [data[i], data[i + 1], data[i + 2]];
        shares[red + green + blue < 70 ? "black" : blue > green ? "blue" : "land"] += 1 / (width * height);
    }
    return shares;
}

const names = (page: Page) =>
    page
        .locator(".labels span:not([hidden])")
        .evaluateAll((spans: HTMLElement[]) => spans.map((span) => span.textContent + span.style.translate));

async function expectToMove(page: Page, mode: string, act: () => Promise<unknown>): Promise<void> {
    const before = await names(page);
    await act();
    await expect.poll(() => names(page)).not.toEqual(before);
    await settled(page, mode);
}

/** Waits until the walker is three metres from where `begin` found them. */
async function expectToWalk(page: Page, begin: () => Promise<unknown>): Promise<void> {
    const place = async () => (await page.locator(".view3d").getAttribute("data-place"))!.split(" ").map(Number);
    const from = await place();
    await begin();
    await expect.poll(async () => Math.hypot(...(await place()).map((at, i) => at - from[i]))).toBeGreaterThan(3);
}

test("a keyboard turns an island, walks in a village, and leaves nothing behind", async () => {
    const { page, press } = await arrive(ISLAND, "desktop");
    await settled(page, "terrain");
    const whole = await look(page);
    expect(whole.land).toBeGreaterThan(0.05);
    expect(whole.blue).toBeGreaterThan(0.4);
    await expectToMove(page, "terrain", () => page.keyboard.press("ArrowLeft"));

    const { draws, buffers } = await page.evaluate(() => ({ draws: card.draws, buffers: card.buffers }));
    await passFrames(page);
    await passFrames(page);
    expect(await page.evaluate(() => card.draws), "a still view is not drawn again").toBe(draws);

    await press("Walk");
    await landed(page);
    expect(await page.locator(".where").innerText()).toMatch(/^\D+ · altitude \d+ m$/);
    await expectToWalk(page, () => page.keyboard.down("w"));
    await page.keyboard.up("w");
    expect((await look(page)).land).toBeGreaterThan(0.3);

    await page.keyboard.press("Escape");
    await page.locator(".view3d[data-mode=terrain]").waitFor();
    expect(await page.evaluate(() => card.buffers), "the walk's meshes are released").toBe(buffers);
    await page.keyboard.press("Escape");
    await page.locator(".view3d").waitFor({ state: "detached" });
    expect(await page.evaluate(() => card.context.isContextLost())).toBe(true);
});

test("fingers spin a globe, and walk on it with the stick", async () => {
    const { page, press } = await arrive(PLANET, "phone");
    await settled(page, "globe");
    const globe = await look(page);
    expect(globe.black).toBeGreaterThan(0.3);
    expect(globe.blue).toBeGreaterThan(0.05);
    expect(globe.land).toBeGreaterThan(0.01);
    const drag = [200, 210, 220].map((x) => ({ x, y: 420 }));
    await expectToMove(page, "globe", () => swipe(page, drag));

    const name = page.locator(".labels .settlement:not([hidden])").last();
    const [text, box] = [await name.innerText(), (await name.boundingBox())!];
    await page.touchscreen.tap(box.x + box.width / 2, box.y + 12);
    await press(`Walk at ${text}`);
    await landed(page);
    expect(await page.locator(".where").innerText()).toContain(text);

    const stick = (await page.locator(".stick").boundingBox())!;
    const session = await page.context().newCDPSession(page);
    const touchPoints = [{ x: stick.x + stick.width / 2, y: stick.y + 16 }];
    await expectToWalk(page, () => session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints }));
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    expect((await look(page)).land).toBeGreaterThan(0.25);
    await press("Map");
    await page.locator(".view3d").waitFor({ state: "detached" });
});

test("a finger turns an island and picks a spot, and the view closes while the walk is loading", async () => {
    const { page, press } = await arrive(ISLAND, "phone");
    await settled(page, "terrain");
    const drag = [200, 220, 240].map((x) => ({ x, y: 600 }));
    await expectToMove(page, "terrain", () => swipe(page, drag));
    await expectToMove(page, "terrain", () => pinch(page, 195, 440));
    await page.touchscreen.tap(195, 440);
    await page.locator(".pin").tap();
    await page.locator(".view3d[data-mode=walk]").waitFor();
    await press("Map");
    await page.locator(".view3d").waitFor({ state: "detached" });
});

test("a keyboard spins a globe, and a wheel brings it closer", async () => {
    const { page } = await arrive(PLANET, "desktop");
    await settled(page, "globe");
    await expectToMove(page, "globe", () => page.keyboard.press("ArrowRight"));
    await page.mouse.move(640, 400);
    await expectToMove(page, "globe", () => page.mouse.wheel(0, -200));
    await page.keyboard.press("Enter");
    await page.locator(".view3d[data-mode=walk]").waitFor();
});

test("without WebGL the map stays, with a message", async () => {
    const { page } = await arrive(ISLAND, "phone", () => {
        const original = HTMLCanvasElement.prototype.getContext as (...values: unknown[]) => unknown;
        Object.assign(HTMLCanvasElement.prototype, {
            getContext(kind: string, options: unknown) {
                return kind === "webgl2" ? null : original.call(this, kind, options);
            },
        });
    });
    expect(await page.getByRole("alert").innerText()).toMatch(/3D view cannot start.*needs WebGL 2/s);
    expect(await page.locator("#overlay").isHidden()).toBe(true);
});
