// Keeps the address bar true to what is shown, follows it when it is changed, and offers it as a link.
import { Copy, X } from "lucide";
import { button, el, icon, iconButton, note } from "../dom.ts";
import type { WorldMap } from "../map/map.ts";
import { readLink, writeLink } from "../state/link.ts";
import type { Scene, Session } from "../state/session.ts";

const SETTLE_MS = 300;
const BLAME = "That link cannot be opened.";

function linkTo({ design, view }: Scene, { camera }: WorldMap) {
    return writeLink({ design, view, at: camera.hasRoamed ? camera.spot : undefined });
}

/** Each new world is a step in the browser's history, so Back returns to the one before. */
export function followAddress(session: Session, map: WorldMap): void {
    let waiting: ReturnType<typeof setTimeout> | undefined;
    let written: Scene["design"] | undefined;
    let following = 0;
    const write = async () => {
        const scene = session.scene.value;
        if (!scene || session.progress.value || following) return;
        const { hash } = await linkTo(scene, map);
        if (scene !== session.scene.value || following) return;
        const isNewWorld = written !== undefined && written !== scene.design;
        written = scene.design;
        if (hash !== location.hash) history[isNewWorld ? "pushState" : "replaceState"](null, "", hash);
    };
    const writeSoon = () => {
        clearTimeout(waiting);
        waiting = setTimeout(write, SETTLE_MS);
    };
    session.progress.watch((progress) => progress || write());
    session.scene.watch(writeSoon);
    map.moved.watch(writeSoon);

    addEventListener("hashchange", async ({ newURL }) => {
        following++;
        try {
            const { design, view, at } = await readLink(new URL(newURL).hash); // the address may have been rewritten since
            if (await session.make(design, { view, blame: BLAME })) {
                if (at) map.camera.goTo(at, false);
                else map.camera.goHome(false);
            }
        } catch (failure) {
            session.complain(BLAME, failure);
        }
        following--;
        written = undefined;
        await write();
    });
}

export async function offerLink(session: Session, map: WorldMap): Promise<void> {
    const scene = session.scene.value;
    if (!scene) return;
    const { hash, leftOut } = await linkTo(scene, map);
    const field = el("input", {
        class: "field",
        readonly: true,
        "aria-label": "Link",
        value: new URL(hash, location.href).href,
    });
    const copied = el("span", { "aria-live": "polite" }, "Copy");
    const copy = async () => {
        field.select();
        // Only a secure page has a clipboard, and the visitor may have denied it.
        const isCopied = await navigator.clipboard?.writeText(field.value).then(
            () => true,
            () => false,
        );
        copied.textContent = isCopied ? "Copied" : "Selected";
    };
    const { regionFile } = scene.design;
    const warning = leftOut.length
        ? `This link cannot hold ${leftOut.join(" or ")}, so it will open another world. Send the world file from Export instead.`
        : regionFile &&
          `${regionFile} is a region, and this link opens its whole world. To share the region, send the file.`;
    const copyButton = button("button primary", copy, icon(Copy), copied);
    copyButton.autofocus = true;
    const dialog: HTMLDialogElement = el(
        "dialog",
        { class: "card", "aria-label": "Share this world" },
        el(
            "div",
            { class: "row" },
            el("h2", { class: "grow" }, "Share this world"),
            iconButton(X, "Close", () => dialog.close()),
        ),
        warning
            ? el("p", { class: "source warning" }, warning)
            : note(
                  "The link holds every setting and your view. Whoever opens it gets the very same world, down to each tree.",
              ),
        el("div", { class: "row" }, field, copyButton),
    );
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
}
