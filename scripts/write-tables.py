#!/usr/bin/python3
"""write-tables.py CUESTA settings|layers|features: prints that page of docs/ from the program's own tables."""

import json
import subprocess
import sys
import tempfile
import textwrap


def ask(*words: str) -> dict:
    return json.loads(subprocess.run([sys.argv[1], *words, "--json"], check=True, capture_output=True).stdout)


def settings_page(table: dict) -> str:
    lines = ["# Settings", "", "Change one with `--set NAME=VALUE`, or in a recipe. `make docs` writes this page.", "",
             "| Setting | Default | Range | Meaning |", "|---|---|---|---|"]
    for setting in table["settings"]:
        default = "auto" if setting["default"] is None else f"{setting['default']:.9g}"
        span = f"{setting['min']:.9g} to {setting['max']:.9g} {setting['unit']}".strip()
        lines.append(f"| `{setting['name']}` | {default} | {span} | {setting['help']} |")
    lines += ["", "## Presets", "", "| Preset | World | Settings |", "|---|---|---|"]
    for preset in table["presets"]:
        settings = f"`{preset['settings']}`" if preset["settings"] else "the defaults"
        lines.append(f"| `{preset['name']}` | {preset['help']} | {settings} |")
    return "\n".join(lines)


def layers_page(table: dict) -> str:
    lines = ["# Layers", "", "A world has those that apply to it, and its manifest lists them. `render --layer NAME` draws one, and",
             "`export --format npy` writes them all. `make docs` writes this page.", "",
             "| Layer | Type | Unit | Meaning |", "|---|---|---|---|"]
    for layer in table["layers"]:
        monthly = ", 12 months" if layer["planes"] == 12 else ""
        unit = "class" if "legend" in layer else layer["unit"]
        lines.append(f"| `{layer['name']}` | {layer['type']}{monthly} | {unit} | {layer['help']} |")
    lines += ["", "## Classes", "", "| Layer | Names, by code from 0 |", "|---|---|"]
    lines += [f"| `{layer['name']}` | {', '.join(layer['legend'])} |" for layer in table["layers"] if "legend" in layer]
    lines += ["", "## Map styles", "", "| `render --style` | Shows |", "|---|---|"]
    lines += [f"| `{style['name']}` | {style['help']} |" for style in table["styles"]]
    return "\n".join(lines)


def features_page(table: dict) -> str:
    lines = ["# Features and figures", "", "Each feature has an `id`, which is the same in a world and its regions, a place or a line of points, and the",
             "fields of its kind. [People](people.md#features), [regions](regions.md) and [caves](caves.md) explain theirs.",
             "`make docs` writes this page.", "", "| Kind | Text | Numbers |", "|---|---|---|"]
    for kind, fields in table["features"].items():
        columns = [", ".join(f"`{field['name']}`" for field in fields if field["type"] == each) for each in ("text", "number")]
        lines.append(f"| `{kind}` | {' | '.join(columns)} |")
    lines += ["", "## Classes", "", "| Field | Is one of |", "|---|---|"]
    for kind, fields in table["features"].items():
        lines += [f"| `{kind}.{field['name']}` | {', '.join(field['legend'])} |" for field in fields if "legend" in field]
    with tempfile.TemporaryDirectory() as folder:
        figures = ask("generate", "--size", "65", "--out", folder)["figures"]
    names = dict.fromkeys(name.split(".")[0] + ".NAME" if "." in name else name for name in figures)
    lines += ["", "## Figures", "", "The manifest lists these, and `--require` takes them. One that ends in `NAME` is a class's share of the land.",
              "", *textwrap.wrap(", ".join(f"`{name}`" for name in names) + ".", 120)]
    return "\n".join(lines)


if __name__ == "__main__":
    print({"settings": settings_page, "layers": layers_page, "features": features_page}[sys.argv[2]](ask("settings")))
