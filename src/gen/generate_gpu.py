"""Writes the parts of the GPU kernels that depend on the width of a word, as a C header."""

from __future__ import annotations

import argparse
from pathlib import Path

from reductions import REDUCTIONS, Reduction
from template import expand

TEMPLATES = Path(__file__).parent / "templates"
PARTS = ("copies", "realigned", "reductions")

# The kernels know these by the scalars that they are made of; see struct pki_element.
COMPOSED = ("BOOL", "BYTE", "FLOAT_COMPLEX", "DOUBLE_COMPLEX")


def scalars_of(reduction: Reduction) -> list[str]:
    return [builtin for builtin in reduction.builtins if builtin not in COMPOSED]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    names = {
        "words": {1: "uint8_t", 2: "uint16_t", 4: "uint32_t", 8: "uint64_t", 16: "pki_word16"},
        "reductions": REDUCTIONS,
        "scalars_of": scalars_of,
    }
    parts = (expand(TEMPLATES / f"gpu_{name}.c.in", names) for name in PARTS)
    parser.parse_args().output.write_text("".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
