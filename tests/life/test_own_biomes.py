"""A biome that only a recipe knows shows wherever a built-in one does."""

import json
import unittest
from pathlib import Path
from typing import Any

import numpy as np
from command_line import CommandLineTest
from PIL import Image
from tile_maps import TileMap

PURPLE = (0xA0, 0x30, 0xD0)
LOW_M, HIGH_M = 60, 400
FUNGAL = {
    "name": "fungal_wood",
    "colour": "#a030d0",
    "plants": {"trees": 0, "shrubs": 0.8},
    "travel_cost": 2,
    "soil": "peat",
    "cover": {"snow": 3, "mud": 1},
    "tile": "salt",
    "rule": {"height_m": [LOW_M, HIGH_M]},
}
ISLAND = {"seed": "5", "size": 65, "settings": {"settlements": 0}}


class OwnBiomes(CommandLineTest):
    def generate(self, *biomes: dict[str, Any], out: str = "world", **more: Any) -> Any:
        (self.folder / "mine.json").write_text(json.dumps({**ISLAND, "biomes": biomes, **more}))
        return self.json_of("generate", "--recipe", "mine.json", "--out", out)

    def layers_of(self, world: str, *names: str) -> list[np.ndarray]:
        """Classes come as their names."""
        self.run_cuesta("export", world, "--format", "npy", "--out", f"{world}-npy")
        folder = self.folder / f"{world}-npy"
        listed = json.loads((folder / "world.json").read_text())["layers"]
        values = [np.load(folder / f"{name}.npy") for name in names]
        return [
            np.array(listed[name]["legend"])[each] if "legend" in listed[name] else each
            for name, each in zip(names, values, strict=True)
        ]

    def purple_share(self, picture: str | Path) -> float:
        red, green, blue = np.asarray(Image.open(self.folder / picture).convert("RGB"), int).transpose(2, 0, 1)
        return float(np.mean((red > green + 10) & (blue > green + 25)))

    def assert_follows_its_rule(self, world: str) -> np.ndarray:
        biome, soil, height_m, water = self.layers_of(world, "biome", "soil", "elevation", "water")
        is_own = biome == "fungal_wood"
        np.testing.assert_array_equal(
            is_own, (height_m >= LOW_M) & (height_m <= HIGH_M) & ~np.isin(water, ["sea", "lake"])
        )
        self.assertGreater(is_own.mean(), 0.05)
        self.assertEqual(set(soil[is_own]), {"peat"})
        return is_own

    def make_region(self, is_own: np.ndarray) -> None:
        height_m = self.layers_of("world", "elevation")[0]
        row, col = np.unravel_index(np.argmin(np.where(is_own, height_m, np.inf)), is_own.shape)
        self.run_cuesta(
            "region", "world", "--around", f"{125 * col},{125 * row}", "--size", 97, "--cell", 4, "--out", "near"
        )

    def test_it_shows_in_the_map_a_region_godot_tiled_and_the_saved_file(self) -> None:
        made = self.generate(FUNGAL)
        (self.folder / "mine.json").unlink()
        self.assertEqual(self.json_of("info", "world")["layers"]["biome"]["legend"][-1], "fungal_wood")
        self.assertGreater(made["figures"]["biome.fungal_wood"], 0.2)
        self.assertEqual(
            self.json_of("generate", "--recipe", "world/recipe.json", "--out", "again")["hash"], made["hash"]
        )
        self.make_region(self.assert_follows_its_rule("world"))
        for world in ("world", "near"):
            is_own = self.assert_follows_its_rule(world)
            self.assertGreater(self.purple_share(f"{world}/map.png"), is_own.mean() / 3)
            saved = self.json_of("info", world, "--show", "content")["biomes"][-1]
            self.assertEqual((saved["name"], saved["travel_cost"], saved["tile"]), ("fungal_wood", 2, "salt"))

            self.run_cuesta("export", world, "--format", "godot", "--out", f"{world}-godot")
            splat = np.asarray(Image.open(self.folder / f"{world}-godot/splat1.png"), int)
            self.assertEqual((np.median(splat[is_own][:, 0]), np.median(splat[~is_own][:, 0])), (191, 0))
            self.assertGreater(self.purple_share(f"{world}-godot/colour.png"), is_own.mean() / 2)

            self.run_cuesta("export", world, "--format", "tiled", "--out", f"{world}-tiled")
            tile_map = TileMap(self.folder / f"{world}-tiled/map.tmj")
            salted = {spot for layer in tile_map.layers for spot in tile_map.pieces(layer, "salt")}
            self.assertGreater(len(salted), is_own.sum() / 2)
            self.assertTrue(
                all(is_own[row - tile_map.north :, col - tile_map.west :][:2, :2].any() for col, row in salted)
            )

    def test_every_style_export_and_query_knows_it(self) -> None:
        self.generate(FUNGAL, settings={})
        is_own = self.assert_follows_its_rule("world")
        row, col = np.argwhere(is_own)[0]
        self.assertIn("fungal_wood", json.dumps(self.json_of("info", "world", "--at", f"{125 * col},{125 * row}")))
        for style in ("atlas", "parchment"):
            self.run_cuesta("render", "world", "--style", style, "--width", 300)
        self.run_cuesta("render", "world", "--layer", "biome", "--bare", "--width", 130, "--out", "drawn")
        self.assertIn(PURPLE, set(Image.open(next((self.folder / "drawn").glob("*.png"))).convert("RGB").getdata()))
        self.run_cuesta("export", "world", "--format", "geotiff", "--out", "gis")
        self.assertIn("<Category>fungal_wood<", (self.folder / "gis/biome.tif.aux.xml").read_text())
        self.generate({**FUNGAL, "rule": {}}, settings={}, require=["biome.fungal_wood>=0.9"], tries=1)
        self.run_cuesta("export", "world", "--format", "gazetteer", "--out", "book")
        self.assertIn("fungal wood", (self.folder / "book/gazetteer.md").read_text())

    def test_a_region_finds_its_worlds_patches(self) -> None:
        rule = {"patchiness": [0, None], "patch_m": 900}
        self.generate({"name": "glade", "rule": rule}, settings={"sea_fraction": 0, "settlements": 0})
        self.run_cuesta("region", "world", "--at", "1000,1000", "--size", 97, "--cell", 62.5, "--out", "near")
        far, near = self.layers_of("world", "biome")[0][8:57, 8:57], self.layers_of("near", "biome")[0][::2, ::2]
        is_dry = (far != "lake") & (near != "lake")
        self.assertAlmostEqual((far[is_dry] == "glade").mean(), 0.5, delta=0.15)
        np.testing.assert_array_equal(far[is_dry] == "glade", near[is_dry] == "glade")

    def test_its_plants_are_its_own(self) -> None:
        self.generate({**FUNGAL, "rule": {}})
        self.run_cuesta("region", "world", "--around", "4000,4000", "--size", 65, "--cell", 2, "--out", "near")
        self.layers_of("near")
        forms = [plant["form"] for plant in json.loads((self.folder / "near-npy/features.json").read_text())["plants"]]
        self.assertGreater(len(forms), 50)
        self.assertLessEqual(set(forms), {"shrub", "succulent", "reed"})

    def test_a_built_in_biome_can_be_changed_or_replaced(self) -> None:
        self.generate(out="plain")
        before = self.layers_of("plain", "biome")[0]
        commonest = max(set(before.flat) - {"sea"}, key=lambda name: (before == name).sum())
        self.generate({"name": commonest, "colour": "#a030d0", "colour_share": 1})
        np.testing.assert_array_equal(self.layers_of("world", "biome")[0], before)
        self.assertGreater(
            self.purple_share("world/map.png"), self.purple_share("plain/map.png") + (before == commonest).mean() / 2
        )

        self.generate(
            {"name": "dunes", "rule": {"replaces": [commonest]}},
            {"name": "reef", "like": "sea", "rule": {"height_m": [-20, None]}},
        )
        after, height_m = self.layers_of("world", "biome", "elevation")
        np.testing.assert_array_equal(
            after,
            np.where((before == "sea") & (height_m >= -20), "reef", np.where(before == commonest, "dunes", before)),
        )

    def test_one_that_covers_nothing_is_reported(self) -> None:
        made = self.generate({"name": "lost"}, {"name": "high", "rule": {"height_m": [9000, None]}})
        self.assertRegex(
            " ".join(made["warnings"]), "'lost' covers none.*give it a \"rule\".*'high' covers none.*widen"
        )


if __name__ == "__main__":
    unittest.main()
