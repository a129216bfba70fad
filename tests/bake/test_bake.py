"""`cuesta bake` as a user meets it."""

import array
import json
import os
import resource
import shutil
import signal
import struct
import subprocess
import tempfile
import time
import unittest
import zlib
from pathlib import Path

from command_line import CommandLineTest, contents

CUESTA = os.environ["CUESTA"]


def png_rows(path: Path) -> list[bytes]:
    """Enough for Cuesta's own, whose rows are all differences from the row above."""
    data, packed, at = path.read_bytes(), b"", 8
    while at < len(data):
        length, kind = struct.unpack(">I4s", data[at:at + 8])
        packed += data[at + 8:at + 8 + length] if kind == b"IDAT" else b""
        at += 12 + length
    raw, height = zlib.decompress(packed), struct.unpack(">I", data[20:24])[0]
    size = len(raw) // height
    rows = [bytes(size - 1)]
    for start in range(0, len(raw), size):
        assert raw[start] == 2
        rows.append(bytes((above + step) & 255 for above, step in zip(rows[-1], raw[start + 1:start + size])))
    return rows[1:]


def height_codes(path: Path) -> list[tuple[int, ...]]:
    return [struct.unpack(f">{len(row) // 2}H", row) for row in png_rows(path)]


class BakeTest(CommandLineTest):
    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.island, cls.globe = Path(folder.name, "island"), Path(folder.name, "globe")
        for words in (["--size", 33, "--out", cls.island], ["--preset", "planet", "--size", 64, "--out", cls.globe]):
            subprocess.run([CUESTA, "generate", "--quiet", *map(str, words)], check=True)
        cls.small = ["bake", cls.island, "--format", "png", "--cell", 150, "--tile", 17]

    def read_json(self, name: str):
        return json.loads((self.folder / name).read_text())

    def assert_tiles_fit(self, folder: str) -> None:
        plan, index = self.read_json(f"{folder}/bake.json"), self.read_json(f"{folder}/index.json")
        self.assertEqual(len(index), plan["count"][0] * plan["count"][1])
        codes = {}
        for tile in index:
            home = Path(folder, tile["file"]).parent
            about = self.read_json(home / "height.json")
            for key in ("min_m", "max_m"):
                self.assertEqual(about[key], plan[key])
            self.assertEqual(about["origin_m"], tile["origin_m"])
            codes[tile["x"], tile["y"]] = height_codes(self.folder / home / "height.png")
        for (x, y), rows in codes.items():
            self.assertTrue(0 < min(map(min, rows)) and max(map(max, rows)) < 65535)
            if x > 0:
                self.assertEqual([row[0] for row in rows], [row[-1] for row in codes[x - 1, y]])
            if y > 0:
                self.assertEqual(rows[0], codes[x, y - 1][-1])

    def test_tiles_cover_the_world_and_are_its_regions(self) -> None:
        done = self.run_cuesta(*self.small, "--json", "--out", "all")
        self.assertRegex(done.stderr, r"16 of 16 tiles to bake: about \d+ kB")
        self.assertCountEqual(json.loads(done.stdout), ["all/" + name for name in contents(self.folder / "all") if name[0] != "."])
        self.assert_tiles_fit("all")
        self.run_cuesta("region", self.island, "--at", "2400,4800", "--size", 17, "--cell", 150, "--out", "one")
        self.run_cuesta("export", "one", "--format", "npy", "--out", "one")
        plan = self.read_json("all/bake.json")
        step_m = (plan["max_m"] - plan["min_m"]) / 65535
        heights_m = array.array("f", (self.folder / "one/elevation.npy").read_bytes()[128:])
        for code, height_m in zip(sum(height_codes(self.folder / "all/x1_y2/height.png"), ()), heights_m, strict=True):
            self.assertAlmostEqual(plan["min_m"] + code * step_m, height_m, delta=0.51 * step_m)

    def test_a_globe_whole_and_a_rectangle_across_its_seam(self) -> None:
        globe = ["bake", self.globe, "--format", "png", "--tile", 17]
        self.assertIn("latitude 84.2", self.run_cuesta(*globe, "--cell", 1e6, "--tile", 20, "--out", "whole").stderr)
        self.assertEqual(self.read_json("whole/bake.json")["count"], [3, 2])
        self.assert_tiles_fit("whole")
        sixty_north_m = (32 / 6 - 0.5) * self.json_of("info", self.globe)["cell_m"]
        self.run_cuesta(*globe, "--cell", 500, "--around", f"0,{sixty_north_m}", "--extent", "16000x9000", "--out", "seam")
        plan = self.read_json("seam/bake.json")
        self.assertEqual(plan["count"], [2, 2])
        self.assertAlmostEqual(plan["cell_m"], 1000, 1)
        self.assert_tiles_fit("seam")

    def test_the_range_holds_what_regions_add_to_a_level_plain_and_beyond_its_edge(self) -> None:
        (self.folder / "plain.asc").write_text("ncols 17\nnrows 170\nxllcorner 0\nyllcorner 0\ncellsize 9000\n" +
                                               "".join(f"{100 + row / 100} " * 17 + "\n" for row in range(170)))
        self.run_cuesta("import", "plain.asc", "--out", "plain")
        for cell_m, place in ((30000, "0,0"), (1000, "130000,0"), (140, "70000,700000")):
            self.run_cuesta("bake", "plain", "--format", "png", "--cell", cell_m, "--tile", 49, "--at", place, "--extent",
                            1, "--out", cell_m)
            codes = sum(height_codes(self.folder / f"{cell_m}/x0_y0/height.png"), ())
            self.assertTrue(0.05 < min(codes) / 65535 < max(codes) / 65535 < 0.95, (cell_m, min(codes), max(codes)))

    def test_engines_get_the_names_and_the_index_that_they_look_for(self) -> None:
        pair = ["bake", self.island, "--cell", 8, "--tile", 17, "--at", "4000,4000", "--extent", "256x128"]
        self.run_cuesta(*pair, "--format", "unreal", "--out", "unreal")
        west, east = (height_codes(self.folder / f"unreal/height/height_x{x}_y0.png") for x in (0, 1))
        self.assertEqual([row[-1] for row in west], [row[0] for row in east])
        self.run_cuesta(*pair, "--format", "tiled", "--out", "tiled")
        placed = self.read_json("tiled/maps.world")["maps"][1]
        tiled = self.read_json("tiled/" + placed["fileName"])
        self.assertEqual((placed["x"], placed["y"]), (tiled["width"] * tiled["tilewidth"], 0))

    def test_a_warning_comes_once_for_all_tiles(self) -> None:
        done = self.run_cuesta(*self.small, "--format", "unity", "--tile", 20)
        self.assertEqual(done.stderr.count("resampl"), 1, done.stderr)

    def test_shards_give_the_bytes_of_one_run(self) -> None:
        self.run_cuesta(*self.small, "--threads", 1, "--out", "whole")
        together = [subprocess.Popen([CUESTA, *map(str, self.small), "--shard", shard, "--quiet", "--out", "together"],
                                     cwd=self.folder) for shard in ("1/3", "2/3", "3/3", "1/2")]
        self.assertEqual([run.wait() for run in together], [0, 0, 0, 0])
        tiles = 0
        for shard in (1, 2, 3):
            tiles += len(self.json_of(*self.small, "--shard", f"{shard}/3", "--threads", 3, "--out", shard)) // 3
            shutil.copytree(self.folder / str(shard), self.folder / "merged", dirs_exist_ok=True)
        self.assertEqual(tiles, 16)
        for name in ("together", "merged"):
            self.assertEqual(contents(self.folder / name), contents(self.folder / "whole"), name)

    def test_a_killed_or_damaged_bake_resumes_to_the_same_bytes(self) -> None:
        self.run_cuesta(*self.small, "--out", "whole")
        whole, out = contents(self.folder / "whole"), self.folder / "out"
        for stop in (signal.SIGKILL, signal.SIGTERM):
            shutil.rmtree(out, ignore_errors=True)
            # A pipe that nobody reads holds the run at that tile, with half its files written.
            held = out / f"x2_y2/height.json.{self.read_json('whole/x0_y0/tile.json')['bake']}.part"
            held.parent.mkdir(parents=True)
            os.mkfifo(held)
            run = subprocess.Popen([CUESTA, *map(str, self.small), "--threads=1"], cwd=self.folder, stderr=subprocess.PIPE)
            while not list(held.parent.glob("height.png*")) and run.poll() is None:
                time.sleep(0.01)
            run.send_signal(stop)
            reader = os.open(held, os.O_RDONLY | os.O_NONBLOCK)
            run.communicate()
            os.close(reader)
            self.assertEqual(run.returncode, -stop)
            held.unlink(missing_ok=True)
            self.assertEqual(bool(list(out.rglob("*.part"))), stop == signal.SIGKILL)
            self.assertNotIn("16 of 16", self.run_cuesta(*self.small).stderr)
            self.assertEqual(contents(out), whole)

        kept = (out / "x0_y0/height.png").stat().st_ino
        (out / "x1_y0/height.png").write_bytes(b"")
        (out / "x2_y0/height.json").unlink()
        (out / "x3_y0/tile.json").write_text("{")
        (out / "index.json").write_text("[")
        self.assertIn("3 of 16", self.run_cuesta(*self.small).stderr)
        self.assertEqual((contents(out), (out / "x0_y0/height.png").stat().st_ino), (whole, kept))
        self.assertIn("nothing to bake", self.run_cuesta(*self.small).stderr)

    def test_bad_requests_write_nothing(self) -> None:
        for words, mention in ((["--format", "pgn"], "did you mean"), (["--shard", "0/3"], "K/N"), (["--shard", 2], "K/N"),
                               (["--shard", "4/3"], "K/N"), (["--tile", 1], "--tile"), (["--cell", 0], "--cell"),
                               (["--at", "0,0"], "--extent"), (["--at", "9000,0", "--extent", 5], "off the map"),
                               (["--around", "Nowhere", "--extent", 5], "--around"), (["--style", "relief"], "xyz"),
                               (["--range", "0,1"], "widen the range"), (["--cell", 0.1, "--tile", 2], "tiles")):
            self.assert_refused(2, self.small + words, mention)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_full_disk_is_foreseen_or_survived(self) -> None:
        billions_of_files = self.small + ["--format", "geotiff", "--cell", 0.1, "--tile", 3]
        self.assert_refused(1, billions_of_files, "the tiles need about", " free", timeout=120)
        self.assertEqual(self.json_of(*self.small, "--shard", "2/3", "--dry-run")["to_bake"], 5)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assert_refused(1, self.small + ["--format", "npy"], "cannot write", "the same command resumes",
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1280, 1280)))
        self.assertEqual(list(self.folder.rglob("*.part")), [])

    def test_a_web_map_has_every_zoom(self) -> None:
        self.run_cuesta("bake", self.island, "--format", "xyz", "--cell", 100, "--tile", 64, "--out", "flat")
        self.assertCountEqual(contents(self.folder / "flat"), [".cuesta-bake.receipt", "bake.json", "index.json", "index.html", "0/0/0.png"] +
                              [f"1/{x}/{y}.png" for x in (0, 1) for y in (0, 1)])
        alphas = png_rows(self.folder / "flat/1/1/0.png")[0][3::4]
        self.assertEqual(alphas, b"\xff" * 17 + b"\0" * 47, "the map ends at sample 80")
        self.assertNotIn("http", (self.folder / "flat/index.html").read_text())
        self.run_cuesta("bake", self.globe, "--format", "xyz", "--cell", 2e5, "--tile", 64, "--at", "-2e6,1e6", "--extent",
                        "4e6x1e6", "--out", "seam")
        self.assertEqual([tile["file"] for tile in self.read_json("seam/index.json")],
                         ["0/0/0.png", "1/0/1.png", "1/1/1.png", "2/3/2.png", "2/0/2.png"])


if __name__ == "__main__":
    unittest.main()
