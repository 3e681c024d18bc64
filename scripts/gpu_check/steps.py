"""Runs commands against one deadline, and keeps their logs and what became of them."""

from __future__ import annotations

import json
import os
import re
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

TIMED_OUT, SKIPPED = 124, 77
TELLS_CAUSE = re.compile(r"^not ok|\b(error|failed|wrong|invalid|hazard|pk_\w+:)", re.IGNORECASE)


@dataclass
class Step:
    name: str
    outcome: str  # passed, failed or skipped
    cause: str = ""
    seconds: float = 0
    figures: Any = None  # what a benchmark has written as JSON


@dataclass
class Run:
    results: Path
    deadline: float
    environment: dict[str, str]
    steps: list[Step] = field(default_factory=list)

    def skip(self, name: str, cause: str) -> Step:
        self.steps.append(Step(name, "skipped", cause))
        return self.steps[-1]

    def step(self, name: str, seconds: float, command: list[str | Path], **variables: str) -> Step:
        """A command with --json gives figures."""
        began = time.monotonic()
        seconds = min(seconds, self.deadline - began)
        if seconds < 1:
            self.steps.append(Step(name, "failed", "no time was left; run its part alone"))
            return self.steps[-1]

        log, has_figures = self.results / f"{name}.log", "--json" in command
        with log.open("w") as file:
            ended = subprocess.run(
                ["timeout", "-k", "5", str(seconds), *command],
                env=os.environ | self.environment | variables,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE if has_figures else file,
                stderr=file,
                check=False,
            )
            file.write((ended.stdout or b"").decode(errors="replace"))

        step = Step(name, "passed", seconds=round(time.monotonic() - began, 1))
        if ended.returncode != 0:
            step.outcome = "skipped" if ended.returncode == SKIPPED else "failed"
            reason = "timed out" if ended.returncode == TIMED_OUT else f"status {ended.returncode}"
            lines = log.read_text(errors="replace").strip().splitlines()
            step.cause = " | ".join(
                [reason, *([*filter(TELLS_CAUSE.search, lines)][:2] or lines[-2:])]
            )
        elif has_figures:
            try:
                step.figures = json.loads(ended.stdout)
            except ValueError as error:
                step.outcome, step.cause = "failed", f"its output is no JSON: {error}"
        self.steps.append(step)
        return step
