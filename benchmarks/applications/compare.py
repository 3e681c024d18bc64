"""Times real libraries on an MPI alone and with libpack preloaded, and checks that their results
are equal."""

from __future__ import annotations

import argparse
import re
import subprocess
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from job import Job, alternate

HERE = Path(__file__).resolve().parent

# Each program's driver, and for one in C the library that it links.
PROGRAMS = {
    "mpi4py-fft": ("fft.py", ""),
    "h5py": ("hdf5.py", ""),
    "PnetCDF": ("pnetcdf.c", "pnetcdf"),
    "ScaLAPACK": ("scalapack.c", "scalapack"),
    "ARMCI-MPI": ("armci.c", "armci-{family}"),
}

TALLY = re.compile(r"^libpack, rank \d+: MPI_\w+ +\d+ +(\d+)  (.+)$", re.MULTILINE)
MOVED_INSIDE = re.compile(r"^libpack, rank \d+: moved (\d+) bytes inside", re.MULTILINE)


@dataclass
class Mpi:
    name: str
    family: str
    prefix: Path
    preload: Path


@dataclass
class Timing:
    """Of a phase or a whole program, in one round."""

    alone: float
    gain: float


def command_of(program: str, mpi: Mpi, folder: Path) -> list[str]:
    """Compiles the driver if it needs that."""
    source, library = PROGRAMS[program]
    if source.endswith(".py"):
        return [f"{mpi.prefix}/bin/python", "-B", f"{HERE}/{source}"]
    binary = folder / f"{program}-{mpi.name}"
    subprocess.run(
        ["cc", "-O2", f"{HERE}/{source}", f"{HERE}/driver.c", "-o", str(binary)]
        + [f"-I{mpi.prefix}/include", f"-L{mpi.prefix}/lib", f"-Wl,-rpath,{mpi.prefix}/lib"]
        + [f"-l{library.format(family=mpi.family)}", "-lmpi", "-lm"],
        check=True,
    )
    return [str(binary)]


def share_moved(report: str) -> str:
    """Of the noncontiguous bytes that the calls named. Those that were taken over inside the MPI
    count only as far as libpack really moved as many."""
    staged = inside = handed_on = 0
    for size, outcome in TALLY.findall(report):
        if outcome == "took over, inside the MPI":
            inside += int(size)
        elif outcome.startswith("took over"):
            staged += int(size)
        elif outcome not in ("handed on: contiguous", "handed on: no data, or no peer"):
            handed_on += int(size)
    moved = staged + min(inside, sum(map(int, MOVED_INSIDE.findall(report))))
    named = staged + inside + handed_on
    return f"{moved / named:.0%} of {named / 2**20:,.0f} MiB" if named else "none of 0 MiB"


def timings_of(alone: Job, preloaded: Job) -> dict[str, Timing]:
    """Neighbouring turns meet the same noise, so the gain is taken pair by pair."""
    timings = {}
    for phase, times in alone.seconds.items():
        gains = (one / other for one, other in zip(times, preloaded.seconds[phase]))
        timings[phase] = Timing(median(times), median(gains))
    return timings


def total_of(phases: list[Timing]) -> Timing:
    alone = sum(phase.alone for phase in phases)
    return Timing(alone, alone / sum(phase.alone / phase.gain for phase in phases))


def print_row(name: str, rounds: list[Timing], end: str = "") -> None:
    gains = [timing.gain for timing in rounds]
    alone, gain = median(timing.alone for timing in rounds) * 1e3, median(gains)
    figures = f"{alone:12.2f}{alone / gain:12.2f}{gain:7.2f} ({min(gains):.2f} to {max(gains):.2f})"
    print(f"{name:28}{figures}  {end}".rstrip(), flush=True)


def compare(program: str, mpi: Mpi, options: argparse.Namespace, folder: Path) -> None:
    driver, preload = command_of(program, mpi, folder), f"LD_PRELOAD={mpi.preload}"

    def start(stack: ExitStack, *variables: str) -> Job:
        command = ["env", "OPENBLAS_NUM_THREADS=1", *variables, *driver]
        return Job(stack, mpi.prefix / "bin/mpiexec", options.ranks, command)

    # The report takes time, so it has a launch of its own.
    with ExitStack() as stack:
        reporting = start(stack, preload, "PACK_REPORT=1")
        alternate([reporting])
        report, digests = reporting.report(), reporting.digests()

    totals, phases = [], defaultdict(list)
    for _ in range(options.rounds):
        with ExitStack() as stack:
            alone, preloaded = start(stack, "LD_PRELOAD="), start(stack, preload)
            alternate([alone, preloaded])
            if not digests or not alone.digests() == preloaded.digests() == digests:
                raise SystemExit(f"The results of {program} differ under {mpi.name}.")
        timings = timings_of(alone, preloaded)
        totals.append(total_of(list(timings.values())))
        for phase, timing in timings.items():
            phases[phase].append(timing)

    print_row(program, totals, share_moved(report))
    for phase, rounds in phases.items():
        print_row(f"  {phase}", rounds)
    if options.report:
        print(report)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder in which libpack was built")
    parser.add_argument(
        "prefixes", type=Path, nargs="+", help="each holds an MPI, Python and the libraries"
    )
    parser.add_argument("--only", nargs="+", choices=PROGRAMS, default=PROGRAMS, metavar="PROGRAM")
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=5, help="launches of each kind")
    parser.add_argument("--report", action="store_true", help="print PACK_REPORT's lines too")
    options = parser.parse_args()
    if options.ranks < 2 or options.rounds < 1:
        parser.error("--ranks must be at least 2, and --rounds at least 1")

    for prefix in map(Path.resolve, options.prefixes):
        family = "openmpi" if (prefix / "bin/ompi_info").exists() else "mpich"
        preload = options.build.resolve() / f"src/mpi/libpack-{family}.so"
        mpi = Mpi(prefix.name, family, prefix, preload)
        if not mpi.preload.exists():
            parser.error(f"{mpi.preload} was not built")
        print(f"\n{mpi.name:28}{'alone, ms':>12}{'on libpack':>12}   gain (its range)     moved")
        with tempfile.TemporaryDirectory() as folder:
            for program in options.only:
                compare(program, mpi, options, Path(folder))


if __name__ == "__main__":
    main()
