"""The instruction-set tiers. The build, the kernel generator and the dispatcher all follow TIERS.

Run as a script, it prints a line for each tier of an architecture, for meson to read.
"""

from __future__ import annotations

import argparse
from dataclasses import dataclass


@dataclass(frozen=True)
class Tier:
    """A tier is installed over those before it, so it needs only the kernels that it improves."""

    name: str
    architecture: str | None  # as meson and the compiler's macro name it; None for any
    features: tuple[str, ...]  # as -m and __builtin_cpu_supports() name them
    copies: tuple[str, ...]  # templates
    reductions: tuple[str, ...] = ()  # templates
    swaps: tuple[str, ...] = ()  # templates, most of which serve the copies too

    # Parameters of the templates.
    narrowest_block: int = 1
    narrowest_swapped_block: int = 2
    narrowest_element: int = 0
    permuted_groups: tuple[int, ...] = (1, 2, 4)
    ragged_slots: tuple[str, ...] = ("ragged", "ragged_rows")

    def parts(self) -> dict[str, tuple[str, ...]]:
        """The templates of each C file."""
        every = {"copies": self.copies, "reductions": self.reductions, "swaps": self.swaps}
        return {part: templates for part, templates in every.items() if templates}


TIERS = (
    Tier(
        "portable",
        None,
        (),
        ("blocks", "ragged", "fields", "moves"),
        ("lanes", "rows", "lists"),
        ("streams",),
    ),
    Tier(
        "neon",
        "aarch64",
        (),
        ("neon_shuffles", "neon_transposes"),
        (),
        ("streams", "blocks", "ragged", "fields", "moves", "neon_transposes"),
    ),
    Tier(
        "avx2",
        "x86_64",
        ("avx2",),
        ("blocks", "ragged", "fields", "shuffles", "transposes"),
        ("lanes", "rows"),
        ("streams", "blocks", "ragged", "fields", "moves", "transposes"),
        narrowest_block=32,
        narrowest_element=1,
    ),
    Tier(
        "avx512bw",
        "x86_64",
        ("avx512f", "avx512bw", "bmi2"),
        ("ragged", "fields", "permutes"),
        ("lanes", "permuted_reductions"),
        ("ragged", "fields"),
        narrowest_element=4,
        ragged_slots=("ragged",),
    ),
    # 64-byte moves of rows wait for this tier: Skylake, which lacks it, slows its clock for them.
    Tier(
        "avx512vbmi2",
        "x86_64",
        ("avx512bw", "avx512vbmi", "avx512vbmi2", "bmi2", "popcnt"),
        ("blocks", "ragged", "permutes", "bitmaps"),
        swaps=("streams", "blocks", "ragged", "bitmaps"),
        narrowest_block=129,
        narrowest_swapped_block=129,
        permuted_groups=(1,),
        ragged_slots=("ragged_rows",),
    ),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("architecture")
    architecture = parser.parse_args().architecture
    for tier in TIERS:
        if tier.architecture in (None, architecture):
            print(tier.name, " ".join(tier.parts()), " ".join(tier.features), sep=":")


if __name__ == "__main__":
    main()
