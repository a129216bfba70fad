"""Headless Godot builds the exported scene, and rays hit its ground at the right height.

Debian has only Godot 3, so the scene and its script are first put back into that version's names.
"""

import json
import os
import re
import subprocess
import unittest

import numpy as np
from command_line import CommandLineTest
from engine_files import Terrain, letter_f, write_grid
from numpy.testing import assert_allclose

OLDER_NAMES = [
    ("@tool", "tool"), ("Node3D", "Spatial"), ("StandardMaterial3D|BaseMaterial3D", "SpatialMaterial"),
    (r"(Instance|Shape|Body|Transform)3D", r"\1"),
    ("PackedFloat32", "PoolReal"), ("PackedInt32", "PoolInt"), ("Packed", "Pool"),
    (r"\b(clamp|min|round)i\(", r"_\1i("), ("path_join", "plus_file"), (r"JSON\.parse_string", "parse_json"),
    (r"FileAccess\.open", "_open_file"), ("FileAccess", "File"), (r"Image\.load_from_file", "_load_image"),
    (r"ImageTexture\.create_from_image", "_texture"), (r"material\.texture_repeat = false", "pass"),
    (r"transparency = \S+", "flags_transparent = true"), ("use_colors = true", "color_format = MultiMesh.COLOR_FLOAT"),
    (r"box\.size = ", "box.extents = 0.5 * "), (r"mesh\.get_aabb\(\)\.get_center\(\)", "_centre(mesh.get_aabb())"),
    ("cull_mode", "params_cull_mode"), (r"ResourceLoader\.exists\(path\)", "false"),  # a server keeps no textures
    (r"voids\.decompress", "voids.lock"), ("format=3", "format=2"), ('id="1"', "id=1"), (r'ExtResource\("1"\)', "ExtResource(1)"),
]

LATER_FUNCTIONS = """
func _clampi(value, low, high): return int(clamp(value, low, high))
func _mini(a, b): return int(min(a, b))
func _roundi(value): return int(round(value))
func _centre(box): return box.position + box.size / 2
func _open_file(path, mode):
\tvar file = File.new()
\tfile.open(path, mode)
\treturn file
func _load_image(path):
\tvar image = Image.new()
\timage.load_png_from_buffer(_open_file(path, File.READ).get_buffer(_open_file(path, File.READ).get_len()))
\treturn image
func _texture(image):
\tvar texture = ImageTexture.new()
\ttexture.create_from_image(image)
\treturn texture
"""

PROBE = """extends SceneTree
var frames = 0
func _initialize():
\troot.add_child(load("res://land/terrain.tscn").instance())
func _iteration(_seconds):
\tframes += 1
\tif frames != 3:
\t\treturn
\tquit()
\tvar hits = []
\tfor at in PLACES:
\t\tvar hit = root.world.direct_space_state.intersect_ray(Vector3(at[0], 600, at[1]), Vector3(at[0], -100, at[1]))
\t\thits.append(hit.position.y if hit else null)
\tvar models = []
\tfor child in root.get_child(0).get_children():
\t\tif child is MultiMeshInstance:
\t\t\tmodels.append(child.name)
\tprint("FOUND ", to_json({"hits": hits, "models": models}))
"""


class GodotTest(CommandLineTest):
    def export(self, world):
        self.run_cuesta("export", world, "--format", "godot", "--out", "land", "--force")  # the script is edited
        return Terrain(self.folder / "land", "godot")

    def drop_rays(self, places):
        for name, ending in ("terrain.gd", LATER_FUNCTIONS), ("terrain.tscn", ""):
            text = (self.folder / "land" / name).read_text()
            for newer, older in OLDER_NAMES:
                text = re.sub(newer, older, text)
            (self.folder / "land" / name).write_text(text + ending)
        (self.folder / "project.godot").write_text("config_version=4\n")
        (self.folder / "probe.gd").write_text(PROBE.replace("PLACES", json.dumps(places)))
        done = subprocess.run(["godot3-server", "-s", "probe.gd"], cwd=self.folder, capture_output=True, text=True,
                              timeout=60, check=False, env={"HOME": str(self.folder), "PATH": os.environ["PATH"]})
        self.assertNotIn("SCRIPT ERROR", done.stderr)
        self.assertIn("FOUND ", done.stdout, done.stderr)
        return json.loads(done.stdout.split("FOUND ")[1].splitlines()[0])

    def test_rays_find_the_f(self):
        """With square cells the shape is a height map; otherwise, or with holes, triangles."""
        for cell_m, row_m, has_voids in (5, 5, False), (4, 6, False), (5, 5, True):
            source = letter_f(45, 30)
            if has_voids:
                source[:8, 36:] = -9999
            write_grid(self.folder / "f.asc", source, cell_m, row_m)
            self.run_cuesta("import", "f.asc", "--out", "f")
            step_m = self.export("f").step_m
            cells = [(col, row) for row in range(1, 29, 3) for col in range(1, 44, 3)]
            # A ray aims a little inside a triangle, since one through a corner may slip between them.
            hits = self.drop_rays([[(col + 0.1) * cell_m, (row + 0.2) * row_m] for col, row in cells])["hits"]
            for (col, row), hit in zip(cells, hits):
                corners = source[row, col], source[row, col + 1], source[row + 1, col]
                if min(corners) == -9999:
                    self.assertIsNone(hit)
                else:
                    self.assertAlmostEqual(hit, np.dot(corners, [0.7, 0.1, 0.2]), delta=step_m, msg=(col, row))

    def test_a_village_is_built_in_its_place(self):
        self.run_cuesta("generate", "--seed", 3, "--size", 129, "--out", "island")
        place = self.export("island").features()["settlements"][0]["at"]
        self.run_cuesta("region", "island", "--around", f"{place['x']},{place['z']}", "--size", 81, "--cell", 2,
                        "--out", "village")
        features = self.export("village").features()
        houses = [building for building in features["buildings"] if building["is_own"]]
        found = self.drop_rays([[thing["at"]["x"], thing["at"]["z"]] for thing in houses + features["plants"]])
        rises = np.array(found["hits"]) - [thing["at"]["y"] for thing in houses + features["plants"]]
        self.assertGreater(rises[:len(houses)].min(), 3)  # on the roof
        assert_allclose(np.median(abs(rises[len(houses):])), 0, atol=0.02)
        self.assertLessEqual({house["use"] for house in houses} | {plant["species"] for plant in features["plants"]},
                             set(found["models"]))


if __name__ == "__main__":
    unittest.main()
