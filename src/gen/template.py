"""Expands templates that read as C.

A line that starts with `%` is a Python statement. One that ends in a colon opens a block, which
`% end` closes. In every other line, `${expression}` is replaced by its value.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

PLACEHOLDER = re.compile(r"\$\{(.+?)\}")
INDENT = "    "


def translate(path: Path) -> Iterator[str]:
    """Gives one line of Python per line of the template, so that tracebacks point into it."""
    depth = 0
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        if not line.lstrip().startswith("%"):
            parts = PLACEHOLDER.split(line)
            values = (f"({part})" if i % 2 else repr(part) for i, part in enumerate(parts))
            yield f"{INDENT * depth}emit({', '.join(values)})"
            continue
        statement = line.lstrip()[1:].strip()
        if statement == "end" or statement.startswith(("else:", "elif ")):
            depth -= 1
        if depth < 0:
            raise SyntaxError(f"{path}:{number}: '{statement}' closes no block")
        yield "" if statement == "end" else INDENT * depth + statement
        depth += statement.endswith(":")
    if depth:
        raise SyntaxError(f"{path}: a block has no '% end'")


def expand(path: Path, names: Mapping[str, object]) -> str:
    """The text of a template whose statements and expressions can use `names`."""
    lines: list[str] = []

    def emit(*values: object) -> None:
        lines.append("".join(map(str, values)) + "\n")

    exec(compile("\n".join(translate(path)), path, "exec"), {**names, "emit": emit})
    return "".join(lines)
