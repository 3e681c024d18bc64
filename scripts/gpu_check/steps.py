"""Runs commands against one deadline, and keeps their logs and what became of them."""

from __future__ import annotations

import json
import os
import re
import subprocess
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock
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
    rankings: list[str] = field(default_factory=list)  # of the sweep
    lock: Lock = field(default_factory=Lock)

    def record(self, step: Step, log: str = "") -> Step:
        """At once, so that a run which is cut short loses nothing; and in few files, since a remote
        machine may return only a few."""
        with self.lock:
            self.steps.append(step)
            with (self.results / "log.txt").open("a" if len(self.steps) > 1 else "w") as file:
                file.write(f"==== {step.name}: {step.outcome}\n{log}\n")
            self.save()
        return step

    def save(self) -> None:
        record = {"steps": [*map(asdict, self.steps)], "sweep": self.rankings}
        (self.results / "figures.json").write_text(json.dumps(record, indent=1))

    def skip(self, name: str, cause: str) -> Step:
        return self.record(Step(name, "skipped", cause))

    def step(self, name: str, seconds: float, command: list[str | Path], **variables: str) -> Step:
        """A command with --json gives figures."""
        return self.record(*self.attempt(name, seconds, command, variables))

    def attempt(
        self, name: str, seconds: float, command: list[str | Path], variables: dict[str, str]
    ) -> tuple[Step, str]:
        began = time.monotonic()
        seconds = int(min(seconds, self.deadline - began))
        if seconds < 1:
            return Step(name, "failed", "no time was left; run its part alone"), ""

        # No pipes, which a process that outlives the command would hold open.
        with TemporaryFile() as out, TemporaryFile() as errors:
            status = subprocess.call(
                ["timeout", "-k", "5", str(seconds), *command],
                env=os.environ | self.environment | variables | {"LAUNCH_SECONDS": str(seconds)},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=errors,
            )
            out.seek(0)
            errors.seek(0)
            output = out.read().decode(errors="replace")
            log = errors.read().decode(errors="replace") + output

        step = Step(name, "passed", seconds=round(time.monotonic() - began, 1))
        if status != 0:
            lines = log.strip().splitlines()
            reason = "timed out" if status == TIMED_OUT else f"status {status}"
            step.outcome = "skipped" if status == SKIPPED else "failed"
            step.cause = " | ".join(
                [reason, *([*filter(TELLS_CAUSE.search, lines)][:2] or lines[-2:])]
            )
        elif "--json" in command:
            try:
                step.figures = json.loads(output)
            except ValueError as error:
                step.outcome, step.cause = "failed", f"its output is no JSON: {error}"
        return step, log
