// The card that describes whatever place was tapped.
import type { Place, RemoteWorld, Tables, XY } from "cuesta";
import { Box, Pickaxe, X, ZoomIn } from "lucide";
import { button, byId, choice, el, figures, fill, icon, iconButton, note, type Child } from "../dom.ts";
import { distance, type Landmark } from "../map/landmarks.ts";
import type { Pick, WorldMap } from "../map/map.ts";
import type { Plane } from "../map/plane.ts";
import type { View } from "../state/design.ts";
import type { Session } from "../state/session.ts";
import { amountText, heightText, hexColour, lengthText, numberText, titled } from "../words.ts";
import { classTitle, layerTitle } from "./catalogue.ts";
import { climateChart, rockColumn } from "./charts.ts";

export interface PlaceActions {
    visit(landmark: Landmark): void;
    see3d(at: XY): void;
}

const CLOSE_SPAN_M = 500;
const MOST_CAVES = 3;
/** What a region knows better than its world. */
const CLOSE_LAYERS = ["elevation", "water", "water_level", "biome", "soil", "slope", "land_use", "passages"];

/** Close up, the world's nearest sample may be far off, even across a shore. */
async function survey(world: RemoteWorld, plane: Plane, at: XY, pixel_m: number): Promise<Place> {
    const [x_m, y_m] = plane.toWorld(at);
    const place = await world.place(x_m, y_m, { priority: 2 });
    const cell_m = Math.max(2 ** Math.round(Math.log2(pixel_m)), 1);
    if (world.manifest.parent || cell_m > world.manifest.cell_m / 2) return place;
    const region = await world.region({ at: [x_m - cell_m, at[1] - cell_m], size: 3, cell_m }, { priority: 2 });
    try {
        const close = await region.place(x_m, at[1], { priority: 2 });
        return { ...place, ...Object.fromEntries(CLOSE_LAYERS.map((name) => [name, close[name]])) };
    } finally {
        region.free();
    }
}

function whereabouts(plane: Plane, at: XY): string {
    const [x_m, y_m] = plane.toWorld(at);
    if (!plane.lap_m) return `${lengthText(x_m)} east, ${lengthText(y_m)} south`;
    const [south, east] = [
        (plane.southRadians(at[1]) * 180) / Math.PI,
        (360 * (x_m - plane.bounds.west)) / plane.lap_m - 180,
    ];
    return `${Math.abs(south).toFixed(1)}° ${south > 0 ? "S" : "N"}, ${Math.abs(east).toFixed(1)}° ${east > 0 ? "E" : "W"}`;
}

function introduce({ type, kind, detail, feature }: Landmark): string {
    const meaning = feature.meaning ? ` Its name means “${feature.meaning}”.` : "";
    if (type !== "settlement") return `${detail}.${meaning}`;
    const rank = feature.is_capital ? ", and a capital" : feature.is_port ? ", and a port" : "";
    return `A ${kind} of ${numberText(Number(feature.population))} people${rank}.${meaning}`;
}

function groundTitle(place: Place): string {
    if (place.water !== "land" && place.biome !== "sea_ice") return titled(String(place.water));
    return titled(String(place.land_use && place.land_use !== "wild" ? place.land_use : (place.biome ?? "land")));
}

/** The value of the layer that the map shows. */
function shownValue(place: Place, { layer, month = 1 }: View, tables: Tables): Child {
    const value = layer && [place[layer]].flat().at(Array.isArray(place[layer]) ? month - 1 : 0);
    if (!layer || value === undefined) return undefined;
    const unit = tables.layers.find(({ name }) => name === layer)?.unit ?? "";
    return el(
        "p",
        {},
        `${layerTitle(layer)}: `,
        el("b", {}, typeof value === "number" ? amountText(value, unit) : classTitle(layer, String(value))),
    );
}

function passagesBelow(place: Place): Child[] {
    const passages = (place.passages ?? []) as { kind: string; floor_depth_m: number; is_flooded: number }[];
    const lines = passages.map(
        ({ kind, floor_depth_m, is_flooded }) =>
            `Right below: ${is_flooded ? "a flooded" : "a cave’s"} ${kind}, ${heightText(floor_depth_m)} down.`,
    );
    return [...new Set(lines)].slice(0, MOST_CAVES).map((line) => el("p", {}, line));
}

const part = (title: string, ...children: Child[]) => el("section", {}, el("h3", {}, title), ...children);

function nature(place: Place, tables: Tables): Child[] {
    const depth_m = Number(place.water_level) - place.elevation;
    const rocks = tables.layers.find(({ name }) => name === "rock")?.legend;
    const colourOf = (rock: string) => hexColour(rocks?.find(({ name }) => name === rock)?.colour ?? 0x999999);
    const [warmth, rain] = [place.temperature_monthly, place.precipitation_monthly] as (number[] | undefined)[];
    const isUnderWater = place.water === "sea" || place.water === "lake";
    return [
        figures([
            isUnderWater ? ["Depth", heightText(depth_m)] : ["Height", heightText(place.elevation)],
            ["Year’s mean", `${Number(place.temperature).toFixed(1).replace("-", "−")} °C`],
            ["Year’s rain", amountText(Math.round(Number(place.precipitation)), "mm")],
        ]),
        warmth &&
            rain &&
            part(
                place.koppen === "sea"
                    ? "Climate"
                    : `Climate · ${classTitle("koppen", String(place.koppen)).replace(/ \(.*/, "")}`,
                climateChart(warmth, rain),
            ),
        place.rock_column?.length > 0 &&
            part(
                isUnderWater ? "Under the bed" : `Underfoot · ${titled(String(place.soil))}`,
                rockColumn(place.rock_column, colourOf),
            ),
    ];
}

function cavesNear(map: WorldMap, at: XY, visit: PlaceActions["visit"]): HTMLElement {
    const plane = map.plane!;
    const caves = map.landmarks.value
        .filter(({ type }) => type === "cave")
        .map((cave) => ({
            cave,
            away_m: distance(at, plane.nearest(cave.at, at[0])) * plane.groundScale((at[1] + cave.at[1]) / 2),
        }))
        .sort((a, b) => a.away_m - b.away_m)
        .slice(0, MOST_CAVES);
    const rows = caves.map(({ cave, away_m }) => {
        const facts = [
            titled(String(cave.feature.kind)),

            away_m < 10 ? "here" : `${lengthText(Math.round(away_m))} away`,
        ];
        return choice(Pickaxe, cave.name, facts.join(" · "), () => visit(cave));
    });
    return part(
        "Nearest caves",
        rows.length > 0 ? el("div", { class: "stack" }, ...rows) : note("This world has none."),
    );
}

export function showPlaces(session: Session, map: WorldMap, tables: Tables, actions: PlaceActions): void {
    const card = byId("place");
    const close = () => {
        map.pick.value = undefined;
        byId("map").focus();
    };
    const describe = ({ at, landmark }: Pick, place: Place, view: View) => {
        const plane = map.plane!;
        const closer = () =>
            map.camera.goTo([
                ...at,
                Math.min(map.camera.spot[2] / 2, landmark?.span_m ?? CLOSE_SPAN_M / plane.groundScale(at[1])),
            ]);
        const titles = el(
            "div",
            { class: "grow" },
            el("h2", {}, landmark?.name ?? groundTitle(place)),
            note(landmark ? introduce(landmark) : whereabouts(plane, at)),
        );
        fill(
            card,
            el("header", { class: "row" }, titles, iconButton(X, "Close", close)),
            el(
                "div",
                { class: "row" },
                button("button grow", closer, icon(ZoomIn), "Go closer"),
                button("button grow", () => actions.see3d(at), icon(Box), "See in 3D"),
            ),
            shownValue(place, view, tables),
            ...passagesBelow(place),
            ...nature(place, tables),
            cavesNear(map, at, actions.visit),
        );
    };
    map.pick.watch(async (pick) => {
        const scene = session.scene.value;
        if (!pick || !scene) return void (card.hidden = true);
        try {
            const place = await survey(scene.world, map.plane!, pick.at, 1 / map.camera.destination.pixels_per_m);
            if (pick !== map.pick.value) return;
            describe(pick, place, scene.view);
            card.hidden = false;
            card.scrollTop = 0;
            card.focus({ preventScroll: true });
        } catch (failure) {
            if (pick === map.pick.value) session.complain("That place cannot be described.", failure);
        }
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && !card.hidden && byId("overlay").hidden && close());
}
