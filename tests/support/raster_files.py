"""Heightmaps as other programs write them, and the worlds that they become."""

import json
import struct
from collections.abc import Mapping, Sequence

import numpy as np
from command_line import CommandLineTest
from osgeo import gdal, gdal_array, osr

gdal.UseExceptions()
UTM = "EPSG:32633"
NORTH_UP = (500000, 30, 0, 5500000, 0, -30)


def hill_m(height: int = 20, width: int = 24) -> np.ndarray:
    """Whole metres from 100 to 500, which no mirror or turn leaves the same."""
    south, east = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    shape = np.exp(-9 * ((east - 0.3) ** 2 + 2 * (south - 0.4) ** 2)) + 0.3 * east + 0.1 * south
    return np.rint(100 + 400 * (shape - shape.min()) / np.ptp(shape)).astype(np.float32)


def system_of(name: str) -> osr.SpatialReference:
    system = osr.SpatialReference()
    system.SetFromUserInput(name)
    system.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return system


def around(name: str, longitude: float, latitude: float, step: float) -> tuple[float, ...]:
    """The transform that puts the middle of hill_m() there."""
    system = system_of(name)
    degrees = system.CloneGeogCS()
    degrees.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    x, y, _ = osr.CoordinateTransformation(degrees, system).TransformPoint(longitude, latitude)
    return (x - 12 * step, step, 0, y + 10 * step, 0, -step)


def dataset(values: np.ndarray, system: str | None = None, transform: Sequence[float] | None = None) -> gdal.Dataset:
    made = gdal.GetDriverByName("MEM").CreateCopy("", gdal_array.OpenArray(np.ascontiguousarray(values)))
    if system:
        made.SetSpatialRef(system_of(system))
    if transform:
        made.SetGeoTransform(transform)
    return made


def exr(channels: Mapping[str, np.ndarray], corner: int = 0) -> bytes:
    """Uncompressed scan lines of uint32, float16 or float32."""

    def attribute(name: str, kind: str, value: bytes) -> bytes:
        return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value

    names = sorted(channels)
    height, width = channels[names[0]].shape
    kinds = ["uint32", "float16", "float32"]
    listed = b"".join(
        f"{n}\0".encode() + struct.pack("<4i", kinds.index(channels[n].dtype.name), 0, 1, 1) for n in names
    )
    window = struct.pack("<4i", corner, corner, corner + width - 1, corner + height - 1)
    header = b"v/1\1\2\0\0\0" + b"".join(
        [
            attribute("channels", "chlist", listed + b"\0"),
            attribute("compression", "compression", b"\0"),
            attribute("dataWindow", "box2i", window),
            attribute("displayWindow", "box2i", window),
            attribute("lineOrder", "lineOrder", b"\0"),
            attribute("pixelAspectRatio", "float", struct.pack("<f", 1)),
            attribute("screenWindowCenter", "v2f", bytes(8)),
            attribute("screenWindowWidth", "float", struct.pack("<f", 1)),
            b"\0",
        ]
    )
    rows = [b"".join(channels[name][row].tobytes() for name in names) for row in range(height)]
    lines = [struct.pack("<2i", corner + row, len(samples)) + samples for row, samples in enumerate(rows)]
    offsets = [len(header) + 8 * height + row * len(lines[0]) for row in range(height)]
    return header + struct.pack(f"<{height}Q", *offsets) + b"".join(lines)


class ImportTest(CommandLineTest):
    messages = ""

    def save(self, name: str, source: gdal.Dataset, driver: str = "GTiff", *options: str) -> str:
        gdal.GetDriverByName(driver).CreateCopy(str(self.folder / name), source, options=list(options))
        return name

    def write(self, name: str, contents: bytes) -> str:
        (self.folder / name).write_bytes(contents)
        return name

    def make(self, *words: object) -> dict:
        """Runs a command that writes a world into out/, and returns its manifest."""
        done = self.run_cuesta(*words, "--json")
        self.messages = done.stderr
        return json.loads(done.stdout)

    def layer(self, name: str, world: str = "out") -> np.ndarray:
        self.run_cuesta("export", world, "--format", "npy", "--out", "layers")
        return np.load(self.folder / "layers" / f"{name}.npy")

    def assert_imports(self, words: Sequence[object], heights_m: np.ndarray, slack_m: float = 1e-3) -> dict:
        world = self.make("import", *words)
        np.testing.assert_allclose(self.layer("elevation"), heights_m, atol=slack_m, rtol=0, err_msg=str(words))
        return world

    def assert_place(self, world: dict, cell_m: float, latitude_deg: float, row_m: float | None = None) -> None:
        spacing = [world["cell_m"], world.get("row_m", world["cell_m"])]
        np.testing.assert_allclose(spacing, [cell_m, row_m or cell_m], rtol=1e-4)
        self.assertAlmostEqual(world["settings"]["latitude_deg"], latitude_deg, delta=0.01)
