"""What `cuesta bake` does with the files that it finds in its folder."""

import fcntl
import itertools
import os
import shutil
import subprocess
import unittest

from command_line import CommandLineTest, contents
from PIL import Image

PNG = ("--format", "png", "--cell", 250, "--tile", 17)
XYZ = ("--format", "xyz", "--cell", 100, "--tile", 64)


class Folders(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.run_cuesta("generate", "--size", 33, "--out", "island")
        self.out = self.folder / "t[i]les"

    def words(self, *options):
        return ["bake", "island", "--out", self.out.name, *options]

    def fresh(self, *options):
        shutil.rmtree(self.folder / "fresh", ignore_errors=True)
        self.run_cuesta(*self.words(*options), "--out", "fresh")
        return contents(self.folder / "fresh")

    def assert_refused_untouched(self, options, *mentions):
        before = contents(self.out)
        self.assert_refused(1, self.words(*options), *mentions)
        self.assertEqual(contents(self.out), before)

    def test_other_options_replace_the_whole_bake(self):
        self.out.mkdir()
        (self.out / "notes.txt").write_text("mine")
        unreal = ("--format", "unreal", "--cell", 8, "--tile", 17, "--at", "4000,4000", "--extent", "256x128")
        for options in (PNG, (*PNG, "--cell", 500), XYZ, unreal, (*PNG, "--format", "tiled"), PNG):
            self.run_cuesta(*self.words(*options))
            self.assertEqual(contents(self.out), {**self.fresh(*options), "notes.txt": b"mine"}, options)
            self.assertTrue(all(any(path.iterdir()) for path in self.out.rglob("*") if path.is_dir()))

    def test_shards_replace_a_bake_together(self):
        self.run_cuesta(*self.words(*PNG, "--cell", 100))
        (self.out / "x4_y4/height.png.0123456789abcdef.part").write_text("a killed run's")
        words = [os.environ["CUESTA"], *map(str, self.words(*PNG, "--quiet", "--shard"))]
        shards = [subprocess.Popen([*words, f"{shard}/4"], cwd=self.folder) for shard in (1, 2, 3, 4)]
        self.assertEqual([shard.wait() for shard in shards], [0, 0, 0, 0])
        self.assertEqual(contents(self.out), self.fresh(*PNG))

    def test_a_running_bake_is_not_cleared(self):
        self.run_cuesta(*self.words(*PNG))
        with (self.out / "bake.json").open() as plan:
            fcntl.flock(plan, fcntl.LOCK_SH)
            self.assert_refused_untouched((*PNG, "--cell", 500), "is running")
            self.run_cuesta(*self.words(*PNG))

    def test_somebody_elses_files_are_refused(self):
        for options, name in ((XYZ, "index.html"), (XYZ, "1/0/1.png"), (PNG, "index.json"), (PNG, "x1_y1/height.png")):
            shutil.rmtree(self.out, ignore_errors=True)
            (self.out / name).parent.mkdir(parents=True)
            (self.out / name).write_text("mine")
            self.assert_refused_untouched(options, name, "--force")
            self.run_cuesta(*self.words(*options, "--force"))
            self.assertEqual(contents(self.out), self.fresh(*options))

    def test_a_changed_file_of_the_same_size_is_neither_trusted_nor_lost(self):
        cases = ((PNG, "x1_y1/height.png"), (PNG, "x0_y1/tile.json"), (XYZ, "1/1/0.png"), (XYZ, "index.html"))
        for (options, name), more in itertools.product(cases, ((), ("--tile", 65))):
            shutil.rmtree(self.out, ignore_errors=True)
            self.run_cuesta(*self.words(*options))
            whole = contents(self.out)
            changed = bytearray(whole[name])
            changed[-6 if name.endswith(".json") else len(changed) // 2] ^= 1  # a digit, since spaces do not count
            (self.out / name).write_bytes(changed)
            if not more or name != "x0_y1/tile.json":  # a tile without a sound receipt is nobody's, and may stay
                self.assert_refused_untouched((*options, *more), name, "--force")
            self.run_cuesta(*self.words(*options, "--force"))
            self.assertEqual(contents(self.out), whole)

    def test_a_changed_tile_outside_the_new_bake_is_kept(self):
        self.run_cuesta(*self.words(*PNG))
        (self.out / "x1_y1/height.png").write_text("mine")
        self.assertIn("x1_y1/height.png is kept", self.run_cuesta(*self.words(*PNG, "--cell", 500, "--force")).stderr)
        self.assertEqual(contents(self.out), {**self.fresh(*PNG, "--cell", 500), "x1_y1/height.png": b"mine"})

    def test_what_a_power_cut_leaves_is_made_again(self):
        for options, name in ((PNG, "x1_y1/height.png"), (XYZ, "1/1/0.png"), (XYZ, "index.html")):
            self.run_cuesta(*self.words(*options))
            whole = contents(self.out)
            for kept in (0, len(whole[name]) // 2):
                (self.out / name).write_bytes(whole[name][:kept].ljust(len(whole[name]), b"\0"))
                self.run_cuesta(*self.words(*options))
                self.assertEqual(contents(self.out), whole)

    def test_a_sealed_picture_is_a_sound_png(self):
        self.run_cuesta(*self.words(*XYZ))
        with Image.open(self.out / "0/0/0.png") as picture:
            picture.verify()
        with Image.open(self.out / "0/0/0.png") as picture:
            self.assertRegex(picture.text["Cuesta"], "^[0-9a-f]{16} [0-9a-f]{16}$")

    def test_an_input_is_never_replaced(self):
        self.out.mkdir()
        (self.out / "index.json").write_text("[]")
        self.assert_refused_untouched((*PNG, "--species", self.out / "index.json", "--force"), "index.json is an input")


if __name__ == "__main__":
    unittest.main()
