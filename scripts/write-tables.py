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


FEATURES_PREAMBLE = """\
# Features and figures

Each feature has a place or a line of points, and the fields of its kind. [People](people.md#features),
[regions](regions.md) and [caves](caves.md) explain theirs. `make docs` writes this page.

| A feature's | Is the same | Use it to |
|---|---|---|
| `id` | in a world and its regions | follow a reference, such as a road's `from` |
| `key` | also after a small change of settings, while the thing stays in its place | hang a quest or a saved game on it |

Each kind with names has [keys](people.md#keys). `--around` takes a key as it does a name. In JSON a boolean is 0 or 1, a
class is its name, a reference is an id, and an optional field is left out where it has no value. A region's references
may name what only its world holds. Tiled has no lists, so there a list is the properties `roads.0`, `roads.1` and so on.

| Kind | Fields |
|---|---|"""


def type_of_field(field: dict) -> str:
    value = f"id in `{field['refers_to']}`" if "refers_to" in field else field["value_type"]
    return "optional " * field["is_optional"] + "list, each " * field["is_list"] + value


def features_page(table: dict) -> str:
    lines = [FEATURES_PREAMBLE]
    for kind, fields in table["features"].items():
        groups: dict[str, list[str]] = {}
        for field in fields:
            groups.setdefault(type_of_field(field), []).append(f"`{field['name']}`")
        listed = "; ".join(f"{', '.join(names)} ({described})" for described, names in groups.items())
        lines.append(f"| `{kind}` | {listed} |")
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
