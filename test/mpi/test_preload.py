"""Programs observe the same with the library preloaded on all ranks, on one, and on none."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent
MPIEXEC, LIBRARY, TRANSCRIPT, SHARING, BENCH = (
    os.environ[name] for name in ("MPIEXEC", "LIBRARY", "TRANSCRIPT", "SHARING", "BENCH")
)
MPIFORT, OTHER_LIBRARY, DOUBLE, AWARE, SANITIZER = (
    os.environ.get(name, "") for name in ("MPIFORT", "OTHER", "DOUBLE", "AWARE", "SANITIZER")
)
PRELOADED = {"LD_PRELOAD": f"{SANITIZER} {LIBRARY}".strip()}
EAGER = PRELOADED | {"PACK_MPI_TAKE": "all"}
REPORTED = {"PACK_REPORT": "1"}
WRONG = "UNLIKE THE ORACLE"


def launch(command, *environments, must_pass=True):
    """Starts one rank for each environment."""
    words = []
    for environment in environments:
        words += [":", "-n", "1", "env", *(f"{k}={v}" for k, v in environment.items()), *command]
    result = subprocess.run(
        [HERE / "launch", MPIEXEC, *words[1:]], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0 or not must_pass, f"{words}: {result.stdout}{result.stderr}"
    return result


def transcribe(scenarios, *environments, memory="host", seed=1):
    with tempfile.TemporaryDirectory() as folder:
        command = [TRANSCRIPT, f"{folder}/", memory, str(seed), *scenarios.split()]
        errors = launch(command, *environments).stderr
        ranks = [Path(folder, str(rank)).read_text() for rank in range(len(environments))]
    assert all(text.endswith("done\n") for text in ranks)
    return [text.splitlines() for text in ranks], errors


def buffers(report, call, outcome):
    lines = re.findall(rf"^libpack, rank \d: {call} +(\d+) +\d+  {outcome}", report, re.MULTILINE)
    return sum(map(int, lines))


class PreloadCase(unittest.TestCase):
    def require_same(self, alone, preloaded):
        """A trial that the MPI alone gets wrong is left out."""
        spoilt = {line.split(":")[0] for lines in alone for line in lines if WRONG in line}
        self.assertLessEqual(len(spoilt), len(alone[0]) // 25)
        for own, other in zip(alone, preloaded):
            self.assertEqual(len(own), len(other))
            for line, other_line in zip(own, other):
                if line.split(":")[0] not in spoilt:
                    self.assertEqual(line, other_line)


class Programs(PreloadCase):
    ALL = "packing 300 messages 300 collectives 150 edges 1"

    def test_on_both_ranks_on_one_and_on_none(self):
        alone, _ = transcribe(self.ALL, {}, {})
        everywhere = EAGER | {"PACK_MPI_EVERYWHERE": "1", "PACK_MPI_POOL_MIB": "1"}
        for ranks in ((EAGER, {}), ({}, EAGER), (PRELOADED, PRELOADED), (everywhere, everywhere)):
            with self.subTest(ranks):
                lines, errors = transcribe(self.ALL, *ranks)
                self.require_same(alone, lines)
                self.assertNotIn("libpack", errors)

        lines, report = transcribe(self.ALL, EAGER | REPORTED, EAGER | REPORTED)
        self.require_same(alone, lines)
        calls = """Pack Unpack Send Bsend Ssend Rsend Isend Ibsend Issend Send_init Recv Irecv Mrecv
            Imrecv Recv_init Sendrecv Sendrecv_replace I?[Bb]cast I?[Gg]atherv I?[Ss]catterv
            I?[Aa]llgatherv I?[Aa]lltoallw I?[Nn]eighbor_allgather I?[Nn]eighbor_alltoallw"""
        for call in calls.split():
            self.assertGreater(buffers(report, f"MPI_{call}(?:_c)?", "took over"), 0, call)
        self.assertGreater(buffers(report, "MPI_Send", "handed on: contiguous"), 0)

    def test_three_ranks(self):
        alone, _ = transcribe("collectives 30", {}, {}, {}, seed=2)
        self.require_same(alone, transcribe("collectives 30", EAGER, {}, EAGER, seed=2)[0])

    def test_shared_members_are_translated_once(self):
        packs = {"members": 1, "wrapped": 1, "types": 1000, "doubling": 1, "reuse": 50}
        for case, count in packs.items():
            with self.subTest(case):
                report = launch([SHARING, case], PRELOADED | REPORTED).stderr
                self.assertEqual(buffers(report, "MPI_Pack", "took over"), count, report)

    def test_a_struct_is_judged_by_its_largest_member(self):
        report = launch([SHARING, "behind"], PRELOADED | REPORTED).stderr
        self.assertEqual(buffers(report, "MPI_Send", "took over"), 2, report)

    def test_mistaken_settings_name_their_cause(self):
        command = [TRANSCRIPT, "/dev/null", "host", "1", "edges", "0"]
        mistakes = [
            (PRELOADED | {"PACK_MPI_TAKE": "most"}, '"most"; it must be auto|all|none'),
            (PRELOADED | {"PACK_MPI_POOL_MIB": "1G"}, '"1G"; it must be a whole number'),
            (PRELOADED | {"PACK_ISA": "z80"}, 'PACK_ISA is "z80"'),
        ]
        if OTHER_LIBRARY:
            other = {"LD_PRELOAD": f"{SANITIZER} {OTHER_LIBRARY}".strip()}
            mistakes.append((other, f"{Path(LIBRARY).name}\n"))
        for environment, cause in mistakes:
            result = launch(command, environment, must_pass=False)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn(cause, result.stderr)


class Threads(PreloadCase):
    def test_requests(self):
        self.assertIn("threads: 300 rounds", transcribe("threads 300", EAGER, EAGER)[0][1])

    def test_translations(self):
        report = launch([SHARING, "threads"], PRELOADED | REPORTED).stderr
        self.assertEqual(buffers(report, "MPI_Pack", "took over"), 200, report)


@unittest.skipUnless(DOUBLE, "built without CUDA")
class Devices(PreloadCase):
    DRIVER = PRELOADED | REPORTED | {"LD_LIBRARY_PATH": DOUBLE}

    def test_staged_through_the_host(self):
        scenarios, rank = "packing 40 exchanges 8 collectives 45", self.DRIVER
        rank = rank | {"PACK_MPI_CUDA_AWARE": "0"}
        alone, _ = transcribe(scenarios, {}, {})
        for memory in ("device", "managed"):
            lines, report = transcribe(scenarios, rank, rank, memory=memory)
            self.require_same(alone, lines)
            self.assertEqual(buffers(report, "MPI_Sendrecv", "took over, from the GPU"), 32)
            self.assertGreater(buffers(report, "MPI_Pack", "took over, on the GPU"), 0)

    def test_packed_on_the_device_for_an_aware_mpi(self):
        rank = self.DRIVER | {"LD_PRELOAD": f"{PRELOADED['LD_PRELOAD']} {AWARE}"}
        lines, report = transcribe("exchanges 8", rank, rank, memory="device")
        self.require_same(transcribe("exchanges 8", {}, {})[0], lines)
        self.assertEqual(buffers(report, "MPI_Sendrecv", "took over, on the GPU"), 32)
        self.assertEqual(report.count("was given 16 device buffers"), 2)


class Languages(unittest.TestCase):
    def compare(self, command, calls):
        alone = launch(command, {}, {}).stdout
        self.assertNotEqual(alone, "")
        self.assertEqual(launch(command, {}, EAGER).stdout, alone)
        both = launch(command, EAGER | REPORTED, EAGER | REPORTED)
        self.assertEqual(both.stdout, alone)
        for call in calls.split():
            self.assertGreater(buffers(both.stderr, f"MPI_{call}", "took over"), 0, call)

    @unittest.skipUnless(MPIFORT, "no Fortran compiler")
    def test_fortran(self):
        compiler = os.environ | {"MPICH_FC": "gfortran", "OMPI_FC": "gfortran"}
        libraries = Path(MPIFORT).parents[1] / "lib"
        for binding in ("HEADER", "MODULE", "F08"):
            with self.subTest(binding), tempfile.TemporaryDirectory() as folder:
                flags = [f"-DBINDING_{binding}", "-w", "-fallow-argument-mismatch"]
                flags += ["-ffree-line-length-none", f"-Wl,-rpath,{libraries}"]
                sources = [HERE / "halo.F90", HERE / "halo_in_c.c"]
                command = [MPIFORT, *flags, *sources]
                built = subprocess.run(
                    command, cwd=folder, env=compiler, capture_output=True, text=True, check=False
                )
                if "a different version of GNU Fortran" in built.stderr:
                    self.skipTest("this MPI's modules are for another compiler")
                self.assertEqual(built.returncode, 0, built.stderr)
                self.compare([f"{folder}/a.out"], "Sendrecv Isend Irecv Send Pack Unpack Bcast")

    @unittest.skipUnless(MPIEXEC.endswith(".openmpi"), "Debian's mpi4py is for its Open MPI")
    def test_mpi4py(self):
        if subprocess.run(["/usr/bin/python3", "-c", "import mpi4py"], check=False).returncode:
            self.skipTest("no mpi4py")
        self.compare(["/usr/bin/python3", HERE / "columns.py"], "Isend Irecv Pack Allgather")


class Benchmarks(unittest.TestCase):
    def run_bench(self, words, ranks=2, must_pass=True):
        quick = "--validate --iterations 1 --warmup 0 --format json"
        return launch([BENCH, *f"{words} {quick}".split()], *[{}] * ranks, must_pass=must_pass)

    def test_every_subcommand(self):
        record = "struct([1,2],[0,8],[char,double])"
        for words, ranks, tables in (
            ("presta -b 64 -e 64K -s 32 -o 3", 2, 7),
            (f"presta --layout {record} --sizes 4K -o 1 -n -i -p c -t 2 --test latency", 4, 4),
            ("pack --sizes 3000", 1, 2),
            ("ddtbench --only WRF", 2, 2),
            ("ddtbench --only LAMMPS", 2, 2),
            ("halo --cells 12", 2, 1),
            ("rma --sizes 8:1K", 2, 4),
        ):
            with self.subTest(words):
                results = json.loads(self.run_bench(words, ranks).stdout)
                self.assertEqual(results["notes"]["Validation"], "passed")
                self.assertEqual(len(results["tables"]), tables)

    def test_only_what_gains_is_taken_over(self):
        is_open_mpi = "openmpi" in Path(LIBRARY).name
        for layout, is_taken in (
            ("ndarray([256,256],[4,1024],float)", True),
            ("vector(1000,5,20,double)", not is_open_mpi),
            ("vector(16,1024,2048,double)", False),
        ):
            with self.subTest(layout):
                words = f"presta --test latency --layout {layout} --sizes 1 -o 1 --iterations 1"
                report = launch([BENCH, *words.split()], REPORTED, REPORTED).stderr
                self.assertEqual(buffers(report, "MPI_Send", "took over") > 0, is_taken, report)

    def test_process_lists_read_the_same_however_they_were_saved(self):
        for contents, cause in (
            (b"2\n", ""),
            (b"\xef\xbb\xbf# counts\r\n\r\n\t2 # a pair\r\n", ""),
            (b"2\n\n3\n", "line 3"),
            (b"2\ntwo\n", 'line 2: "two"'),
        ):
            with self.subTest(contents), tempfile.NamedTemporaryFile() as file:
                Path(file.name).write_bytes(contents)
                words = f"presta -f {file.name} --sizes 8 -o 1 --test latency"
                result = self.run_bench(words, must_pass=not cause)
                self.assertEqual(result.returncode != 0, bool(cause))
                self.assertIn(cause, result.stderr)


if subprocess.run([HERE / "launch", MPIEXEC, "-n", "1", "true"], check=False).returncode == 77:
    sys.exit(77)
unittest.main()
