"""Programs observe the same with the library preloaded on all ranks, on one, and on none."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
import unittest.mock
from pathlib import Path

HERE = Path(__file__).parent
MPIEXEC, LIBRARY, TRANSCRIPT, SHARING, ENDINGS, DOCTOR, BENCH = (
    os.environ[name]
    for name in ("MPIEXEC", "LIBRARY", "TRANSCRIPT", "SHARING", "ENDINGS", "DOCTOR", "BENCH")
)
MPIFORT, OTHER_LIBRARY, DOUBLE, AWARE, SANITIZER = (
    os.environ.get(name, "") for name in ("MPIFORT", "OTHER", "DOUBLE", "AWARE", "SANITIZER")
)
PRELOADED = {"LD_PRELOAD": f"{SANITIZER} {LIBRARY}".strip()}
EAGER = PRELOADED | {"PACK_MPI_TAKE": "all"}
REPORTED = {"PACK_REPORT": "1"}
WRONG = "UNLIKE THE ORACLE"
INSIDE, STAGED = "took over, inside the MPI", "took over$"

VERSION = subprocess.run([MPIEXEC, "--version"], capture_output=True, text=True, check=True).stdout
IS_OPEN_MPI = not VERSION.startswith("HYDRA")
IS_MPICH_4_0 = bool(re.search(r"Version: +4\.0", VERSION))
HAS_HOOKS = IS_OPEN_MPI or (IS_MPICH_4_0 and "ch4:ucx" in VERSION)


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


def moved_inside(report):
    return sum(map(int, re.findall(r"moved (\d+) bytes inside the MPI", report)))


class PreloadCase(unittest.TestCase):
    def require_same(self, alone, preloaded, most_spoilt=None):
        """A trial that the MPI alone gets wrong is left out."""
        spoilt = {line.split(":")[0] for lines in alone for line in lines if WRONG in line}
        self.assertLessEqual(len(spoilt), most_spoilt or len(alone[0]) // 25)
        for own, other in zip(alone, preloaded):
            self.assertEqual(len(own), len(other))
            for line, other_line in zip(own, other):
                if line.split(":")[0] not in spoilt:
                    self.assertEqual(line, other_line)

    def require_taken(self, report, calls, outcome="took over"):
        for call in calls.split():
            self.assertGreater(buffers(report, f"MPI_{call}(?:_c)?", outcome), 0, call)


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
        messages = """Send Bsend Ssend Rsend Isend Ibsend Issend Recv Mrecv Sendrecv
            Sendrecv_replace I?[Gg]atherv I?[Ss]catterv I?[Aa]lltoallw I?[Nn]eighbor_allgather
            I?[Nn]eighbor_alltoallw Irecv"""
        self.require_taken(report, messages, INSIDE if HAS_HOOKS else STAGED)
        self.require_taken(report, "Pack Unpack", STAGED)
        self.require_taken(report, "Bcast I?[Aa]llgatherv", INSIDE if IS_OPEN_MPI else STAGED)
        unseen = INSIDE if HAS_HOOKS else "handed on: this MPI could start or end it"
        self.require_taken(report, "Send_init Recv_init Imrecv", unseen)
        self.require_taken(report, "Send", "handed on: contiguous")
        self.assertEqual(moved_inside(report) > 0, HAS_HOOKS)

    def test_external32(self):
        _, report = transcribe("external_layouts 160", EAGER | REPORTED, EAGER)
        self.assertEqual(buffers(report, "MPI_Unpack_external", STAGED), 160)
        lines, report = transcribe("external_types 52", EAGER | REPORTED, EAGER)
        self.assertEqual(lines, transcribe("external_types 52", {}, {})[0])
        taken = 42 if re.search(r"Version: +4", VERSION) else 46  # it keeps Fortran's complex types
        self.assertEqual(buffers(report, "MPI_Unpack_external", STAGED), taken)
        self.require_taken(report, "Pack_external", "handed on: external32 gives")

    def test_three_and_four_ranks(self):
        for ranks in ((EAGER, {}, EAGER), (EAGER, EAGER, {}, EAGER)):
            with self.subTest(len(ranks)):
                scenarios = "collectives 30 reductions 6 windows 6" + " files 6" * (
                    not IS_MPICH_4_0
                )
                alone, _ = transcribe(scenarios, *[{}] * len(ranks), seed=len(ranks))
                lines, _ = transcribe(scenarios, *ranks, seed=len(ranks))
                self.require_same(alone, lines, most_spoilt=3)

    def test_long_records(self):
        """MPICH's single-copy path would hide its trouble with fragments."""
        plain = {"MPIR_CVAR_CH4_CMA_ENABLE": "0"}
        eager = EAGER | REPORTED | plain
        everywhere = eager | {"PACK_MPI_EVERYWHERE": "1"}
        alone, _ = transcribe("records 90", plain, plain)
        for ranks in ((eager, plain), (everywhere, everywhere), (eager, eager)):
            lines, report = transcribe("records 90", *ranks)
            self.require_same(alone, lines)
        self.require_taken(report, "Send")
        is_fragile = buffers(report, "MPI_Send", "handed on: MPICH could not receive it") > 0
        self.assertEqual(is_fragile, not HAS_HOOKS)

    def test_files(self):
        lines, report = transcribe("files 140", PRELOADED | REPORTED, PRELOADED | REPORTED)
        self.assertNotIn(WRONG, str(lines))
        if not IS_MPICH_4_0:  # which alone hangs, or reads wrong bytes
            alone, _ = transcribe("files 140", {}, {})
            self.require_same(alone, lines)
            self.require_same(alone, transcribe("files 140", {}, PRELOADED)[0])
        at_the_end = "short_files 8 long_reads 12"
        self.assertNotIn(WRONG, str(transcribe(at_the_end, PRELOADED, PRELOADED)[0]))
        forms = [
            "{0}",
            "{0}_at",
            "{0}_all",
            "{0}_at_all",
            "{0}_shared",
            "{0}_ordered",
            "i{0}",
            "i{0}_at",
            "i{0}_all",
            "i{0}_at_all",
            "i{0}_shared",
        ]
        halves = ["{0}_all_begin", "{0}_at_all_begin", "{0}_ordered_begin"]
        calls = [form.format("write") for form in forms + halves]
        calls += [form.format("read") for form in forms + ([] if IS_OPEN_MPI else halves)]
        self.require_taken(report, " ".join(f"File_{call}" for call in calls), STAGED)
        self.require_taken(report, "File_write_at", "handed on: the file's data representation")

    def test_windows_and_reductions(self):
        scenarios = "windows 150 reductions 36"
        alone, _ = transcribe(scenarios, {}, {})
        self.require_same(alone, transcribe(scenarios, {}, EAGER)[0])
        lines, report = transcribe(scenarios, EAGER | REPORTED, EAGER | REPORTED)
        self.require_same(alone, lines)
        no_way_in = "handed on: libpack has no way"
        self.require_taken(report, "Put Rput Get Rget", INSIDE if IS_OPEN_MPI else no_way_in)
        self.require_taken(report, "Accumulate", no_way_in)
        self.require_taken(report, "Allreduce", INSIDE if HAS_HOOKS else no_way_in)

    def test_shared_members_are_translated_once(self):
        packs = {
            "members": 1,
            "wrapped": 1,
            "types": 1000,
            "doubling": 1,
            "reuse": 50,
            "alias": 2,
            "refusal": 2,
        }
        for case, count in packs.items():
            with self.subTest(case):
                report = launch([SHARING, case], EAGER | REPORTED).stderr
                self.assertEqual(buffers(report, "MPI_Pack", "took over"), count, report)

    def test_one_long_use_repays_compiling_and_a_type_without_gaps_needs_none(self):
        report = launch([SHARING, "once"], *[PRELOADED | REPORTED] * 2).stderr
        compiled = INSIDE if HAS_HOOKS else "handed on: blocks too long"
        self.assertEqual(buffers(report, "MPI_Sendrecv", compiled), 2, report)
        self.assertEqual(buffers(report, "MPI_Sendrecv", "handed on: contiguous"), 6, report)

    def test_memory_of_other_gpus_goes_to_the_mpi_untouched(self):
        program, mock = os.environ["FOREIGN"], Path(os.environ["FOREIGN_MPI"])
        cases = [("hip", [])]
        if IS_OPEN_MPI:  # which cannot be asked
            cases.append(("ze", [mock.with_name("libdriver-ze_intel_gpu.so")]))
        if not DOUBLE:
            cases.append(("cuda", [mock.with_name("libdriver-cuda.so")]))
        for kind, driver in cases:
            with self.subTest(kind):
                rank = EAGER | {"LD_PRELOAD": f"{EAGER['LD_PRELOAD']} {mock}", "FOREIGN": kind}
                said = launch([program, *driver], rank).stdout
                self.assertEqual(said, "the MPI packs\nthe MPI sends 1\n")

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


class Endings(unittest.TestCase):
    CASES = [
        "freed_receives",
        "unseen_completions",
        "handler_jumps_out",
        "waitall_with_a_failure",
        "restart_after_an_error",
        "short_collectives",
        "disconnect_after_a_freed_send",
        "early_messages",
        "freed_until_finalize",
    ]

    def test_data_is_in_place_however_an_operation_ends(self):
        for ranks in (({}, {}), (EAGER, EAGER), (PRELOADED, PRELOADED), ({}, EAGER), (EAGER, {})):
            with self.subTest(ranks):
                self.assertEqual(
                    launch([ENDINGS, *self.CASES], *ranks, must_pass=False).returncode, 0
                )

    def test_the_mpi_may_be_started_and_ended_past_libpack(self):
        rank = EAGER | REPORTED | {"UNSEEN_INIT": "1"}
        report = launch([ENDINGS, *self.CASES], rank, rank).stderr
        self.assertGreater(buffers(report, "MPI_Ssend", "took over"), 0, report)

    @unittest.skipIf(HAS_HOOKS, "it stages no receive")
    def test_a_receive_with_much_room_to_spare_is_not_staged(self):
        rank = PRELOADED | REPORTED
        report = launch([ENDINGS, "early_messages"], rank, rank).stderr
        self.assertGreater(buffers(report, "MPI_Irecv", "handed on: it may have room"), 0, report)

    def test_a_freed_read_needs_no_further_call(self):
        self.assertEqual(launch([ENDINGS, "freed_read"], PRELOADED, PRELOADED).stderr, "")

    def test_nothing_piles_up(self):
        result = launch([ENDINGS, "small_footprint", "freed_requests"], EAGER, EAGER)
        self.assertNotIn("libpack", result.stderr)


@unittest.skipUnless(HAS_HOOKS, "libpack has no way into this MPI")
class Hooks(PreloadCase):
    SCENARIOS = "messages 60 collectives 30 windows 12"

    def run_doctored(self, way):
        order = [LIBRARY, DOCTOR] if IS_OPEN_MPI else [DOCTOR, LIBRARY]
        rank = EAGER | REPORTED | {"LD_PRELOAD": " ".join(order), "DOCTORED": way}
        lines, report = transcribe(self.SCENARIOS, rank, rank)
        self.require_same(transcribe(self.SCENARIOS, {}, {})[0], lines)
        return report

    def test_another_layout_keeps_libpack_out(self):
        report = self.run_doctored("layout")
        self.assertRegex(report, "not inside the MPI: .* is not laid out as")
        self.assertNotIn(INSIDE, report)

    @unittest.skipUnless(IS_OPEN_MPI, "it needs a convertor")
    def test_another_behaviour_keeps_libpack_out(self):
        report = self.run_doctored("behaviour")
        self.assertIn("not inside the MPI: its convertor does not behave", report)
        self.assertNotIn(INSIDE, report)

    @unittest.skipUnless(IS_OPEN_MPI, "it needs a convertor")
    def test_a_convertor_on_an_unknown_device_is_left_alone(self):
        """Only the sends are marked so."""
        usual, marked = (moved_inside(self.run_doctored(way)) for way in ("no", "device"))
        self.assertTrue(0 < marked < usual, (marked, usual))

    def test_a_type_that_is_used_once_is_not_compiled(self):
        report = transcribe("exchanges 8", PRELOADED | REPORTED, PRELOADED | REPORTED)[1]
        self.require_taken(report, "Sendrecv", "handed on: the type is not yet used enough")


class Network(PreloadCase):
    SCENARIOS = "messages 150 collectives 45 reductions 12"

    def compare_over_tcp(self, settings):
        with unittest.mock.patch.dict(os.environ, settings, TRANSPORT="tcp"):
            alone, _ = transcribe(self.SCENARIOS, {}, {})
            for ranks in ((EAGER, {}), (EAGER | REPORTED, EAGER | REPORTED)):
                lines, report = transcribe(self.SCENARIOS, *ranks)
                self.require_same(alone, lines)
            self.require_taken(report, "Send Recv Isend")
            cases = ["freed_receives", "unseen_completions"]
            return launch([ENDINGS, *cases], EAGER | REPORTED, EAGER | REPORTED).stderr

    def test_tcp(self):
        self.assertEqual(moved_inside(self.compare_over_tcp({})) > 0, HAS_HOOKS)

    @unittest.skipUnless("ch4:ucx,ofi" in VERSION, "this MPI has one network layer")
    def test_libfabric(self):
        """Without the second setting, MPICH alone refuses a message that ends within a block."""
        settings = {"MPIR_CVAR_CH4_NETMOD": "ofi", "MPIR_CVAR_CH4_OFI_ENABLE_PT2PT_NOPACK": "0"}
        report = self.compare_over_tcp(settings)
        self.require_taken(report, "Irecv", STAGED)


ends_requests_in_threads = unittest.skipIf(
    IS_OPEN_MPI and "tsan" in SANITIZER, "TSan cannot see the atomics that complete its requests"
)


class Threads(PreloadCase):
    @ends_requests_in_threads
    def test_two_threads_poll_one_request(self):
        self.assertEqual(launch([ENDINGS, "two_pollers"], EAGER, EAGER).stderr, "")

    @unittest.skipIf(IS_OPEN_MPI, "it never stages messages")
    def test_staged_requests(self):
        rank = EAGER | REPORTED | {"LD_PRELOAD": f"{SANITIZER} {DOCTOR} {LIBRARY}".strip()}
        self.require_taken(transcribe("threads 300", rank, rank)[1], "Isend", STAGED)

    @ends_requests_in_threads
    def test_requests(self):
        self.assertIn("threads: 300 rounds", transcribe("threads 300", EAGER, EAGER)[0][1])

    def test_translations(self):
        report = launch([SHARING, "threads"], EAGER | REPORTED).stderr
        self.assertEqual(buffers(report, "MPI_Pack", "took over"), 200, report)


@unittest.skipUnless(DOUBLE, "built without CUDA")
class Devices(PreloadCase):
    DRIVER = PRELOADED | REPORTED | {"LD_LIBRARY_PATH": DOUBLE}

    def test_staged_through_the_host(self):
        scenarios, rank = "packing 40 exchanges 8 collectives 45 messages 150", self.DRIVER
        rank = rank | {"PACK_MPI_CUDA_AWARE": "0"}
        alone, _ = transcribe(scenarios, {}, {})
        for memory in ("device", "managed"):
            lines, report = transcribe(scenarios, rank, rank, memory=memory)
            self.require_same(alone, lines)
            exchanged = transcribe("exchanges 8", rank, rank, memory=memory)[1]
            self.assertEqual(buffers(exchanged, "MPI_Sendrecv", "took over, from the GPU"), 32)
            self.require_taken(report, "Sendrecv Isend", "took over, from the GPU")
            if memory == "device":
                self.require_taken(report, "Irecv Imrecv Recv_init", "took over, from the GPU")
            self.assertGreater(buffers(report, "MPI_Pack", "took over, on the GPU"), 0)
        calls = "File_iread_all File_write_all_begin"
        lines, report = transcribe("files 28", rank, rank, memory="device")
        self.assertNotIn(WRONG, str(lines))
        self.require_taken(report, calls, "took over, from the GPU")

    def test_a_failure_of_the_driver_is_raised(self):
        rank = self.DRIVER | {"PACK_MPI_CUDA_AWARE": "0"}
        errors = launch([os.environ["DEVICE_FAULTS"], "errors"], rank, rank).stderr
        self.assertIn("libpack: pk_start: cuLaunchKernel failed", errors)

    def test_an_aware_mpi_gets_what_libpack_cannot_locate(self):
        rank = self.DRIVER | {"PACK_MPI_CUDA_AWARE": "1"}
        report = launch([os.environ["DEVICE_FAULTS"], "fallback"], rank, rank).stderr
        self.require_taken(report, "Isend Irecv", "handed on: the CUDA driver has failed")
        self.assertEqual(moved_inside(report), 0)

    @unittest.skipUnless(HAS_HOOKS, "libpack has no way into this MPI")
    def test_the_mpi_takes_over_in_the_middle_of_a_message(self):
        rank = self.DRIVER | {"PACK_MPI_CUDA_AWARE": "1"}
        report = launch([os.environ["DEVICE_FAULTS"], "midway"], rank, rank).stderr
        self.assertGreater(moved_inside(report), 0)

    def test_2_gib(self):
        rank = self.DRIVER | {"PACK_MPI_CUDA_AWARE": "0"}
        report = launch([os.environ["DEVICE_FAULTS"], "long"], rank, rank).stderr
        self.require_taken(report, "Send Recv Alltoallw", "took over, from the GPU")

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

    def test_the_halo_of_the_manual(self):
        wanted = re.search(r"printf.*/\* (.*) \*/", (HERE / "../../examples/halo.c").read_text())
        self.assertEqual(launch([os.environ["HALO"]], {}, {}).stdout, wanted[1] + "\n")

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

    def test_only_what_gains_is_staged(self):
        for layout, gains in (
            ("ndarray([256,256],[4,1024],float)", True),
            ("vector(1000,5,20,double)", True),
            ("darray(4,1,[20000],[cyclic],[5],[4],double)", True),
            ("vector(16,1024,2048,double)", False),
        ):
            with self.subTest(layout):
                words = f"presta --test latency --layout {layout} --sizes 1 -o 9 --iterations 1"
                report = launch([BENCH, *words.split()], REPORTED, REPORTED).stderr
                is_staged = buffers(report, "MPI_Send", STAGED) > 0
                self.assertEqual(is_staged, gains and not HAS_HOOKS, report)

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
