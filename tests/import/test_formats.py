"""One hill keeps its heights in other programs' formats and units, and only local files are read."""

import os
import shutil
import socket
import struct
import subprocess
import unittest
from pathlib import Path

import numpy as np
from osgeo import gdal
from raster_files import NORTH_UP, UTM, ImportTest, around, dataset, exr, hill_m, system_of

HILL_M = hill_m()
US_FOOT_M = 1200 / 3937
OUTSIDE = np.add(*np.mgrid[0:20, 0:24]) > 30


def terrain_rgb(heights_m: np.ndarray) -> np.ndarray:
    code = np.rint(10 * (heights_m + 10000)).astype(int)
    return np.array([code >> 16, code >> 8 & 255, code & 255], np.uint8)


class Formats(ImportTest):
    def test_formats_of_gis_programs(self) -> None:
        for driver, ending in (
            ("netCDF", "nc"),
            ("HFA", "img"),
            ("ENVI", "raw"),
            ("EHdr", "flt"),
            ("GPKG", "gpkg"),
            ("BT", "bt"),
            ("AAIGrid", "asc"),
            ("SAGA", "sdat"),
        ):
            with self.subTest(driver):
                name = self.save(f"{driver}.{ending}", dataset(HILL_M, UTM, NORTH_UP), driver)
                self.assert_place(self.assert_imports([name], HILL_M), 30, 49.65)

    def test_terragen_is_not_turned_over(self) -> None:
        header = struct.pack(
            "<16s4sI4sI4sI4s3f4s2h",
            b"TERRAGENTERRAIN ",
            b"SIZE",
            19,
            b"XPTS",
            24,
            b"YPTS",
            20,
            b"SCAL",
            32,
            32,
            32,
            b"ALTW",
            2048,
            0,
        )
        name = self.write("a.ter", header + HILL_M[::-1].astype("<i2").tobytes() + b"EOF ")
        self.assertEqual(self.assert_imports([name], HILL_M)["cell_m"], 32)

    def test_units(self) -> None:
        for unit, metres in (("US survey foot", US_FOOT_M), ("ft", 0.3048), ("Centimeters", 0.01), ("km", 1000)):
            source = dataset(HILL_M / metres, UTM, NORTH_UP)
            source.GetRasterBand(1).SetUnitType(unit)
            self.assert_imports([self.save("band.tif", source)], HILL_M, 1e-4)
        in_feet = around("EPSG:2229", -118.2, 34.2, 100)
        name = self.save("compound.tif", dataset(HILL_M / US_FOOT_M, "EPSG:2229+6360", in_feet))
        self.assert_place(self.assert_imports([name], HILL_M, 1e-4), 100 * US_FOOT_M, 34.2)
        self.assert_imports([self.save("depth.tif", dataset(HILL_M, f"{UTM}+5715", NORTH_UP))], -HILL_M)

        name = self.save("silent.tif", dataset(HILL_M / 0.3048, "EPSG:2229", in_feet))
        self.make("import", name)
        self.assertIn("--unit ft", self.messages)
        self.assert_imports([name, "--unit", "ft"], HILL_M)

    def test_files_beside_it(self) -> None:
        name = self.save("a.tif", dataset((50 * (HILL_M - 100)).astype(np.uint16)))
        self.write(
            "a.tif.aux.xml",
            b'<PAMDataset><PAMRasterBand band="1"><Offset>100</Offset><Scale>0.02</Scale></PAMRasterBand></PAMDataset>',
        )
        self.write("a.tfw", b"30\n0\n0\n-30\n500015\n5499985\n")
        self.assertEqual(self.assert_imports([name], HILL_M)["cell_m"], 30)
        self.assertIn("no latitude", self.messages)
        for encoding in ("ascii", "utf-8-sig", "utf-16", "utf-32"):
            self.write("a.prj", system_of(UTM).ExportToWkt(["FORMAT=WKT1_ESRI"]).encode(encoding))
            self.assert_place(self.make("import", name), 30, 49.65)
        self.write("a.prj", b"Zone 33")
        self.make("import", name)
        self.assertIn(".prj", self.messages)

    def test_masks_are_void(self) -> None:
        cut = np.where(OUTSIDE, 0, HILL_M)
        shown = np.where(OUTSIDE, 0, 255)
        masked = dataset(cut, UTM, NORTH_UP)
        masked.CreateMaskBand(gdal.GMF_PER_DATASET)
        masked.GetRasterBand(1).GetMaskBand().WriteArray(shown)
        with_alpha = dataset(np.array([cut, shown], np.float32), UTM, NORTH_UP)
        with_alpha.GetRasterBand(2).SetColorInterpretation(gdal.GCI_AlphaBand)
        for name in (
            self.save("mask.tif", masked),
            self.save("alpha.tif", with_alpha),
            self.save("black.png", dataset(terrain_rgb(HILL_M) * ~OUTSIDE), "PNG"),
            self.write("alpha.exr", exr({"Y": cut, "A": (shown / 255).astype(np.float16)})),
        ):
            with self.subTest(name):
                self.make("import", name)
                np.testing.assert_array_equal(self.layer("void"), OUTSIDE)
                np.testing.assert_array_equal(self.layer("elevation")[~OUTSIDE], HILL_M[~OUTSIDE])

    def test_exr_in_any_layout(self) -> None:
        half, blank = HILL_M.astype(np.float16), np.zeros_like(HILL_M)
        for channels, corner in (
            ({"Y": HILL_M}, 0),
            ({"R": half, "G": half, "B": half, "A": blank + 1}, -7),
            ({"R": blank, "G": HILL_M, "B": blank}, 0),
            ({"Z": HILL_M.astype(np.uint32)}, 3),
            ({"R": 9 - HILL_M, "layer.Height": HILL_M}, 0),
        ):
            self.assert_imports([self.write("a.exr", exr(channels, corner))], HILL_M)
        self.assertIn("layer.Height", self.messages)
        self.assert_imports(["a.exr", "--band", "R"], 9 - HILL_M)
        self.assert_refused(1, ["import", "a.exr", "--band", "Q"], "R, layer.Height")
        self.assert_refused(1, ["import", self.write("cut.exr", exr({"Y": HILL_M})[:-200])], "truncated")

    def test_tiles_bands_and_pipes(self) -> None:
        self.assert_imports([self.save("a.webp", dataset(terrain_rgb(HILL_M)), "WEBP", "LOSSLESS=YES")], HILL_M)
        name = self.save("two.tif", dataset(np.array([HILL_M, 2 * HILL_M]), UTM, NORTH_UP))
        self.assert_imports([name, "--band", 2], 2 * HILL_M)
        self.assert_refused(
            1,
            ["import", self.save("two.nc", gdal.Open(str(self.folder / name)), "netCDF"), "--band", "z"],
            "Band1, Band2",
        )
        self.assert_imports(["two.nc", "--band", "Band2"], 2 * HILL_M)
        with subprocess.Popen(["cat", name], cwd=self.folder, stdout=subprocess.PIPE) as pipe:
            self.run_cuesta("import", "/dev/stdin", stdin=pipe.stdout)
        np.testing.assert_array_equal(self.layer("elevation"), HILL_M)

    def test_levels_are_not_taken_for_metres(self) -> None:
        shares = (HILL_M - 100) / 400
        self.assert_imports([self.save("over.tif", dataset(1.02 * shares))], 1020 * shares)
        self.assertIn("levels", self.messages)
        name = self.save("full.tif", dataset(np.rint(65535 * shares).astype(np.uint16), UTM, NORTH_UP))
        self.assertIn("--range", self.run_cuesta("import", name, "--quiet").stderr)
        self.assert_imports([name, "--range", "100,500"], HILL_M, 0.01)
        self.assert_imports([self.save("metres.tif", dataset(HILL_M.astype(np.uint16), UTM, NORTH_UP))], HILL_M)

    def test_a_json_file_of_another_heightmap_is_ignored(self) -> None:
        name = self.save("height.png", dataset((100 * HILL_M).astype(np.uint16)), "PNG")
        scale = '{"file": "%s", "width": 24, "height": 20, "min_m": 0, "max_m": 655.35}'
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            self.write("height.json", (scale % "renamed.png").encode(encoding))
            self.assert_imports([name], HILL_M)
        self.write("height.json", (scale % "height.raw").encode())
        self.assert_imports([name], HILL_M * 1000 / 655.35)

    def test_no_file_reaches_the_network(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.setblocking(False)
            url = f"http://127.0.0.1:{server.getsockname()[1]}/a.tif"
            self.save("good.tif", dataset(HILL_M, "EPSG:26711", NORTH_UP))
            environment = {**os.environ, "PROJ_NETWORK": "ON", "PROJ_NETWORK_ENDPOINT": url, "no_proxy": "127.0.0.1"}
            for source in (
                f"/vsicurl/{url}",
                f"/vsicurl_streaming/{url}",
                f"/vsicurl?url={url}",
                url,
                f'NETCDF:"{url}":z',
            ):
                mosaic = (
                    '<VRTDataset rasterXSize="24" rasterYSize="20"><VRTRasterBand dataType="Float32"><SimpleSource>'
                    f"<SourceFilename>{source}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"
                )
                self.assert_refused(1, ["import", self.write("a.vrt", mosaic.encode())], "gdal_translate", timeout=30)
                self.assert_refused(1, ["import", source], "cannot read", timeout=30)
                self.write(
                    "good.tif.aux.xml",
                    (
                        '<PAMDataset><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">'
                        f"{source}</MDI></Metadata></PAMDataset>"
                    ).encode(),
                )
                self.run_cuesta("import", "good.tif", env=environment, timeout=30)
            service = f'<GDAL_WMS><Service name="TiledWMS"><ServerUrl>{url}</ServerUrl></Service></GDAL_WMS>'
            self.assert_refused(1, ["import", self.write("a.xml", service.encode())], "known format", timeout=30)
            self.assertRaises(BlockingIOError, server.accept)

    def test_only_rasters_need_the_module(self) -> None:
        alone = shutil.copy(os.environ["CUESTA"], self.folder)
        self.assertNotIn(b"libgdal.so", Path(alone).read_bytes())
        name = self.save("a.png", dataset(np.where(HILL_M > 300, 255, 0).astype(np.uint8)), "PNG")
        subprocess.run([alone, "generate", "--land", name, "--size", "33", "--quiet"], cwd=self.folder, check=True)
        done = subprocess.run([alone, "import", name], cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertIn("cuesta-rasters.so", done.stderr)


if __name__ == "__main__":
    unittest.main()
