#!/usr/bin/python3
"""draw-landscapes.py CUESTA FOLDER: draws a zoom from planet to doorstep, and each landscape, into a folder."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

SEED = 2
ZOOM_CELLS_M = (3000, 300, 30, 3, 0.4)
ZOOM_SIDE = 420
SIDE, CELL_M = 513, 45
PICTURE = 280  # pixels high, for each landscape
EYE_M, NEAREST_M = 2, 200  # nearer ground would be only a few samples
SKY = np.array([196, 214, 232])
WORK = tempfile.TemporaryDirectory()

Field = NDArray[np.float64]


def run(*words: object) -> Path:
    """Returns the folder that the command wrote into."""
    out = Path(tempfile.mkdtemp(dir=WORK.name))
    subprocess.run([sys.argv[1], *map(str, words), "--out", out, "--quiet"], check=True)
    return out


def rendered(world: Path, width: int, *options: str) -> Image.Image:
    return Image.open(next(run("render", world, "--bare", "--width", width, *options).glob("*.png"))).convert("RGB")


def layer(arrays: Path, name: str) -> Field:
    return np.asarray(np.load(arrays / f"{name}.npy"), dtype=float)


def captioned(picture: Image.Image, text: str) -> Image.Image:
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 0, 6 * len(text) + 8, 14), fill="black")
    draw.text((4, 2), text, fill="white")
    return picture


def save(name: str, pictures: list[Image.Image], across: int) -> None:
    width, height = pictures[0].width + 3, pictures[0].height + 3
    sheet = Image.new("RGB", (across * width - 3, -(-len(pictures) // across) * height - 3), "white")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % across * width, index // across * height))
    sheet.save(Path(sys.argv[2]) / name, quality=78, optimize=True)


def sum_round(field: Field, reach: int) -> Field:
    for axis in (0, 1):
        field = np.sum([np.roll(field, shift, axis) for shift in range(-reach, reach + 1)], axis=0)
    return field


def sampled(field: Field, row: float, cols: Field) -> Field:
    top, left = int(row), cols.clip(0, SIDE - 2).astype(int)
    line = field[top] + (row - top) * (field[top + 1] - field[top])
    share = (cols - left).clip(0, 1).reshape(-1, *[1] * (field.ndim - 2))
    return np.asarray(line[left] + share * (line[left + 1] - line[left]))


def seen_from_the_ground(heights_m: Field, colours: Field, width: int) -> Image.Image:
    """Looks north from the most open place by the middle of the south edge, painting from far to near."""

    def openness(place: tuple[int, int]) -> float:
        row, col = place
        return min(
            float(heights_m[place] - heights_m[row - away, col - away // 2 : col + away // 2].max()) / (away + 10)
            for away in range(4, 70, 5)
        )

    places = [(row, col) for row in range(SIDE - 110, SIDE - 2, 2) for col in range(SIDE // 3, 2 * SIDE // 3, 2)]
    eye_row, eye_col = max(places, key=openness)
    eye_m = heights_m[eye_row, eye_col] + EYE_M
    aside, lines = np.linspace(-0.42, 0.42, width), np.arange(PICTURE)[:, None]
    pixels = np.tile(SKY + (lines[..., None] - PICTURE / 3) / 5, (1, width, 1))
    for away in np.geomspace(eye_row, NEAREST_M / CELL_M, 500):
        row, cols = max(eye_row - away, 0), eye_col + away * aside
        top = 0.4 * PICTURE - (sampled(heights_m, row, cols) - eye_m) / (away * CELL_M) * width / 0.84
        haze = 1 - np.exp(-away * CELL_M / 45e3)
        pixels = np.where((lines >= top)[..., None], sampled(colours, row, cols) * (1 - haze) + SKY * haze, pixels)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def draw_landscapes(world: Path, arrays: Path, about: Any) -> None:
    kinds, is_land, heights_m = layer(arrays, "landscape"), layer(arrays, "water") == 0, layer(arrays, "elevation")
    is_land[: len(kinds) // 6] = is_land[-len(kinds) // 6 :] = False
    ruggedness = np.hypot(*np.gradient(heights_m.clip(0)))
    pictures = []
    for code, kind in list(enumerate(about["layers"]["landscape"]["legend"]))[2:]:
        is_kind = is_land & (kinds == code)
        merit = is_kind * (sum_round(is_kind.astype(float), 1) + ruggedness / ruggedness.max())
        row, col = np.unravel_index(merit.argmax(), merit.shape)
        middle = f"{col * about['cell_m']},{row * about['cell_m']}"
        region = run("region", world, "--around", middle, "--size", SIDE, "--cell", CELL_M)
        above = rendered(region, SIDE, "--style", "close_up").resize((SIDE, SIDE))
        ground_m = layer(run("export", region, "--format", "npy"), "water_level")
        pair = Image.new("RGB", (5 * PICTURE // 2, PICTURE))
        pair.paste(above.resize((PICTURE, PICTURE), Image.Resampling.LANCZOS))
        pair.paste(seen_from_the_ground(ground_m, np.asarray(above, dtype=float), 3 * PICTURE // 2), (PICTURE, 0))
        pictures.append(captioned(pair, kind))
    save("landscapes.jpg", pictures, 2)


def draw_zoom(world: Path, arrays: Path, about: Any) -> None:
    """Toward the settlement with the most rugged land round it."""
    ruggedness = sum_round(np.hypot(*np.gradient(layer(arrays, "elevation").clip(0))), 1)
    towns = json.loads((arrays / "features.json").read_text())["settlements"]
    town = max(towns, key=lambda it: ruggedness[round(it["at"][1] / about["cell_m"]), round(it["at"][0] / about["cell_m"])])
    whole = np.asarray(rendered(world, 2 * ZOOM_SIDE, "--style", "natural"))
    west = round(town["at"][0] / (about["width"] * about["cell_m"]) * 2 * ZOOM_SIDE) - ZOOM_SIDE // 2
    pictures = [captioned(Image.fromarray(np.roll(whole, -west, 1)[:, :ZOOM_SIDE].copy()), "half a planet")]
    for cell_m in ZOOM_CELLS_M:
        region = run("region", world, "--around", f"{town['at'][0]},{town['at'][1]}", "--size", ZOOM_SIDE, "--cell", cell_m)
        picture = rendered(region, ZOOM_SIDE, "--style", "close_up")
        pictures.append(captioned(picture, f"{ZOOM_SIDE * cell_m / 1000:.4g} km"))
    save("planet-to-doorstep.jpg", pictures, 3)


if __name__ == "__main__":
    planet = run("generate", "--preset", "planet", "--seed", SEED)
    exported = run("export", planet, "--format", "npy")
    for draw_sheet in (draw_landscapes, draw_zoom):
        draw_sheet(planet, exported, json.loads((exported / "world.json").read_text()))
