// The walker: a sprite that glides from tile to tile.
import Phaser from "phaser";
import type { Lattice } from "./lattice.ts";
import { TILE_PX, type Spot } from "./spots.ts";

/** In tiles a second. The hero breaks into a run over the first few steps. */
const [WALKING, RUNNING, GAIN_A_STEP] = [8, 14, 2];
const INKS = { k: "#33262e", r: "#d8484a", R: "#a03438", y: "#ffd75a", h: "#6a4432", f: "#f8cca0", b: "#4878c8", B: "#345898", n: "#b8844c", s: "#1c243850" }; // prettier-ignore

// Facing south, north and east; west is east mirrored. Rows end in a slash.
const BODIES = [
    "     kkkk y/   kkrrrrkyk/  krrrrrrrrk/ kRRRRRRRRRRk/  khhffhfhhk/  khfkffkfhk/  kffkffkffk/   kffffffk/   kkyyyykk/  kbbbyybbbk/ kfkbbbbbbkfk/  kkBnyynBkk",
    "   y kkkk/  kykrrrrkk/  krrrrrrrrk/ kRRRRRRRRRRk/  khhhhhhhhk/  khhhhhhhhk/  kfhhhhhhfk/   khhhhhhk/   kkyyyykk/  kbknnnnkbk/ kfkknyynkkfk/  kkBknnkBkk",
    "  y  kkkk/  kykrrrrkk/  krrrrrrrrk/  kRRRRRRRRRRk/  khhhhfhffk/  khhhfffkfk/  khhffffkfk/   khfffffk/  kkkyyyykk/ knnkbbybk/ knnkbffbk/  kkkBnnBk",
];
const LEGS = [
    "   kBBkkBBk/  skhhkkhhks/  sskksskkss/   ssssssss",
    "   kBBkkhhk/  skBBkskkss/  skhhksssss/   skksssss",
    "   khhkkBBk/  sskkskBBks/  ssssskhhks/   ssssskks",
];
const [WIDTH, HEIGHT] = [14, 16];

function drawHero(textures: Phaser.Textures.TextureManager): void {
    const sheet = textures.createCanvas("hero", WIDTH * BODIES.length * LEGS.length, HEIGHT)!;
    BODIES.flatMap((body) => LEGS.map((legs) => `${body}/${legs}`)).forEach((picture, frame) => {
        picture.split("/").forEach((line, y) => {
            [...line].forEach((ink, x) => {
                sheet.context.fillStyle = INKS[ink as keyof typeof INKS] ?? "transparent";
                sheet.context.fillRect(frame * WIDTH + x, y, 1, 1);
            });
        });
        sheet.add(frame, 0, frame * WIDTH, 0, WIDTH, HEIGHT);
    });
    sheet.refresh();
}

export class Hero {
    readonly sprite: Phaser.GameObjects.Image;
    /** The tile that the hero is on, or is stepping onto. */
    spot: Spot;
    #from: Spot;
    #seconds = 0;
    #secondsLeft = 0;
    #facing = 0;
    #speed = WALKING;

    constructor(
        scene: Phaser.Scene,
        private readonly lattice: Lattice,
        spot: Spot,
    ) {
        drawHero(scene.textures);
        this.spot = this.#from = spot;
        this.sprite = scene.add.image(0, 0, "hero", 0).setOrigin(0.5, 1);
    }

    /** Spends `seconds` walking. At each tile it asks `next` where to step, and stands still if that gives nothing. */
    walk(seconds: number, next: () => Spot | undefined): void {
        this.#secondsLeft -= seconds;
        while (this.#secondsLeft <= 0) {
            const to = next();
            this.#from = this.spot;
            if (!to) {
                this.#secondsLeft = 0;
                this.#speed = WALKING;
                break;
            }
            const [east, south] = [to.col - this.spot.col, to.row - this.spot.row];
            this.#facing = east ? 2 : south < 0 ? 1 : 0;
            this.sprite.setFlipX(east < 0);
            this.spot = to;
            this.#seconds = Math.hypot(east, south) / this.#speed;
            this.#speed = Math.min(this.#speed + GAIN_A_STEP, RUNNING);
            this.#secondsLeft += this.#seconds;
        }
        const left = this.#secondsLeft && this.#secondsLeft / this.#seconds;
        const legs = left ? [1, 0, 2, 0][Math.floor(this.sprite.scene.time.now / 80) % 4] : 0;
        const [to, from] = [this.spot, this.#from].map((spot) => this.lattice.pixelOf(spot));
        const x = Math.round(Phaser.Math.Linear(to[0], from[0], left)) + TILE_PX / 2;
        const y = Math.round(Phaser.Math.Linear(to[1], from[1], left)) + TILE_PX - 1;
        this.sprite.setPosition(x, y).setDepth(y);
        this.sprite.setFrame(this.#facing * LEGS.length + legs);
    }
}
