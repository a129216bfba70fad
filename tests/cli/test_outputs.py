"""The one rule for every command's files: inputs and other people's work stay, and nothing stale does."""

import fcntl
import json
import os
import random
import re
import shutil
import subprocess
import unittest

import numpy as np
from command_line import CommandLineTest, contents
from PIL import Image

SMALL = ("--size", 33)
RECIPE = '{"size": 33, "require": ["peak_m>=1"]}'


class Outputs(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "out"
        rows, cols = np.mgrid[-1:1:33j, -1:1:33j]
        self.hill = np.clip(1 - 1.2 * np.hypot(rows, cols), 0, 1)
        Image.fromarray((self.hill * 65535).astype("u2")).save(self.folder / "hill.png")

    def names(self):
        return {name for name in contents(self.out) if not name.endswith(".receipt")}

    def put(self, name, text):
        self.out.mkdir(exist_ok=True)
        (self.out / name).write_text(text)

    def formats(self):
        return re.findall(r"^  (\w+) ", self.run_cuesta("export", "--help").stdout.split("Formats:")[1], re.M)[:-1]

    def assert_refused_untouched(self, words, *mentions):
        before = contents(self.folder)
        self.assert_refused(1, words, *mentions)
        self.assertEqual(contents(self.folder), before)

    def test_no_command_writes_over_its_input_under_any_name(self):
        self.run_cuesta("import", "hill.png")
        (self.folder / "link").symlink_to("out")
        (self.folder / "alias.cuesta").symlink_to("out/world.cuesta")
        region = ("--at", "0,0", *SMALL)
        for words, name in (
            (("region", "out", *region), "world.cuesta"),
            (("region", "alias.cuesta", *region, "--out", "link/."), "world.cuesta"),
            (("import", "out/map.png"), "map.png"),
            (("generate", *SMALL, "--uplift", "link/map.png"), "map.png"),
        ):
            for force in ((), ("--force",)):
                self.assert_refused_untouched([*words, *force], f"{name} is an input", "--out")

    def test_a_recipe_in_the_folder_makes_its_world_and_stays(self):
        self.put("recipe.json", RECIPE)
        made = self.json_of("generate", "--recipe", "out/recipe.json")
        self.assertEqual((self.out / "recipe.json").read_text(), RECIPE)
        self.assertEqual(self.json_of("info", "out")["hash"], made["hash"])
        self.assert_refused_untouched(["generate", "--recipe", "out/recipe.json", "--seed", 2, "--force"], "an input")
        self.assert_refused_untouched(["generate", *SMALL], "out/recipe.json", "--force")
        self.assertIn("does not make this world", self.run_cuesta("import", "hill.png").stderr)

    def test_our_own_recipe_stays_ours_after_it_was_an_input(self):
        self.run_cuesta("generate", *SMALL, "--land", "hill.png")
        before = contents(self.out)
        self.run_cuesta("generate", "--recipe", "out/recipe.json")
        self.assertEqual(
            {name: (self.out / name).read_bytes() for name in self.names()},
            {name: before[name] for name in ("world.cuesta", "map.png", "recipe.json", "recipe.land.png")},
        )
        self.run_cuesta("generate", *SMALL)
        self.assertEqual(self.names(), {"world.cuesta", "map.png", "recipe.json"})
        self.run_cuesta("import", "hill.png")
        self.assertEqual(self.names(), {"world.cuesta", "map.png"})

    def test_a_refusal_comes_before_the_work(self):
        self.put("map.png", "mine")
        self.assert_refused(1, ["generate", "--size", 16385], "out/map.png", "--force", timeout=60)
        self.assertEqual(self.names(), {"map.png"})

    def test_no_export_replaces_a_strangers_file_of_any_name_that_it_writes(self):
        self.run_cuesta("generate", *SMALL, "--out", "world")
        for name in self.formats():
            words = ["export", "world", "--format", name]
            written = self.json_of(*words)
            shutil.rmtree(self.out)
            for path in random.Random(1).sample(written, min(len(written), 4)):
                self.put(os.path.basename(path), "mine")
                self.assert_refused_untouched(words, path, "--force")
                (self.folder / path).unlink()
            self.put(os.path.basename(written[0]), "mine")
            self.assertEqual(self.json_of(*words, "--force"), written)
            self.assertNotEqual((self.folder / written[0]).read_bytes(), b"mine")
            shutil.rmtree(self.out)

    def test_a_geotiff_export_leaves_the_source_alone(self):
        self.out.mkdir()
        Image.fromarray((self.hill * 400).astype("f4")).save(self.out / "elevation.tif")
        self.run_cuesta("import", "out/elevation.tif")
        self.assert_refused_untouched(["export", "out", "--format", "geotiff"], "out/elevation.tif", "--force")

    def test_an_edited_script_is_neither_replaced_nor_outdated(self):
        self.run_cuesta("generate", *SMALL)
        self.run_cuesta("export", "out", "--format", "godot")
        script = (self.out / "terrain.gd").read_text().replace("var", "VAR", 1)
        self.put("terrain.gd", script)
        for words in (
            ["export", "out", "--format", "godot"],
            ["export", "out", "--format", "unity"],
            ["generate", *SMALL],
        ):
            self.assert_refused_untouched(words, "out/terrain.gd has changed", "--force")
        self.run_cuesta("export", "out", "--format", "gltf")
        self.assertIn("terrain.gd is kept", self.run_cuesta("export", "out", "--format", "unity", "--force").stderr)
        self.assertEqual((self.out / "terrain.gd").read_text(), script)
        self.assertNotIn("terrain.tscn", self.names())

    def test_a_link_is_not_written_through(self):
        self.out.mkdir()
        (self.out / "map.png").symlink_to("../hill.png")
        before = (self.folder / "hill.png").read_bytes()
        self.assert_refused_untouched(["generate", *SMALL], "out/map.png", "--force")
        self.run_cuesta("generate", *SMALL, "--force")
        self.assertEqual((self.folder / "hill.png").read_bytes(), before)

    def test_an_export_with_fewer_layers_leaves_no_old_one(self):
        self.run_cuesta("generate", "--preset", "planet", "--size", 64, "--out", "globe")
        self.run_cuesta("generate", *SMALL, "--out", "flat")
        for name in ("npy", "geotiff"):
            many = self.json_of("export", "globe", "--format", name)
            few = self.json_of("export", "flat", "--format", name)
            self.assertLess(len(few), len(many))
            self.assertCountEqual(few, [f"out/{name}" for name in self.names()])

    def test_a_heightmap_never_keeps_another_ones_sidecar(self):
        self.run_cuesta("generate", *SMALL, "--out", "world")
        self.run_cuesta("export", "world", "--format", "png")
        said = self.run_cuesta("export", "world", "--format", "unity", "--range", "-900,3000").stderr
        self.assertIn("removed the stale out/height.png", said)
        self.assertNotIn("height.png", self.names())
        self.assertEqual(json.loads((self.out / "height.json").read_text())["file"], "height.raw")

    def test_exports_that_agree_share_a_folder(self):
        self.run_cuesta("generate", *SMALL)
        paths = {path for name in ("npy", "geotiff", "png") for path in self.json_of("export", "out", "--format", name)}
        self.run_cuesta("render", "out", "--width", 64)
        self.assertLess(paths, {f"out/{name}" for name in self.names()})
        self.assertIn("world.cuesta", self.names())

    def test_a_new_world_removes_only_what_showed_the_old_one(self):
        self.run_cuesta("generate", *SMALL, "--seed", 5, "--out", "other")
        self.run_cuesta("generate", *SMALL)
        self.run_cuesta("export", "out", "--format", "npy")
        self.run_cuesta("render", "out", "--style", "atlas", "--width", 64)
        self.run_cuesta("export", "other", "--format", "gltf")
        self.put("notes.txt", "mine")
        before = self.names()
        self.run_cuesta("generate", *SMALL)
        self.assertEqual(self.names(), before)
        self.run_cuesta("generate", *SMALL, "--seed", 2)
        self.assertEqual(self.names(), {"world.cuesta", "map.png", "recipe.json", "terrain.glb", "notes.txt"})

    def test_an_export_that_is_imported_beside_itself_stays(self):
        self.run_cuesta("generate", *SMALL)
        self.run_cuesta("export", "out", "--format", "png")
        for seed in (1, 2):
            self.run_cuesta("import", "out/height.png", "--seed", seed)
            self.assertEqual(self.names(), {"world.cuesta", "map.png", "height.png", "height.json"})

    def test_only_dead_runs_lose_their_temporary_files(self):
        dead = {".cuesta.11.part", "rock.npy.11.part", "world.cuesta.12.part"}
        spared = {".cuesta.13.part", "map.png.13.part", "film.2024.part", "world.cuesta.part"}
        for name in dead | spared:
            self.put(name, "")
        with (self.out / ".cuesta.13.part").open() as marker:
            fcntl.flock(marker, fcntl.LOCK_EX)
            self.run_cuesta("generate", *SMALL)
        self.assertEqual(self.names(), {"world.cuesta", "map.png", "recipe.json", *spared})

    def test_runs_at_once_keep_each_others_files(self):
        self.run_cuesta("generate", *SMALL, "--out", "world")
        jobs = [["export", "--format", name] for name in ("npy", "geotiff", "png", "gltf")]
        jobs += [["render", "--layer", name, "--width", "64"] for name in ("rock", "soil", "biome")]
        runs = [subprocess.Popen([os.environ["CUESTA"], *job, "world", "--quiet"], cwd=self.folder) for job in jobs]
        self.assertEqual([run.wait() for run in runs], [0] * len(jobs))
        for job in jobs:
            self.run_cuesta(*job, "world", "--out", "in_turn")
        self.assertEqual(contents(self.out), contents(self.folder / "in_turn"))

    def test_any_run_of_commands_works_and_leaves_only_files_that_its_receipts_vouch_for(self):
        chance, formats = random.Random(7), self.formats()
        self.run_cuesta("generate", *SMALL, "--out", "other")
        self.run_cuesta("generate", *SMALL, "--seed", 2)
        self.put("notes.txt", "mine")
        for _ in range(30):
            world = chance.choice(["out", "other"])
            words = chance.choice(
                [
                    ["generate", *SMALL, "--seed", chance.randrange(3)],
                    ["import", "hill.png"],
                    ["region", "other", "--around", "4000,4000", *SMALL, "--cell", 50],
                    ["render", world, "--width", 64],
                    *[["export", world, "--format", chance.choice(formats)]] * 4,
                ]
            )
            self.run_cuesta(*words)
            listed = {name for path in self.out.glob("*.receipt") for name in json.loads(path.read_text())["checksums"]}
            self.assertEqual(self.names(), listed | {"notes.txt"}, words)


if __name__ == "__main__":
    unittest.main()
