"""Tiled's own programs read the format tiled. tmxrasterizer succeeds even without a tileset, so pixels are checked."""

import json
import os
import subprocess
import unittest
from xml.etree import ElementTree

import numpy as np
from command_line import CommandLineTest
from PIL import Image
from tile_maps import TileMap

STEPS = ("cliff", "waterfall", "ramp", "stairs")


class TiledTest(CommandLineTest):
    def run_tiled(self, *words: str) -> None:
        homes = {name: str(self.folder) for name in ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME")}
        subprocess.run(words, cwd=self.folder, check=True, capture_output=True, timeout=120,
                       env={**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"})

    def export(self, world: str, *words: object) -> TileMap:
        self.run_cuesta("export", world, "--format", "tiled", "--out", "map", *words)
        return TileMap(self.folder / "map/map.tmj")

    def rasterized(self, *words: str, name: str = "map/map.tmj") -> np.ndarray:
        self.run_tiled("tmxrasterizer", "--no-smoothing", *words, name, "seen.png")
        return np.asarray(Image.open(self.folder / "seen.png").convert("RGBA")).astype(int)

    def composed(self, tile_map: TileMap, layers: list) -> np.ndarray:
        pictures = {}
        for tileset in tile_map.json["tilesets"]:
            sheet, side = Image.open(self.folder / "map" / tileset["image"]).convert("RGBA"), tileset["tilewidth"]
            for tile in range(tileset["tilecount"]):
                y, x = (side * index for index in divmod(tile, tileset["columns"]))
                pictures[tileset["firstgid"] + tile] = sheet.crop((x, y, x + side, y + side))
        canvas = Image.new("RGBA", (16 * tile_map.width + 96, 16 * tile_map.height + 96))
        for layer in (layer for layer in layers if layer["visible"]):
            for index, gid in enumerate(layer.get("data", [])):
                if gid:
                    row, col = divmod(index, tile_map.width)
                    canvas.alpha_composite(pictures[gid], (48 + 16 * col, 48 + 16 * row))
            for each in sorted((each for each in layer.get("objects", []) if each["visible"]), key=lambda each: each["y"]):
                canvas.alpha_composite(pictures[each["gid"]], (48 + each["x"], 48 + each["y"] - each["height"]))
        return np.asarray(canvas).astype(int)[48:-48, 48:-48]

    def assert_drawn_as_stated(self, tile_map: TileMap, layers: list, least_colours: int) -> None:
        (self.folder / "map/shown.tmj").write_text(json.dumps({**tile_map.json, "layers": layers}))
        seen = self.rasterized(name="map/shown.tmj")
        self.assertEqual(seen[..., 3].min(), 255, "the map has a hole")
        self.assertGreater(len(np.unique(seen[..., :3] @ [65536, 256, 1])), least_colours)
        self.assertLessEqual(abs(seen - self.composed(tile_map, layers)).max(), 3)

    def test_a_village_and_a_cave_are_drawn_as_stated(self) -> None:
        self.run_cuesta("generate", "--size", 65, "--set", "caves=4", "--out", "world")
        world = self.export("world")
        self.assert_drawn_as_stated(world, world.json["layers"], 60)
        cave = next(each for each in world.layers["caves"]["objects"] if "sea_cave" not in json.dumps(each))
        for name in (world.layers["settlements"]["objects"][0]["name"], cave["name"]):
            self.run_cuesta("region", "world", "--around", name, "--size", "49x41", "--out", "region")
            region = self.export("region")
            self.assert_drawn_as_stated(region, region.json["layers"], 40)
        level = next(layer for layer in region.json["layers"] if layer["type"] == "group")
        self.assert_drawn_as_stated(region, level["layers"], 10)

        self.run_tiled("tiled", "--export-map", "tmx", "map/map.tmj", "map/saved.tmx")
        sets = {each.get("name"): each for each in ElementTree.parse(self.folder / "map/saved.tmx").iter("wangset")}
        self.assertLessEqual({"grass", "water", "road", "cliff", "cave_wall"}, sets.keys())
        for each in sets.values():
            self.assertEqual((each.get("type"), len({tile.get("wangid") for tile in each.iter("wangtile")})), ("corner", 15))
        sheet = np.asarray(Image.open(self.folder / "map/tiles.png"))
        for tile in sets["road"].iter("wangtile"):  # clockwise from the top, so its corners are NE, SE, SW and NW
            y, x = (16 * index for index in divmod(int(tile.get("tileid")), 16))
            painted = sheet[[y, y + 15, y + 15, y], [x + 15, x + 15, x, x], 3] == 255
            self.assertEqual(list(painted), [colour == "1" for colour in tile.get("wangid").split(",")[1::2]])

    def import_letter_f(self) -> np.ndarray:
        south, east = np.mgrid[0:1:40j, 0:1:56j]
        strokes = (abs(east - 0.25) < 0.07) & (abs(south - 0.5) < 0.4) | (abs(south - 0.17) < 0.07) & (abs(east - 0.5) < 0.3)
        strokes |= (abs(south - 0.5) < 0.06) & (abs(east - 0.4) < 0.2)
        heights_m = (20 + 30 * east + 11 * south + 100 * strokes).astype(np.float32)
        np.save(self.folder / "f.npy", heights_m)
        self.run_cuesta("import", "f.npy", "--cell", 10, "--out", "world")
        return heights_m

    def test_the_letter_f_comes_back_unmirrored(self) -> None:
        heights_m = self.import_letter_f()
        tile_map = self.export("world", "--step", 100)
        stated = json.loads((self.folder / "map/height.json").read_text())
        code_m = (stated["max_m"] - stated["min_m"]) / 65535
        back_m = stated["min_m"] + code_m * np.asarray(Image.open(self.folder / "map/height.png"), dtype=float)
        self.assertLessEqual(abs(back_m - heights_m).max(), code_m)
        self.assertEqual((tile_map.about["cell_m"], tile_map.width, tile_map.height), (10, 55, 39))

        high = heights_m // tile_map.about["step_m"] > 0
        corners = high[:-1, :-1] + 2 * high[:-1, 1:] + 4 * high[1:, :-1] + 8 * high[1:, 1:]
        steps = {at: piece for kind in STEPS for at, piece in tile_map.pieces("steps", kind).items()}
        self.assertEqual(steps, {(col, row): corners[row, col] for row, col in zip(*np.nonzero(corners % 15))})
        is_drawn = self.rasterized("--show-layer", "steps")[..., 3].reshape(39, 16, 55, 16).any(axis=(1, 3))
        np.testing.assert_array_equal(is_drawn, corners % 15 > 0)

    def test_own_tiles_of_another_size(self) -> None:
        self.import_letter_f()
        sheet = np.zeros((22, 43, 3), np.uint8)
        sheet[1:21, 22:42] = (255, 0, 255)
        Image.fromarray(sheet).save(self.folder / "my.png")
        (self.folder / "set.json").write_text(json.dumps(
            {"image": "my.png", "tile_px": 20, "margin_px": 1, "spacing_px": 1, "classes": dict.fromkeys(STEPS, 1)}))
        tile_map = self.export("world", "--tileset", "set.json")
        seen = self.rasterized("--hide-layer", "houses")
        self.assertEqual(seen[..., 3].min(), 255)
        is_own = (seen == (255, 0, 255, 255)).all(axis=2).reshape(39, 20, 55, 20).all(axis=(1, 3))
        self.assertEqual({(col, row) for row, col in zip(*np.nonzero(is_own))}, set(tile_map.tiles("steps")))


if __name__ == "__main__":
    unittest.main()
