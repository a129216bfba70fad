#!/usr/bin/python3
"""describe-api.py [HEADER]: prints the public API as JSON, as libclang reads it. docs/bindings.md has the keys."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from clang import cindex  # type: ignore

Entry = dict[str, Any]
Kind, TypeKind = cindex.CursorKind, cindex.TypeKind

HEADER = Path(__file__).resolve().parents[1] / "include/cuesta/cuesta.h"
TARGETS = {"32": "wasm32-wasi", "64": "x86_64-linux-gnu"}  # by the bits in a pointer
SECTIONS = ("headers", "constants", "enums", "handles", "callbacks", "structs", "functions")


def declarations(header: Path, target: str) -> list[Any]:
    """What the headers beside `header` declare, in the order that the compiler meets it."""
    builtins = subprocess.check_output(["clang", "-print-resource-dir"], text=True).strip()
    flags = [f"--target={target}", "-std=c11", "-ffreestanding", "-fparse-all-comments", "-nostdinc"]
    unit = cindex.Index.create().parse(
        str(header),
        [*flags, "-isystem", f"{builtins}/include", f"-I{header.parents[1]}"],
        options=cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD,
    )
    if unit.diagnostics:
        sys.exit("\n".join(map(str, unit.diagnostics)))
    found = unit.cursor.get_children()
    return [each for each in found if each.location.file and Path(each.location.file.name).parent == header.parent]


def comment(raw: str | None) -> Entry:
    lines = (re.sub(r"^\s*(/\*|\*(?!/)) ?|\s*\*/$", "", line) for line in (raw or "").splitlines())
    text = "\n".join(lines).strip()
    return {"comment": text} if text else {}


def signature(function: Any, declaration: Any) -> Entry:
    parameters = (each for each in declaration.get_children() if each.kind == Kind.PARM_DECL)
    return {
        "returns": type_of(function.get_result(), declaration),
        "parameters": [{"name": each.spelling, **type_of(each.type, each)} for each in parameters],
    }


def function_behind(pointer: Any) -> Any:
    """None unless it is written as a pointer to a function."""
    is_function = pointer.kind == TypeKind.POINTER and pointer.get_pointee().kind == TypeKind.FUNCTIONPROTO
    return pointer.get_pointee() if is_function else None


def type_of(written: Any, declaration: Any) -> Entry:
    if written.kind == TypeKind.CONSTANTARRAY:
        return {**type_of(written.element_type, declaration), "length": written.element_count}
    if function := function_behind(written):
        return {"type": "callback", **signature(function, declaration)}
    if written.kind == TypeKind.POINTER:
        pointee = type_of(written.get_pointee(), declaration)
        return {**pointee, "pointers": pointee.get("pointers", 0) + 1}
    name = written.get_declaration().spelling or written.spelling.removeprefix("const ")
    return {"type": name, **({"is_const": True} if written.is_const_qualified() else {})}


def struct(by_target: dict[str, Any]) -> Entry:
    fields = []
    for field in by_target["64"].type.get_fields():
        if field.is_bitfield():
            sys.exit(f"{field.spelling} is a bit field, which other languages cannot bind; give it a whole integer")
        offset = {bits: each.type.get_offset(field.spelling) // 8 for bits, each in by_target.items()}
        entry = {"name": field.spelling, **type_of(field.type, field), "offset": offset}
        fields.append(entry | comment(field.raw_comment))
    return {"size": {bits: each.type.get_size() for bits, each in by_target.items()}, "fields": fields}


def enum_values(enum: Any) -> list[Entry]:
    values = list(enum.get_children())
    shared_words = len(os.path.commonprefix([value.spelling.split("_")[:-1] for value in values]))
    return [
        {
            "name": value.spelling,
            "short_name": "_".join(value.spelling.split("_")[shared_words:]).lower(),
            "value": value.enum_value,
            **comment(value.raw_comment),
        }
        for value in values
    ]


def describe(by_target: dict[str, Any]) -> Iterator[tuple[str, Entry]]:
    """The entries that one declaration gives, each with its section."""
    cursor = by_target["64"]
    header = Path(cursor.location.file.name).name
    entry = {"name": cursor.spelling, "header": header, **comment(cursor.raw_comment)}
    if cursor.kind == Kind.MACRO_DEFINITION:
        _, *body = cursor.get_tokens()
        if [token.kind for token in body] == [cindex.TokenKind.LITERAL]:
            yield "constants", entry | {"value": json.loads(body[0].spelling)}
    elif cursor.kind == Kind.ENUM_DECL and cursor.is_anonymous():
        for value in cursor.get_children():
            yield "constants", entry | {"name": value.spelling, "value": value.enum_value} | comment(value.raw_comment)
    elif cursor.kind == Kind.ENUM_DECL:
        yield "enums", entry | {"values": enum_values(cursor)}
    elif cursor.kind == Kind.STRUCT_DECL and cursor.is_definition():
        yield "structs", entry | struct(by_target)
    elif cursor.kind == Kind.TYPEDEF_DECL:
        meant = cursor.underlying_typedef_type
        if function := function_behind(meant):
            yield "callbacks", entry | signature(function, cursor)
        elif meant.get_size() < 0:
            yield "handles", entry
    elif cursor.kind == Kind.FUNCTION_DECL and cursor.linkage == cindex.LinkageKind.EXTERNAL:
        yield "functions", entry | signature(cursor.type, cursor)


def opening_comment(cursor: Any) -> Entry:
    """Of the header that holds it. This says what holds for all of that header's calls."""
    unit = cursor.translation_unit
    first = next(unit.get_tokens(extent=unit.get_extent(cursor.location.file.name, (0, 1))))
    return comment(first.spelling if first.kind == cindex.TokenKind.COMMENT else None)


def description(header: Path) -> dict[str, list[Entry]]:
    api: dict[str, list[Entry]] = {section: [] for section in SECTIONS}
    headers: dict[str, Any] = {}
    for cursors in zip(*(declarations(header, target) for target in TARGETS.values()), strict=True):
        for section, entry in describe(dict(zip(TARGETS, cursors, strict=True))):
            api[section].append(entry)
            headers.setdefault(entry["header"], cursors[0])
    api["headers"] = [{"name": name, **opening_comment(cursor)} for name, cursor in sorted(headers.items())]
    functions = {function["name"] for function in api["functions"]}
    for entry in api["structs"]:
        if (name := entry["name"].replace("cuesta_", "cuesta_default_") + "_into") in functions:
            entry["defaults"] = name
    return api


def laid_out(value: Any, indent: str = "") -> str:
    """JSON with a line for each parameter and field, so that a change to one is a small diff."""
    inner = indent + "  "
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(inner + laid_out(item, inner) for item in value) + f"\n{indent}]"
    if isinstance(value, dict) and any(isinstance(item, list) for item in value.values()):
        items = (f"{inner}{json.dumps(key)}: {laid_out(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    return json.dumps(value)


if __name__ == "__main__":
    print(laid_out(description(Path(sys.argv[1]).resolve() if sys.argv[1:] else HEADER)))
