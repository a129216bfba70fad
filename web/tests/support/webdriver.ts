// Firefox and WebKit, each through its own WebDriver server, on a virtual screen and with a home of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Capabilities, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http";
import { vi } from "vitest";
import { findProgram } from "./browser.ts";

const INSTALLED = fileURLToPath(new URL("../../build/firefox/bin", import.meta.url));
const LOOPBACK = "127.0.0.1";
const START_MS = 40_000;
const STARTS = 4;

/** Besides those that geckodriver sets, which already stop updates and telemetry. */
const QUIET_FIREFOX = {
    "app.normandy.enabled": false,
    "browser.newtabpage.enabled": false,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": false,
    "extensions.systemAddon.update.enabled": false,
    "media.gmp-manager.updateEnabled": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disablePrefetch": true,
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
};

function program(name: string): string {
    const found = findProgram([name], [INSTALLED]);
    if (!found) throw new Error(`${name} is missing: run web/scripts/install-browsers.sh.`);
    return found;
}

const ENGINES = {
    Firefox: () => ({
        server: [program("geckodriver"), "--websocket-port=0"],
        environment: { MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" }, // or else its settings server cannot be changed
        capabilities: {
            "moz:firefoxOptions": {
                binary: findProgram(["FirefoxApp/firefox"], [INSTALLED]), // conda-forge's; geckodriver finds another
                prefs: { ...QUIET_FIREFOX, "webgl.force-enabled": true, "ui.prefersReducedMotion": 1 },
            },
        },
    }),
    WebKit: () => ({
        server: [program("WebKitWebDriver")],
        environment: { GSETTINGS_BACKEND: "memory" },
        capabilities: {},
    }),
};
export type Engine = keyof typeof ENGINES;

/** What to call when done, last first. */
export type Closers = (() => unknown)[];

/** Without -noreset, the screen turns clients away for a moment each time that its last one leaves. */
async function startScreen(closers: Closers): Promise<string> {
    const options = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1024x720x24"];
    const screen = spawn(program("Xvfb"), options, { stdio: ["ignore", "pipe", "ignore"] });
    const ended = once(screen, "exit");
    closers.push(() => screen.kill() && ended); // the next one may take its number
    return `:${parseInt((await once(screen.stdout, "data"))[0])}`;
}

async function findFreePort(): Promise<number> {
    const server = createServer().listen(0, LOOPBACK);
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    await once(server.close(), "close");
    return port;
}

/** All of it may have ended already, if the driver crashed. */
function endGroup(leader: number): void {
    try {
        process.kill(-leader, "SIGKILL");
    } catch (failure) {
        if ((failure as NodeJS.ErrnoException).code !== "ESRCH") throw failure;
    }
}

async function start(engine: Engine, site: URL, home: string, closers: Closers, log: string[]): Promise<WebDriver> {
    const { server, environment, capabilities } = ENGINES[engine]();
    const [DISPLAY, port] = [await startScreen(closers), await findFreePort()];
    const noDesktop = { DBUS_SESSION_BUS_ADDRESS: "disabled:", NO_AT_BRIDGE: "1" };
    const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, DISPLAY, ...noDesktop, ...environment };
    const child = spawn(server[0], [...server.slice(1), `--host=${LOOPBACK}`, `--port=${port}`], {
        env,
        stdio: ["ignore", "ignore", "pipe"],
        detached: true, // so that it can be ended together with a browser that hangs
    });
    child.stderr.on("data", (text) => log.push(String(text)));
    closers.push(() => endGroup(child.pid!));
    const address = `http://${LOOPBACK}:${port}`;
    await vi.waitFor(() => fetch(`${address}/status`), START_MS);
    const proxy = { proxyType: "manual", httpProxy: site.host, sslProxy: site.host, noProxy: [LOOPBACK] };
    const driver = WebDriver.createSession(
        new Executor(new HttpClient(address)),
        new Capabilities({ ...capabilities, proxy }),
    );
    await driver.getSession();
    log.push("The session began.\n");
    await driver.manage().window().setRect({ x: 0, y: 0, width: 1024, height: 720 });
    return driver;
}

/**
 * `site` is also the proxy for every other address. WebKit's driver waits for ever on a browser that fails as it starts,
 * so a start that takes too long is ended and made again. No page of ours is involved yet.
 */
export async function launch(engine: Engine, site: URL, home: string, closers: Closers): Promise<WebDriver> {
    for (let attempt = 1; ; attempt++) {
        const [own, log]: [Closers, string[]] = [[], []];
        const started = start(engine, site, home, own, log).catch((error) => void log.push(String(error)));
        const driver = await Promise.race([started, setTimeout(START_MS, undefined, { ref: false })]);
        if (driver) {
            closers.push(...own);
            return driver;
        }
        const failure = `${engine} did not start, on try ${attempt} of ${STARTS}:\n${log.join("")}`;
        for (const close of own.reverse()) await close();
        if (attempt === STARTS) throw new Error(failure);
        console.warn(failure);
    }
}
