#!/usr/bin/python3
"""write-typescript-api.py API.json: prints the C API as the npm package sees it, in 32-bit WebAssembly."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

PREAMBLE = """\
// The C API in WebAssembly. `make api` writes this from include/cuesta/api.json.

/** An address. Any number will do for one, but an address of something else will not. */
export type Pointer<To extends string> = number & { readonly to?: To };
"""

# As DataView names them.
NUMBERS = {
    **{f"int{bits}_t": f"Int{bits}" for bits in (8, 16, 32)},
    **{f"uint{bits}_t": f"Uint{bits}" for bits in (8, 16, 32)},
    "int": "Int32",
    "size_t": "Uint32",
    "int64_t": "BigInt64",
    "uint64_t": "BigUint64",
    "float": "Float32",
    "double": "Float64",
}


class Glue:
    def __init__(self, api: dict[str, list[Entry]]) -> None:
        self.api = api
        self.enums = {enum["name"] for enum in api["enums"]}
        self.callbacks = {"callback", *(callback["name"] for callback in api["callbacks"])}

    def storage(self, value: Entry) -> str:
        name, pointers = value["type"], value.get("pointers", 0)
        if name == "char" and pointers < 2:
            return "text" if pointers else "chars"
        if pointers or name in self.callbacks:
            return "pointer"
        if name not in NUMBERS and name not in self.enums:
            sys.exit(f"a {name} by value cannot be bound; use a pointer to it, or one of {', '.join(NUMBERS)}")
        return NUMBERS.get(name, "Int32")

    def passed(self, value: Entry) -> str:
        """Its type as a parameter or a result."""
        name, pointers = value["type"], value.get("pointers", 0)
        if name == "void" and not pointers:
            return "void"
        if self.storage(value) in ("pointer", "text") and (name, pointers) != ("void", 1):
            return f'Pointer<"{name}{" *" * (pointers - 1)}">'
        return "bigint" if self.storage(value).startswith("Big") else "number"

    def is_enum(self, field: Entry) -> bool:
        return field["type"] in self.enums and "pointers" not in field

    def held(self, field: Entry) -> str:
        """Its type once read from a struct."""
        if self.storage(field) == "chars":
            return "string"
        one = "string" if self.storage(field) == "text" else self.passed(field)
        one = f"keyof typeof {field['type']}" if self.is_enum(field) else one
        return f"[{', '.join([one] * field['length'])}]" if "length" in field else one

    def constants(self) -> Iterator[str]:
        for constant in self.api["constants"]:
            yield f"export const {constant['name']} = {json.dumps(constant['value'])};"
        for enum in self.api["enums"]:
            yield f"\nexport const {enum['name']} = {{"
            yield from (f"    {value['short_name']}: {value['value']}," for value in enum["values"])
            yield "} as const;"

    def structs(self) -> Iterator[str]:
        yield "\nexport interface Structs {"
        for struct in self.api["structs"]:
            yield f"    {struct['name']}: {{"
            yield from (f"        {field['name']}: {self.held(field)};" for field in struct["fields"])
            yield "    };"
        yield "}"

    def layouts(self) -> Iterator[str]:
        yield "\nexport const LAYOUTS = {"
        for struct in self.api["structs"]:
            yield f"    {struct['name']}: {{\n        bytes: {struct['size']['32']},"
            if "defaults" in struct:
                yield f'        defaults: "{struct["defaults"]}",'
            yield "        fields: {"
            for field in struct["fields"]:
                facts = f'offset: {field["offset"]["32"]}, type: "{self.storage(field)}"'
                facts += f", length: {field['length']}" if "length" in field else ""
                facts += f", names: {field['type']}" if self.is_enum(field) else ""
                yield f"            {field['name']}: {{ {facts} }},"
            yield "        },\n    },"
        yield "} as const;"

    def functions(self) -> Iterator[str]:
        yield "\nexport interface Functions {"
        for function in self.api["functions"]:
            parameters = ", ".join(f"{each['name']}: {self.passed(each)}" for each in function["parameters"])
            yield f"    {function['name']}({parameters}): {self.passed(function['returns'])};"
        yield "}"


if __name__ == "__main__":
    glue = Glue(json.loads(Path(sys.argv[1]).read_text()))
    print("\n".join([PREAMBLE, *glue.constants(), *glue.structs(), *glue.layouts(), *glue.functions()]))
