"""What a run prints: short enough to be read whole at the end of a remote command's output."""

from __future__ import annotations

from collections import Counter
from typing import Any

from gpu_check.steps import Step

MOST_CHARACTERS, LONGEST_LINE, LINES_OF_FAILURES = 5900, 240, 12


def text_of(row: dict[str, Any]) -> str:
    """Its first two cells, which name it, and its percentages."""
    name = " ".join(str(cell) for cell in list(row.values())[:2])
    shares = [f"{row[key]:.0f}% {key[:-4].lower()}" for key in row if "(%)" in key and row[key]]
    return f"{name}: {', '.join(shares)}"


def summarize(steps: list[Step], rankings: list[str]) -> str:
    def ended(outcome: str) -> list[str]:
        return [f"{s.name}: {s.cause}" for s in steps if s.outcome == outcome]

    figures = {step.name: step.figures for step in steps if step.figures}
    rows = [
        (name, row)
        for name, found in figures.items()
        for table in found["tables"]
        for row in table["rows"]
    ]
    met, missed = ([text_of(r) for _, r in rows if r.get("Target") == v] for v in ("met", "MISSED"))
    failures = ended("failed")
    if len(failures) > LINES_OF_FAILURES:
        names = ", ".join(line.split(":")[0] for line in failures[LINES_OF_FAILURES:])
        failures[LINES_OF_FAILURES:] = [f"and {names}"]
    sections = {
        "FAILED": failures,
        "Skipped": ended("skipped"),
        "Device": list({found["notes"].get("Device") for found in figures.values()} - {None}),
        "Sweep: values, the best first, with their speed over the default's": rankings,
        "Halo": [f"{name} {text_of(row)}" for name, row in rows if name.startswith("halo")],
        f"Targets: {len(met)} met, {len(missed)} missed": missed or ["none missed"] * bool(met),
    }
    lines = [
        line[:LONGEST_LINE]
        for title, body in sections.items()
        if body
        for line in (title, *(f"  {line}" for line in body))
    ]
    counts = Counter(step.outcome for step in steps)
    ending = f"{counts['passed']} passed, {counts['failed']} failed"
    text = "\n".join(lines)
    if len(text) > MOST_CHARACTERS:
        text = text[:MOST_CHARACTERS].rpartition("\n")[0] + "\n  (figures.json has the rest)"
    return f"{text}\n{ending}".lstrip()
