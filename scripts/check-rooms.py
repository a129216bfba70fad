#!/usr/bin/python3
"""check-rooms.py BUILD: holds the C folders to their order in docs/architecture.md, and allows no circle of files.

A file uses another if it includes it, or if its object needs a symbol that the other's defines.
"""

import graphlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
Uses = dict[Path, set[Path]]


def listed_folders() -> list[Path]:
    """A name without a slash inside lies beside the one before it."""
    layout = (ROOT / "docs/architecture.md").read_text().split("## Layout")[1].split("\n## ")[0]
    folders: list[Path] = []
    for cell in re.findall(r"^\| (`.*?) \|", layout, re.MULTILINE):
        first, *others = map(Path, re.findall(r"`(.*?)/`", cell))
        folders += [first, *(first.parent / other for other in others)]
    return folders


def sources() -> list[Path]:
    found = (path for top in ("include", "src", "cli") for path in (ROOT / top).rglob("*"))
    return sorted(path.relative_to(ROOT) for path in found if path.suffix in (".c", ".cpp", ".h", ".def"))


def included(source: Path) -> Iterator[Path]:
    for name in re.findall(r'^#include "(.*?)"', (ROOT / source).read_text(), re.MULTILINE):
        places = (folder / name for folder in (source.parent, Path("src"), Path("cli"), Path("include")))
        yield next((ROOT / place).resolve().relative_to(ROOT) for place in places if (ROOT / place).exists())


def linked(build: Path, files: list[Path]) -> Uses:
    objects: dict[Path, Path] = {}
    for target in [*build.glob("CMakeFiles/*.dir"), *build.glob("cli/**/CMakeFiles/*.dir")]:
        for path in target.rglob("*.o"):
            objects[target.parents[1].relative_to(build) / path.relative_to(target).with_suffix("")] = path
    defined: dict[str, Path] = {}
    needed: dict[Path, list[str]] = {}
    for source in (file for file in files if file.suffix in (".c", ".cpp")):
        listing = subprocess.run(["nm", "-gP", objects[source]], check=True, capture_output=True, text=True).stdout
        symbols = [line.split()[:2] for line in listing.splitlines()]
        defined.update({name: source for name, kind in symbols if kind != "U"})
        needed[source] = [name for name, kind in symbols if kind == "U"]
    return {source: {defined[name] for name in names if name in defined} for source, names in needed.items()}


def faults(build: Path) -> Iterator[str]:
    folders, files = listed_folders(), sources()
    yield from (f"{folder}/ is listed, and is not there" for folder in folders if not (ROOT / folder).is_dir())
    unlisted = sorted({file.parent for file in files} - set(folders))
    yield from (f"{folder}/ is not listed in docs/architecture.md" for folder in unlisted)
    if unlisted:
        return
    links = linked(build, files)
    uses = {file: {*included(file), *links.get(file, ())} for file in files}
    for file, others in uses.items():
        for other in sorted(others):
            if folders.index(other.parent) > folders.index(file.parent):
                yield f"{file} uses {other}, whose folder is listed after its own"
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as circle:
        yield "a circle: " + " uses ".join(map(str, reversed(circle.args[1])))


if __name__ == "__main__":
    found = list(faults(Path(sys.argv[1]).resolve()))
    print("\n".join(found) or "Each folder uses only those listed before it, and no files form a circle.")
    sys.exit(bool(found))
