// Fills the panels with what comes from the library's tables.
import { tables as readTables } from "cuesta";
import { isLow, isNarrow } from "../dom.ts";
import type { WorldMap } from "../map/map.ts";
import type { Address } from "../state/address.ts";
import type { Library } from "../state/library.ts";
import type { Session } from "../state/session.ts";
import { showLegends } from "./legend.ts";
import { libraryPage } from "./library.ts";
import { openingPage } from "./opening.ts";
import { showPlaces, type PlaceActions } from "./place.ts";
import { savingPage } from "./saving.ts";
import { stagesPage } from "./stages.ts";
import type { Tabs } from "./tabs.ts";
import { viewsPage } from "./views.ts";
import { worldPage } from "./world.ts";

export async function furnishPanels(
    session: Session,
    map: WorldMap,
    tabs: Tabs,
    { address, library }: { address: Address; library: Library },
    actions: PlaceActions,
): Promise<void> {
    // Without WebAssembly there are no tables, and the session has already said why.
    const tables = await readTables().catch(() => undefined);
    if (!tables) return;
    const [views, stages] = [viewsPage(session, tables), stagesPage(session, map)];
    tabs.furnish("World", () => worldPage(session, tables, () => (tabs.open.value = "Import")));
    tabs.furnish("Layers", () => views.parts);
    tabs.furnish("Stages", () => stages.parts);
    const makeRoom = () => (isNarrow() || isLow()) && (tabs.open.value = undefined);
    tabs.furnish("Library", () => libraryPage(session, address, library, makeRoom));
    tabs.furnish("Import", () => openingPage(session, map, tabs));
    tabs.furnish("Export", () => savingPage(session, map, tables, () => tabs.open.value === "Export"));
    tabs.open.watch((title) => {
        if (title === "Layers") views.refresh();
        if (title === "Stages") stages.enter();
        else stages.leave();
        map.moved.value = undefined;
        map.refresh();
    });
    session.scene.watch(() => tabs.open.value === "Layers" && views.refresh());
    showLegends(session, map, tabs, tables);
    showPlaces(session, map, tables, actions);
}
