#!/usr/bin/env python3
"""write-single-file.py FOLDER: writes the whole library as cuesta.c and cuesta.h, to drop into any build."""
import re
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^#include "([^"]+)".*\n', re.M)
COMMENT_OR_TEXT = r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"' + r"|'(?:\\.|[^'\\\n])+'"

# Any build gives the same bits. These are the options that make gcc's as fast as the project's own.
PREAMBLE = """#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off", "no-trapping-math", "no-thread-jumps", "no-tree-pre", "no-tree-sink")
#define CUESTA_CONTRACTION_IS_OFF
#endif
#include "cuesta.h"
"""


def inlined(path: Path, seen: set[Path], text: str | None = None) -> str:
    """A header appears once. A table has no guard, and appears wherever it is read."""

    def contents(match: re.Match[str]) -> str:
        found = next(p for base in (ROOT / "src", ROOT / "include", path.parent) if (p := base / match[1]).exists())
        if found in seen:
            return ""
        if found.suffix == ".h":
            seen.add(found)
        return inlined(found, seen)

    return INCLUDE.sub(contents, text or path.read_text(encoding="utf-8"))


def private_names(source: str) -> set[str]:
    """What a source file declares for itself. clang-format starts each such declaration in the first column."""
    code = re.sub(COMMENT_OR_TEXT, "", source, flags=re.S)
    names = set(re.findall(r"^(?:static|INLINE) [^=;(){\[]*?(\w+) *[(=;\[]", code, re.M))
    names |= set(re.findall(r"^(?:typedef .*)?} \**(\w+)", code, re.M)) | set(re.findall(r"^typedef [^{]*?(\w+)\)?[;(]", code, re.M))
    for members in re.findall(r"^(?:typedef )?enum (?:\w+ )?{(.*?)}", code, re.M | re.S):
        names |= set(re.findall(r"(?:^|,)\s*(\w+)\s*(?=[=,]|$)", members))
    return names


def macro_names(source: str) -> set[str]:
    return set(re.findall(r"^#define (\w+)", source, re.M)) - set(re.findall(r"^#undef (\w+)", source, re.M))


def renamed(source: str, names: set[str], suffix: str) -> str:
    """Leaves comments, text and members alone."""
    if not names:
        return source
    pattern = rf"{COMMENT_OR_TEXT}|(?<![.\w])(?<!->)({'|'.join(sorted(names))})\b"
    return re.sub(pattern, lambda match: f"{match[1]}_{suffix}" if match[1] else match[0], source, flags=re.S)


def library_source(public_headers: set[Path]) -> str:
    sources = {path: path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("src/**/*.c"))}
    own = {path: private_names(text) | macro_names(text) for path, text in sources.items()}
    uses = Counter(name for names in own.values() for name in names)
    for header in ROOT.glob("src/**/*.h"):
        text = header.read_text(encoding="utf-8")
        uses.update(private_names(text) | macro_names(text) | set(re.findall(r"^\w[^(\n]*?(\w+)\(", text, re.M)))
    rows = {word for table in ROOT.glob("src/**/*.def") for word in re.findall(r"\b[A-Z_]+\b", table.read_text("utf-8"))}
    uses.update([name for name in uses if name in rows or name.partition("_")[2] in rows])  # rows make enums
    seen = set(public_headers)
    parts = [PREAMBLE]
    for path, text in sources.items():
        reads_tables = '.def"' in text  # whose rows may name its macros and functions
        clashes = set() if reads_tables else {name for name in own[path] if uses[name] > 1}
        text = renamed(text, clashes, "_".join(path.relative_to(ROOT / "src").with_suffix("").parts))
        parts.append(f"\n/* {path.relative_to(ROOT).as_posix()} */\n{inlined(path, seen, text)}")
        parts += [f"#undef {name}\n" for name in sorted(macro_names(text))]
    return "".join(parts)


def main(folder: Path) -> None:
    banner = f"/* Cuesta as one file, written by scripts/write-single-file.py.\n\n{(ROOT / 'LICENSE').read_text()}*/\n"
    public_headers: set[Path] = set()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cuesta.h").write_text(banner + inlined(ROOT / "include/cuesta/cuesta.h", public_headers), "utf-8")
    (folder / "cuesta.c").write_text(banner + library_source(public_headers), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
