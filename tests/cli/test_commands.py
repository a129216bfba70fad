import json
import unittest
import xml.etree.ElementTree

import numpy as np
from command_line import CommandLineTest
from PIL import Image

SMALL = ("--size", "48x33")


class Commands(CommandLineTest):
    def test_generate_then_info_and_export_agree(self):
        made = self.json_of("generate", *SMALL, "--seed=18446744073709551615", "--out", "a b/é")
        self.assertEqual((made["width"], made["height"], made["seed"]), (48, 33, "18446744073709551615"))
        self.assertGreater(made.pop("timings_ms")["total"], 0)
        self.assertEqual(self.json_of("info", "a b/é/world.cuesta"), made)

        written = self.json_of("export", "a b/é", "--format", "npy", "--out", "npy")
        self.assertEqual(sorted(written), sorted(f"npy/{path.name}" for path in (self.folder / "npy").glob("[!.]*")))
        self.assertEqual(json.loads((self.folder / "npy/world.json").read_text()), made)
        for layer in made["layers"]:
            self.assertEqual(np.load(self.folder / f"npy/{layer}.npy").shape[-2:], (33, 48))
        river = json.loads((self.folder / "npy/features.json").read_text())["rivers"][0]
        self.assertEqual(len(river["points"]), len(river["width_m"]))

        elevation = np.load(self.folder / "npy/elevation.npy")
        place = self.json_of("info", "a b/é", "--at", f"{20 * made['cell_m']},{10 * made['cell_m']}")
        self.assertAlmostEqual(place["elevation"], elevation[10, 20], places=2)

        self.run_cuesta("export", "a b/é", "--format", "png", "--out", "png")
        about = json.loads((self.folder / "png/height.json").read_text())
        step = (about["max_m"] - about["min_m"]) / 65535
        heights = about["min_m"] + step * np.array(Image.open(self.folder / "png/height.png"), float)
        self.assertLess(np.abs(heights - elevation).max(), 0.51 * step + 1e-4)

    def test_a_recipe_reproduces_its_world_and_a_manifest_is_refused(self):
        seed = 'Zoë\'s </script> "isle" \\ 島'
        made = self.json_of("generate", *SMALL, "--preset", "archipelago", "--seed", seed, "--set", "waves=0.123456789123")
        self.assertEqual(made["seed"], seed)
        text = (self.folder / "out/recipe.json").read_text()
        self.assertNotIn("<", text)
        spellings = [text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16")]
        for spelling in spellings:
            (self.folder / "recipe.json").write_bytes(spelling)
            self.assertEqual(self.json_of("generate", "--recipe", "recipe.json", "--threads", 3)["hash"], made["hash"])
        self.assertNotEqual(self.json_of("generate", "--recipe", "recipe.json", "--seed", 2)["hash"], made["hash"])
        (self.folder / "world.json").write_text(json.dumps(made))
        self.assertIn("recipe.json", self.run_cuesta("generate", "--recipe", "world.json", status=2).stderr)

    def test_a_recipe_limits_its_tries(self):
        (self.folder / "recipe.json").write_text(json.dumps({"size": 33, "require": ["lakes>=900"], "tries": 3}))
        self.assertRegex(self.run_cuesta("generate", "--recipe", "recipe.json", status=1).stderr, r"\b3\b")

    def test_a_required_world_meets_its_conditions_and_reproduces_directly(self):
        first = self.json_of("generate", *SMALL)["figures"]["longest_river_m"]
        made = self.json_of("generate", *SMALL, "--require", f"longest_river_m >= {1.15 * first}", "--require", "peak_m<=900")
        self.assertGreaterEqual(made["figures"]["longest_river_m"], 1.15 * first)
        written = json.loads((self.folder / "out/recipe.json").read_text())
        self.assertNotIn("require", written)
        self.assertEqual(written["seed_search"]["require"][1], "peak_m<=900")
        self.assertEqual(self.json_of("generate", "--recipe", "out/recipe.json")["hash"], made["hash"])

    def test_every_layer_and_style_is_drawn(self):
        layers = self.json_of("generate", *SMALL)["layers"]
        styles = self.run_cuesta("render", "--help").stdout.split("Styles:\n")[1].split("\n\n")[0]
        choices = [("--layer", layer) for layer in layers] + [("--style", line.split()[0]) for line in styles.splitlines()]
        for choice in choices:
            [path] = self.json_of("render", "out", *choice, "--width", 240)
            picture = np.array(Image.open(self.folder / path))
            self.assertEqual(picture.shape[1:], (240, 3))
            self.assertGreater(picture.std(axis=(0, 1)).min(), 2, choice)
        [path] = self.json_of("render", "out", "--format", "svg", "--width", 240)
        self.assertTrue(xml.etree.ElementTree.parse(self.folder / path).getroot().tag.endswith("svg"))

    def test_the_past_is_drawn_and_the_crust_has_an_age(self):
        self.run_cuesta("generate", "--preset", "planet", "--size", 48)
        paths = [self.json_of("render", "out", "--ago", ago, "--width", 96, "--bare")[0] for ago in (2.5, 200)]
        self.assertEqual(paths, ["out/2.5-my-ago.png", "out/200-my-ago.png"])
        lately, long_ago = (np.array(Image.open(self.folder / path), float) for path in paths)
        self.assertGreater(abs(lately - long_ago).mean(), 10)
        self.assert_refused(2, ["render", "out", "--ago", 241], "0 to 240")
        self.run_cuesta("export", "out", "--format", "npy")
        age_my = np.load(self.folder / "out/crust_age.npy")
        self.assertTrue(0 <= age_my.min() < 20 and 1500 < age_my.max() < 4500)

    def test_help_and_settings(self):
        for command in ("generate", "render", "export", "info", "measure", "settings"):
            self.assertIn(command, self.run_cuesta("--help").stdout)
            self.assertIn(f"cuesta {command}", self.run_cuesta(command, "--help").stdout)
        names = [setting["name"] for setting in self.json_of("settings")["settings"]]
        self.assertEqual(names, list(self.json_of("generate", *SMALL)["settings"]))
        self.assertIn("hypsometry", self.json_of("measure", "out/world.cuesta"))


if __name__ == "__main__":
    unittest.main()
