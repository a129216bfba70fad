// The page for the visitor's own files, and dropping them anywhere.
import { FolderOpen, Map as MapIcon, Mountain } from "lucide";
import { byId, choice, el, isNarrow, note, section } from "../dom.ts";
import type { WorldMap } from "../map/map.ts";
import type { Session } from "../state/session.ts";
import type { Tabs } from "./tabs.ts";

async function open(files: File[], session: Session, map: WorldMap, tabs: Tabs): Promise<void> {
    try {
        if (files.length === 0 || !(await (await import("../files/open.ts")).openFiles(session, files))) return;
        if (isNarrow()) tabs.open.value = undefined;
        map.camera.goHome(false);
    } catch (failure) {
        session.complain("Files cannot be opened.", failure);
    }
}

export function takeDrops(session: Session, map: WorldMap, tabs: Tabs): void {
    const sheet = byId("drop");
    addEventListener("dragover", (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        sheet.hidden = false;
    });
    addEventListener("dragleave", (event) => (sheet.hidden ||= !event.relatedTarget));
    addEventListener("drop", (event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        sheet.hidden = true;
        void open([...event.dataTransfer.files], session, map, tabs);
    });
}

export function openingPage(session: Session, map: WorldMap, tabs: Tabs): HTMLElement[] {
    const picker = el("input", { type: "file", multiple: true, hidden: true });
    picker.addEventListener("change", () => {
        void open([...picker.files!], session, map, tabs);
        picker.value = "";
    });
    const pick = () => picker.click();
    const choices = el(
        "div",
        { class: "stack" },
        choice(
            Mountain,
            "A heightmap",
            "Real or made-up ground gets rivers, climate and people. GeoTIFF, PNG, JPEG, WebP, .asc, .hgt, RAW or NumPy.",
            pick,
        ),
        choice(
            MapIcon,
            "A sketch",
            "Draw land in white on black, or in any colour on blue. Cuesta keeps your coast, and raises mountains to fit.",
            pick,
        ),
        choice(
            FolderOpen,
            "A saved world or recipe",
            "A .cuesta or .json file, from here or from the command line.",
            pick,
        ),
    );
    return [
        section("Bring your own", choices),
        note("You can also drop a file anywhere on the map. It never leaves your device."),
        picker,
    ];
}
