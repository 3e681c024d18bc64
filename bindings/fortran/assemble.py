"""Usage: assemble.py OUTPUT LIBPACK_H TEMPLATE

Writes the module as one file that any compiler can take. A line `include 'FILE' NAME=VALUE...`
becomes that file, with each value in place of ${NAME}. For libpack.h it becomes the header's
constants and structs, so that no number is kept twice.
"""

import ctypes
import re
import sys
from pathlib import Path
from string import Template

# Fortran ignores case, and pk_version is a function.
RENAMED = {"PK_VERSION": "PK_HEADER_VERSION"}

# For each C type: its Fortran type, a component's default, and what gives it C's layout.
Kind = tuple[str, str, type]
INT: Kind = ("integer(c_int)", "0", ctypes.c_int)
ADDRESS: Kind = ("type(c_ptr)", "c_null_ptr", ctypes.c_void_p)
HANDLE: Kind = ("type(pk_type)", "pk_type()", ctypes.c_void_p)
KINDS: dict[str, Kind] = {
    "int": INT,
    "int64_t": ("integer(c_int64_t)", "0", ctypes.c_int64),
    "uint64_t": ("integer(c_int64_t)", "0", ctypes.c_int64),
    "size_t": ("integer(c_size_t)", "0", ctypes.c_size_t),
}

# The fixed-width type for each C integer. libpack runs only where long has 64 bits.
BITS = {"short": 16, "int": 32, "long": 64, "long long": 64}


def parameter(kind: str, name: str, value: str) -> str:
    return f"{kind}, parameter :: {RENAMED.get(name, name)} = {value}"


def macros(header: str) -> list[str]:
    lines = []
    types = set()
    for name, value in re.findall(r"^#define (PK_\w+) +(.*\S)", header, re.MULTILINE):
        if match := re.fullmatch(r"PK_(UN)?SIGNED_OF\((.*)\)", value):
            value = f"PK_{'U' if match[1] else 'I'}{BITS[match[2]]}"
        if value.startswith("PK_BUILTIN_") or value in types:
            types.add(name)
            lines.append(parameter(HANDLE[0], name, value.replace("PK_BUILTIN_", "pk_type")))
        elif match := re.fullmatch(r"\(\((\w+)\)(\d+)\)", value):
            lines.append(parameter(KINDS[match[1]][0], name, match[2]))
        else:
            lines.append(parameter(INT[0], name, value))
    return lines


def enumerators(header: str) -> list[str]:
    lines = []
    for enum, body in re.findall(r"typedef enum (\w+) {(.*?)}", header, re.DOTALL):
        KINDS[enum] = INT
        for enumerator in body.split(","):
            name, value = map(str.strip, enumerator.split("="))
            lines.append(parameter(INT[0], name, value))
    return lines


def fields(body: str) -> list[tuple[str, int, Kind]]:
    """The name of each, its length or 0 if it is no array, and its kind."""
    found = []
    for declaration in re.sub(r"\bconst\b", "", body).split(";")[:-1]:
        base, declarators = declaration.split(maxsplit=1)
        for stars, name, length in re.findall(r"([* ]*)(\w+)(?:\[(\d+)\])?", declarators):
            is_handle = base == "pk_type" and stars.count("*") == 1
            kind = HANDLE if is_handle else ADDRESS if "*" in stars else KINDS[base]
            found.append((name, int(length or 0), kind))
    return found


def structs(header: str) -> list[str]:
    lines = []
    for struct, body in re.findall(r"typedef struct (\w+) {(.*?)}", header, re.DOTALL):
        members = fields(body)
        in_c = [(name, kind[2] * (length or 1)) for name, length, kind in members]  # type: ignore
        layout = type(struct, (ctypes.Structure,), {"_fields_": in_c})
        KINDS[struct] = (f"type({struct})", f"{struct}()", layout)
        lines += ["", f"type, bind(c) :: {struct}"]
        for name, length, (fortran, default, _) in members:
            value = ctypes.sizeof(layout) if name == "size" else default
            lines.append(f"  {fortran} :: {name}{f'({length})' if length else ''} = {value}")
        lines.append("end type")
    return lines


def declarations(header: str) -> list[str]:
    header = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
    return macros(header) + enumerators(header) + structs(header)


def expand(source: Path, header: Path, **values: str) -> list[str]:
    lines = []
    for line in Template(source.read_text()).substitute(values).splitlines():
        if not (match := re.fullmatch(r"( *)include '(.*)'(.*)", line)):
            lines.append(line)
        elif match[2] == header.name:
            lines += [(match[1] + text).rstrip() for text in declarations(header.read_text())]
        else:
            given = dict(pair.split("=") for pair in match[3].split())
            lines += ["", *expand(source.parent / match[2], header, **given)]
    return lines


def main() -> None:
    output, header, source = map(Path, sys.argv[1:4])
    notice = "! Made from libpack.h and bindings/fortran by assemble.py. Do not edit."
    output.write_text("\n".join([notice, *expand(source, header), ""]))


if __name__ == "__main__":
    main()
