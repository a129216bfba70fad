// Starts on the world at once, and only then loads the rest of the page.
import { init } from "cuesta";
import { FIRST_DESIGN } from "./state/design.ts";
import { readLink, type Spot } from "./state/link.ts";
import { Session } from "./state/session.ts";

const session = new Session();
let at: Spot | undefined;

const BLAME = "That link cannot be opened.";
try {
    const link = await readLink(location.hash);
    void session.make(link.design, { view: link.view, blame: location.hash ? BLAME : undefined });
    at = link.at;
} catch (failure) {
    session.complain(BLAME, failure);
    void session.make(FIRST_DESIGN);
}

// Until the WebAssembly is compiled and sent to a worker, loading the rest would only hold that up.
await init().catch(() => {}); // the session reports a failure
// This script is `async`, so the page and its styles may still be on their way.
const styled = document.readyState === "complete" || new Promise((resolve) => addEventListener("load", resolve));
void Promise.all([import("./app.ts"), styled]).then(([{ startApp }]) => startApp(session, at));
