// Joins the map and the panels.
import type { XY } from "cuesta";
import {
    Box,
    Brush,
    Dices,
    Download,
    Earth,
    Gamepad2,
    Layers,
    Link,
    Milestone,
    Minus,
    Plus,
    Scan,
    Upload,
} from "lucide";
import { button, byId, el, fill, icon, iconButton, isLow, isNarrow } from "./dom.ts";
import type { Landmark } from "./map/landmarks.ts";
import { WorldMap } from "./map/map.ts";
import { sculpt, see3d } from "./overlays.ts";
import { takeDrops } from "./panels/opening.ts";
import { showSearch } from "./panels/search.ts";
import { followAddress, offerLink } from "./panels/sharing.ts";
import { showHint, showNotices, showProgress } from "./panels/status.ts";
import { Tabs } from "./panels/tabs.ts";
import type { Spot } from "./state/link.ts";
import type { Session } from "./state/session.ts";

const TABS = { World: Earth, Layers, Stages: Milestone, Import: Upload, Export: Download };
const PATIENCE_MS = 1500;

/** Tells the stylesheet how much the panels cover, and keeps what the visitor is looking at clear of them. */
function watchLayout(map: WorldMap): void {
    const [app, top, panel, card] = ["app", "top", "panel", "place"].map(byId);
    const measure = () => {
        const sheet = Math.max(panel.offsetHeight, card.offsetHeight);
        app.style.setProperty("--top", `${top.offsetTop + top.offsetHeight}px`);
        app.style.setProperty("--sheet", `${sheet}px`);
        app.classList.toggle("covered", !card.hidden || !byId("pages").hidden);
        if (map.pick.value) map.camera.reveal(map.pick.value.at);
        else if (!map.camera.hasRoamed) map.camera.goHome(false);
        map.refresh();
    };
    const observer = new ResizeObserver(measure);
    for (const each of [document.body, top, panel, card]) observer.observe(each);
}

function showActions(session: Session, map: WorldMap, look3d: (at: XY) => void): void {
    const { camera } = map;
    fill(
        byId("actions"),
        button("button floating primary", () => session.roll(), icon(Dices), "New world"),
        button(
            "button floating",
            () => look3d(map.pick.value?.at ?? [camera.spot[0], camera.spot[1]]),
            icon(Box),
            "3D",
        ),
        button("button floating", () => sculpt(session), icon(Brush), "Sculpt"),
        el(
            "a",
            { class: "button floating", href: "game/", title: "A small game made with Cuesta" },
            icon(Gamepad2),
            "Play",
        ),
        button("button floating", () => offerLink(session, map), icon(Link), "Share"),
    );
    fill(
        byId("zoom"),
        iconButton(Plus, "Zoom in", () => camera.zoomBy(1)),
        iconButton(Minus, "Zoom out", () => camera.zoomBy(-1)),
        iconButton(Scan, "Whole world", () => camera.goHome()),
    );
}

/** The panels' pages would hold up the first picture, so they wait for it, unless it is slow or they are asked for. */
function mapOrPatience(map: WorldMap, tabs: Tabs): Promise<void> {
    const first = tabs.open.value;
    return new Promise((resolve) => {
        void map.appeared.then(resolve);
        tabs.open.watch((title) => title !== first && resolve());
        setTimeout(resolve, PATIENCE_MS);
    });
}

/** `at` is where the link that opened the page looked. */
export async function startApp(session: Session, at?: Spot): Promise<void> {
    showProgress(session);
    showNotices(session);
    const tabs = new Tabs();
    for (const [title, shape] of Object.entries(TABS)) tabs.add(title, shape);
    tabs.open.value = isNarrow() || isLow() ? undefined : "World";
    const map = new WorldMap(session);
    const look3d = (place: XY) => void (map.plane && see3d(session, map.plane.toWorld(map.plane.within(place))));
    const fly = (landmark: Landmark) => {
        if (isNarrow()) tabs.open.value = undefined;
        if (landmark.type === "cave") void session.look({ style: "caves" });
        map.visit(landmark);
    };
    showActions(session, map, look3d);
    showSearch(map, fly);
    showHint(session, map, fly);
    watchLayout(map);
    session.scene.watch((scene) => {
        if (scene && at) map.camera.goTo(at, false);
        if (scene) at = undefined;
    });
    followAddress(session, map);
    takeDrops(session, map, tabs);

    await mapOrPatience(map, tabs);
    const { furnishPanels } = await import("./panels/furnish.ts");
    await furnishPanels(session, map, tabs, { visit: fly, see3d: look3d });
}
