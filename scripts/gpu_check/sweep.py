"""Tries other values of each constant in src/backend/cuda/plan/tuning.h, one constant at a time."""

from __future__ import annotations

from pathlib import Path
from statistics import geometric_mean

from gpu_check.steps import Run, Step

# The group of probes in benchmarks/gpu/sweep.cu that each constant affects, and the other values.
CONSTANTS = {
    "words_per_thread": ("words", [1, 2]),
    "enough_tiles": ("words", [128, 528, 1056, 4224]),
    "transposed_rows": ("transposes", [16, 64, 128]),
    "narrowest_word": ("narrow", [1, 2, 8]),
    "realigned_tile": ("narrow", [4096, 8192, 32768]),
    "shortest_row": ("narrow", [64, 256]),
    "shortest_pinned_run": ("pinned", [16, 256]),
    "fewest_bounced_bytes": ("pinned", [65536, 1048576]),
    "bounce_kib": ("pageable", [256, 512, 4096]),
    "most_slot_bytes": ("pageable", [0, 16384]),
}


def times_of(step: Step) -> list[float]:
    rows = step.figures["tables"][0]["rows"]
    return [row[column] for row in rows for column in ("Pack (us)", "Unpack (us)")]


def gain_of(step: Step, default: Step) -> float:
    return geometric_mean(before / now for before, now in zip(times_of(default), times_of(step)))


def sweep(run: Run, benchmark: list[str | Path]) -> None:
    """Adds a ranking for each constant: its values, the best first, with their speeds over the
    default's. The default runs twice, which shows the noise."""

    def probe(name: str, group: str, tuning: str = "") -> Step:
        return run.step(f"sweep-{name}", 30, [*benchmark, group], PACK_GPU_TUNING=tuning)

    groups = dict.fromkeys(group for group, _ in CONSTANTS.values())
    defaults = {group: probe(group, group) for group in groups}
    for constant, (group, values) in CONSTANTS.items():
        if not defaults[group].figures:
            continue
        steps = {str(v): probe(f"{constant}-{v}", group, f"{constant}={v}") for v in values}
        steps["default"] = probe(f"{constant}-default", group)
        gains = [(gain_of(step, defaults[group]), v) for v, step in steps.items() if step.figures]
        ranking = ", ".join(f"{value} ({gain:.2f})" for gain, value in sorted(gains, reverse=True))
        run.rankings.append(f"{constant}: {ranking}")
        run.save()
