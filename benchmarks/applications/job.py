"""One launch of a driver, which runs only in its turns. So two jobs can alternate within
milliseconds, and meet the same noise.

A driver starts in a folder that holds only the pipe `turns`. Before each repetition of a phase, it
prints "ready" and each rank reads a byte from the pipe; afterwards it prints "phase SECONDS NAME".
It leaves its results in the folder, as files of any names.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

LAUNCH = Path(__file__).resolve().parents[2] / "test/mpi/launch"


class Job:
    def __init__(self, stack: ExitStack, mpiexec: Path, ranks: int, command: list[str]) -> None:
        """Runs it up to its first turn. It ends with the stack, at the latest."""
        self.ranks = ranks
        self.seconds: dict[str, list[float]] = defaultdict(list)

        # In memory, since a disk's noise would hide everything else.
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/dev/shm")))
        self.errors = stack.enter_context(tempfile.TemporaryFile("w+"))  # noqa: SIM115
        os.mkfifo(self.folder / "turns")
        self.process = stack.enter_context(
            subprocess.Popen(
                [LAUNCH, mpiexec, "-n", str(ranks), *command],
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=self.errors,
                text=True,
            )
        )
        self.turns = os.open(self.folder / "turns", os.O_RDWR)
        stack.callback(os.close, self.turns)
        self.is_ready = self.await_pause()

    def await_pause(self) -> bool:
        """False if it has ended instead."""
        for line in self.process.stdout or ():
            if line == "ready\n":
                return True
            if line.startswith("phase "):
                _, seconds, name = line.rstrip().split(maxsplit=2)
                self.seconds[name].append(float(seconds))
        if self.process.wait() != 0:
            raise SystemExit(f"A job failed: {self.process.args!r}\n{self.report()}")
        return False

    def take_turn(self) -> None:
        os.write(self.turns, bytes(self.ranks))
        self.is_ready = self.await_pause()

    def report(self) -> str:
        self.errors.seek(0)
        return self.errors.read()

    def digests(self) -> dict[str, str]:
        files = (path for path in self.folder.iterdir() if path.is_file())
        return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def alternate(jobs: list[Job]) -> None:
    """To their ends. Each turn follows one of another job, so that all find the caches cold."""
    while ready := [job for job in jobs if job.is_ready]:
        for job in ready:
            job.take_turn()
