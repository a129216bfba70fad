// Offers the world that was asked for as a link, and says what that cannot hold.
import { Copy } from "lucide";
import { button, el, icon, note, showDialog } from "../dom.ts";
import { PARTS } from "../state/design.ts";
import type { Link } from "../state/link.ts";
import { writeLink, type NamedPart } from "../state/write-link.ts";

function warningOf({ design }: Link, leftOut: NamedPart[]): string | undefined {
    const needed = leftOut.filter(({ key }) => key !== "file").map(({ key }) => `your ${PARTS[key]}`);
    if (needed.length)
        return `This link cannot hold ${needed.join(" or ")}, so it opens only on this device. Send the world file from Export instead.`;
    return (
        design.file &&
        `This link cannot hold ${design.file.name}, so elsewhere it makes the whole world again from its recipe. For an exact copy, or a region, send the file.`
    );
}

export function offerLink(link: Link): void {
    const { hash, leftOut } = writeLink(link);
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
    const warning = warningOf(link, leftOut);
    const copyButton = button("button primary", copy, icon(Copy), copied);
    copyButton.autofocus = true;
    showDialog(
        "Share this world",
        warning
            ? el("p", { class: "source warning" }, warning)
            : note(
                  "The link holds every setting and your view. Whoever opens it gets the very same world, down to each tree.",
              ),
        el("div", { class: "row" }, field, copyButton),
    );
}
