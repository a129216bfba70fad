// WebDriver tells nothing of a page's errors, requests or downloads, so the server learns of them: from a script that
// it adds to each page, and by being the browser's proxy, which passes nothing on.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Plugin } from "vite";
import { SITE } from "./browser.ts";

export interface Seen {
    problems: string[];
    downloads: { name: string; bytes: Uint8Array }[];
}

function reportFromPage(): void {
    const report = (problem: unknown) => navigator.sendBeacon("/problem", String(problem));
    addEventListener("error", (event) => report(`uncaught: ${event.message} (${event.filename})`));
    addEventListener("unhandledrejection", ({ reason }) => report(`uncaught: ${reason} ${reason?.stack}`));
    console.error = (...words) => report(`console: ${words.join(" ")}`);
    const follow = HTMLAnchorElement.prototype.click;
    HTMLAnchorElement.prototype.click = async function () {
        if (!this.download) return follow.call(this);
        const body = await (await fetch(this.href)).arrayBuffer();
        await fetch(`/download?${encodeURIComponent(this.download)}`, { method: "POST", body });
    };
}

export function witness({ problems, downloads }: Seen): Plugin {
    return {
        name: "witness",
        configurePreviewServer({ httpServer, middlewares }) {
            httpServer.on("connect", (request, socket) => {
                problems.push(`request to another site: ${request.url}`);
                socket.destroy();
            });
            middlewares.use(async (request, response, next) => {
                const [path, query] = request.url!.split("?");
                if (!path.startsWith("/")) {
                    problems.push(`request to another site: ${path}`);
                    response.statusCode = 403;
                } else if (path === "/problem") {
                    problems.push(String(await buffer(request)));
                } else if (path === "/download") {
                    downloads.push({ name: decodeURIComponent(query), bytes: new Uint8Array(await buffer(request)) });
                } else if (path.endsWith("/")) {
                    const page = readFileSync(join(SITE, path, "index.html"), "utf8");
                    response.setHeader("content-type", "text/html; charset=utf-8");
                    response.write(page.replace("<script", (tag) => `<script>(${reportFromPage})()</script>${tag}`));
                } else {
                    return next();
                }
                response.end();
            });
        },
    };
}
