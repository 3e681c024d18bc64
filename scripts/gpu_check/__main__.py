"""Checks libpack's bytes on a real GPU, times it, and sweeps its constants. It installs nothing.
Every step runs even if another has failed, and leaves its log among the results."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gpu_check.steps import Run
from gpu_check.summary import summarize
from gpu_check.sweep import sweep

ROOT = Path(__file__).resolve().parents[2]
PARTS = ("bytes", "stress", "sanitizers", "timings", "halo", "sweep")

# Each with the one test that a rehearsal runs.
SUITES = {
    "bytes": "each_family_into_another",
    "mixed": "each_kind_is_recognised",
    "sums": "structs_of_mixed_members",
    "yaksa": "every_pairing_by_every_call",
}
MEMORIES = ("unreg-host", "reg-host", "managed", "device")
ALL_ON_DEVICE = [word for buffer in "sdt" for word in (f"-{buffer}buf-memtype", "device")]
SECONDS_TO_CHECK = 170


class Check:
    def __init__(self, options: argparse.Namespace) -> None:
        self.build: Path = options.build.resolve()
        self.is_rehearsal: bool = options.rehearse
        self.pack = self.build / "test/pack/pack"
        double = {"LD_LIBRARY_PATH": f"{self.build}/test/cuda/double"}
        deadline = time.monotonic() + options.seconds
        self.run = Run(options.results, deadline, double if self.is_rehearsal else {})
        self.checkers = ThreadPoolExecutor(os.cpu_count())

    def program(self, name: str) -> str:
        return f"test/cuda/rehearsed-{name}" if self.is_rehearsal else f"benchmarks/gpu/{name}"

    def benchmark(self, name: str = "gpu") -> list[str | Path]:
        return [self.build / self.program(name), "--json", *["--rehearse"] * self.is_rehearsal]

    def mpis(self) -> list[str]:
        """Those that meson has found."""
        listing = json.loads((self.build / "meson-info/intro-targets.json").read_text())
        names = {target["name"] for target in listing}
        return [mpi for mpi in ("mpich", "openmpi") if f"gpu-halo-{mpi}" in names]

    def compile(self, parts: list[str]) -> bool:
        options = ["-Dcuda=enabled", "-Dfabric=disabled", "-Dhwloc=disabled", "-Dtests=disabled"]
        if not (self.build / "build.ninja").exists():
            setup = self.run.step("setup", 60, ["meson", "setup", self.build, ROOT, *options])
            if setup.outcome != "passed":
                return False
        targets = ["test/pack/pack", self.program("gpu"), *(f"test/cuda/{s}" for s in SUITES)]
        if "halo" in parts:
            targets += [self.program(f"gpu-halo-{mpi}") for mpi in self.mpis()]
        return (
            self.run.step("build", 400, ["ninja", "-C", self.build, *targets]).outcome == "passed"
        )

    # ---- Checks, which run side by side ----

    def check(self, name: str, *command: str | Path, only: str = "") -> None:
        """A suite reads one variable if it has Check, and the other if not."""
        variables = {"ONLY": only, "CK_RUN_CASE": only} if only else {}
        self.checkers.submit(self.run.step, name, SECONDS_TO_CHECK, [*command], **variables)

    def check_bytes(self) -> None:
        for suite, test in SUITES.items():
            self.check(suite, self.build / "test/cuda" / suite, only=test * self.is_rehearsal)

    def check_stress(self) -> None:
        count, large = ("17", "64") if self.is_rehearsal else ("1075", "65536")
        for source in MEMORIES:
            self.check(
                f"stress-{source}", ROOT / "test/pack/memories", self.pack, source, count, "2"
            )
        words = f"-datatype int:3+double:2 -count {large} -iters 10 -num-threads 4 -segments 4"
        self.check("stress-large", self.pack, *words.split(), *ALL_ON_DEVICE)

    def check_sanitizers(self) -> None:
        path = f"{os.environ['PATH']}:/usr/local/cuda/bin"
        found = shutil.which("compute-sanitizer", path=path)
        if not found:
            self.run.skip("sanitizers", "compute-sanitizer is not on the PATH")
            return

        # Some of libpack's pointer queries are expected to return errors.
        tool = [found, "--error-exitcode", "1", "--report-api-errors", "no", "--tool"]

        # This launches no kernel of libpack's, so a failure is the sanitizer's own.
        start, log = self.run.attempt(
            "sanitizers", 30, [*tool, "memcheck", self.benchmark()[0], "device"], {}
        )
        if start.outcome != "passed":
            start.outcome, start.cause = "skipped", f"it cannot start here: {start.cause}"
        if self.run.record(start, log).outcome != "passed":
            return
        words = "-datatype int:3+double:2 -iters 40 -segments 4 -overlap irregular"
        self.check("memcheck-stress", *tool, "memcheck", self.pack, *words.split(), *ALL_ON_DEVICE)
        suites = self.build / "test/cuda"
        for name in ("memcheck", "racecheck", "synccheck"):
            for kind, ending in (("families", ""), ("realigned", "_at_odd_places")):
                only = f"each_family_into_another{ending}"
                self.check(f"{name}-{kind}", *tool, name, suites / "bytes", only=only)
        only = "structs_of_mixed_members"
        self.check("memcheck-sums", *tool, "memcheck", suites / "sums", only=only)

    # ---- Timings, which run alone ----

    def time_layouts(self) -> None:
        for part in ("small", "host", "families", "applications"):
            self.run.step(f"timings-{part}", 120, [*self.benchmark(), part])

    def time_halos(self) -> None:
        if not self.mpis():
            self.run.skip("halo", "meson has found no MPI")
        for mpi in self.mpis():
            mpiexec = shutil.which(f"mpiexec.{mpi}") or "mpiexec"
            launch: list[str | Path] = [ROOT / "test/mpi/launch", mpiexec, "-n", "2"]
            self.run.step(f"halo-{mpi}", 60, [*launch, *self.benchmark(f"gpu-halo-{mpi}")])

    def run_parts(self, parts: list[str]) -> None:
        if not self.compile(parts):
            return
        if self.run.step("device", 30, [*self.benchmark(), "device"]).outcome != "passed":
            return
        with self.checkers:
            for part, start in zip(
                PARTS, (self.check_bytes, self.check_stress, self.check_sanitizers)
            ):
                if part in parts:
                    start()
        for part, run in (("timings", self.time_layouts), ("halo", self.time_halos)):
            if part in parts:
                run()
        if "sweep" in parts:
            sweep(self.run, self.benchmark())


def main() -> None:
    parser = argparse.ArgumentParser(prog="gpu-check", description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder, which is set up if need be")
    parser.add_argument("results", type=Path, help="the folder for log.txt and figures.json")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seconds", type=int, default=540, help="the deadline, with the build")
    parser.add_argument("--rehearse", action="store_true", help="on the driver double, briefly")
    options = parser.parse_args()
    try:
        options.results.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make {options.results}: {error.strerror}")

    check = Check(options)
    check.run_parts(options.parts)
    steps = check.run.steps
    print(summarize(steps, check.run.rankings))
    sys.exit(any(step.outcome == "failed" for step in steps))


if __name__ == "__main__":
    main()
