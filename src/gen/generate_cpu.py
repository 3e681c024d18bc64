"""Writes a C file with one tier's kernels that copy, reduce or swap, or with the table of tiers."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from reductions import REDUCTIONS, Reduction
from template import expand
from tiers import TIERS, Tier

TEMPLATES = Path(__file__).parent / "templates"


@dataclass(frozen=True)
class WidthClass:
    """Block widths that share their moves; see pki_width_class()."""

    name: str
    example: str  # a C expression for one of its widths
    move: str  # C that copies `width` bytes; {} stands for "to, from"
    width: str = "(size_t)run->size"
    unroll: int = 1


def width_classes(tier: Tier, swaps: bool) -> Iterator[WidthClass]:
    narrowest = tier.narrowest_swapped_block if swaps else tier.narrowest_block
    verb, order = ("pki_swap", ", order") if swaps else ("pki_move", "")
    for head in (1, 2, 4, 8, 16, 32, 64, 128):
        if head < narrowest:
            continue
        unroll = 8 if head <= 16 else 2 if head <= 32 else 1
        yield WidthClass(f"x{head}", str(head), f"{verb}({{}}, {head}{order})", str(head), unroll)
        for tail in (head // 2, head):
            widest = head + min(tail, head - 1)
            if tail > swaps and head < 128 and (tail < head or head > 2):
                move = f"{verb}_ends({{}}, width, {head}, {tail}{order})"
                yield WidthClass(f"x{head}_{tail}", str(widest), move, unroll=max(1, unroll // 2))
    yield WidthClass("row", "PKI_WIDEST_ROW", f"{verb}_row({{}}, width{order})")
    if narrowest == 1 or swaps:  # a plain one is memcpy(), in every tier
        yield WidthClass("long_row", "INT64_MAX", f"{verb}_long_row({{}}, width{order})")


@dataclass
class Installer:
    """Collects the statements that enter a tier's kernels in struct pki_kernels."""

    table: str
    statements: list[str] = field(default_factory=list)

    def set(self, slot: str, value: object) -> None:
        self.statements.append(f"{self.table}{slot} = {value};")

    def pair(self, slot: str, name: str) -> None:
        """Enters pack_NAME and unpack_NAME."""
        for direction in ("pack", "unpack"):
            binding = f'(struct pki_binding){{.kernel = {direction}_{name}, .name = "{name}"}}'
            self.set(f"{slot}.bindings[PKI_{direction.upper()}]", binding)

    def one(self, slot: str, kind: str, name: str) -> None:
        self.set(slot, f'(struct pki_{kind}_entry){{"{name}", {name}}}')

    def reducer(self, reduction: Reduction, member: str, value: str) -> None:
        for builtin in reduction.builtins:
            self.set(f"reducers[(uintptr_t)PK_{builtin}][PK_{reduction.op}].{member}", value)


def generate(part: str, tier_name: str) -> str:
    tier, swaps = next(tier for tier in TIERS if tier.name == tier_name), part == "swaps"
    names = {
        "part": part,
        "tier": tier_name,
        "features": tier.features,
        "reductions": {
            f"{reduction.op.lower()}_{reduction.name}_{tier_name}": reduction
            for reduction in REDUCTIONS
            if reduction.width >= tier.narrowest_element
        },
        "ragged_slots": tier.ragged_slots,
        "width_classes": list(width_classes(tier, swaps)),
        "swaps": swaps,
        "read_order": "const pki_order order = pki_order_of(binding);" if swaps else "",
        "table": "((const struct pki_swap *)binding)->plain" if swaps else "binding",
        "permuted_groups": tier.permuted_groups,
        "directions": {"pack": ("packed", "user"), "unpack": ("user", "packed")},
        "install": Installer("kernels->swapping." if swaps else "kernels->"),
    }
    kernels = [expand(TEMPLATES / f"{name}.c.in", names) for name in tier.parts()[part]]
    return expand(TEMPLATES / "tier.c.in", {**names, "kernels": kernels})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("part", choices=("copies", "reductions", "swaps", "dispatch"))
    parser.add_argument("tier", nargs="?", choices=[tier.name for tier in TIERS])
    arguments = parser.parse_args()
    if arguments.part == "dispatch":
        text = expand(TEMPLATES / "dispatch.c.in", {"tiers": TIERS})
    else:
        text = generate(arguments.part, arguments.tier)
    arguments.output.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
