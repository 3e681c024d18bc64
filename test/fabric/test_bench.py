"""pack-bench as a user runs it: every subcommand, its formats, its files, and its faults."""

import contextlib
import csv
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

BENCH, FAULT_INJECTOR = os.environ["BENCH"], os.environ["FAULT_INJECTOR"]
DOUBLE = os.environ.get("DOUBLE")
QUICK = "--validate --iterations 2 --warmup 0"
RECORD = "struct([1,2],[0,8],[char,double])"

# Each with the number of rows in its last table.
RUNS = {
    "pack --sizes 8:64K": 70,
    f"fragments --sizes 50K:200K --layout {RECORD}": 12,
    "pingpong --sizes 4K:256K": 35,
    f"pingpong --sizes 17K --layout {RECORD}": 5,
    "multi-pair --sizes 1:32K --iov-counts 3:5 -w 4": 48,
    "multi-pair --ranks 5 -p 2 -v -m 8K:16K --iov-counts 1:2 --mode sendv/recvv": 4,
    "rma --sizes 8:256K -W 8": 16,
    "rma --sizes 32K -W 2 --method iov -D vect:96:40": 1,
    "tagged-search --sizes 16:256K": 120,
    "shared-ctx --sizes 8K:64K": 4,
    "shared-ctx --sizes 64K --share tx": 1,
    "shared-ctx --sizes 64K --share rx": 1,
    "scalable-ep --sizes 8K:64K": 4,
    "put --elements 1024": 47,
    "get --ranks 3": 3,
    f"get --ranks 2 --layout vector(900,2,-3,{RECORD})": 2,
    "cas": 4,
    "cas --ranks 3 --layout vector(5,2,3,long)": 3,
    f"halo --ranks 2 --cells 30 --layout {RECORD}": 4,
    "halo --ranks 4 --cells 300": 16,
    "halo --grid 1x2 --cells 2100": 8,
    "halo --ranks 1 --cells 9 --method iov": 2,
    "coop-copy --sizes 512K:1M": 4,
}

# Scripts rely on these: the names of a subcommand's tables, and the columns of its last one.
RATE, SPREAD = "Bandwidth (MB/s)", "Spread (%)"
TABLES = {
    "pack -m 8": ("Packing", f"Size,Method,Time (ns),{RATE},{SPREAD}"),
    "pingpong -m 8": ("Ping-pong", f"Size,Method,Latency (us),{RATE},{SPREAD}"),
    "multi-pair -m 1 -w 2 --iov-counts 1": (
        "send/recv,sendv/recvv,send/recvv,sendv/recv",
        f"Size,Iov count,MB/s,Messages/s,{SPREAD}",
    ),
    "rma -S 8 -W 2": ("write,read,writedata", f"Size,{RATE},Latency (us),{SPREAD}"),
    "tagged-search -S 8": ("Tagged search", "Size,Step,Result"),
    "shared-ctx -S 8 -p sockets": (
        "Round trips",
        f"Size,Iterations,{RATE},Per transfer (us),{SPREAD}",
    ),
    "put --elements 2": (
        "Ranks,Strict order,Relaxed order",
        f"Size,Width,Rank,Time (us),{RATE},{SPREAD}",
    ),
    "get": ("Ranks,Get", "Rank,From,Result,Mismatches"),
    "cas --ranks 2": ("Ranks,Swaps,Winners", "Target,Winner"),
    "halo --ranks 2 --cells 9": (
        "Halo exchange",
        f"Rank,Direction,Result,Failed,Mean (us),Median (us),{SPREAD}",
    ),
    "coop-copy -m 1": ("One-way,Two-way", f"Size,Method,Count,Time (us),{RATE},{SPREAD}"),
}


def start(words, **variables):
    return subprocess.Popen(
        [BENCH, *(words.split() if isinstance(words, str) else words)],
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        start_new_session=True,
    )


def finish(process):
    output, errors = process.communicate(timeout=200)
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def run(words, **variables):
    return finish(start(words, **variables))


class BenchCase(unittest.TestCase):
    def results(self, words, **variables):
        outcome = run(f"{words} --format json", **variables)
        self.assertEqual((outcome.returncode, outcome.stderr), (0, ""))
        return json.loads(outcome.stdout)

    def check_runs(self, provider):
        for words, rows in RUNS.items():
            with self.subTest(words):
                results = self.results(f"{words} {QUICK} --provider {provider}")
                if words.startswith(("shared", "scalable")) and provider != "sockets":
                    self.assertRegex(results["notes"]["Skipped"], f"^{provider}.* has no ")
                else:
                    self.assertEqual(results["notes"]["Validation"], "passed")
                    self.assertEqual(len(results["tables"][-1]["rows"]), rows)


class Shm(BenchCase):
    def test_every_subcommand(self):
        self.check_runs("shm")

    def test_without_cross_memory_attach_as_in_a_container(self):
        for words in ("pingpong --sizes 1M --method auto", "rma --sizes 1M -W 8"):
            self.assertTrue(self.results(f"{words} {QUICK}", FI_SHM_DISABLE_CMA="1")["tables"])

    @unittest.skipUnless(DOUBLE, "built without CUDA")
    def test_device_memory_on_the_driver_double(self):
        path = f"{DOUBLE}:{os.environ.get('LD_LIBRARY_PATH', '')}".rstrip(":")
        sweeps = ("pack", "pingpong", "multi-pair -w 2 --iov-counts 2", "rma -W 2", "tagged-search")
        runs = [f"{name} --sizes 150K" for name in sweeps]
        for words in [*runs, "put --elements 64", "get", "halo --cells 40"]:
            with self.subTest(words):
                results = self.results(f"{words} {QUICK} --memory device", LD_LIBRARY_PATH=path)
                self.assertEqual(results["notes"]["Validation"], "passed")
        for words in ("cas", "coop-copy"):
            results = self.results(f"{words} --memory device", LD_LIBRARY_PATH=path)
            self.assertIn("host memory", results["notes"]["Skipped"])


class Strict(BenchCase):
    @unittest.skipUnless(DOUBLE, "built without CUDA")
    def test_device_memory_goes_to_a_provider_that_takes_it(self):
        path = f"{DOUBLE}:{os.environ.get('LD_LIBRARY_PATH', '')}".rstrip(":")
        for provider in ("verbs", "cxi", "psm3"):
            with self.subTest(provider):
                outcome = run(
                    f"pingpong --sizes 300K {QUICK} --memory device --provider {provider}",
                    LD_LIBRARY_PATH=path,
                    LD_PRELOAD=os.environ["STRICT"],
                )
                self.assertIn("Validation: passed", outcome.stdout, outcome.stderr)
                self.assertEqual("of device memory" in outcome.stderr, provider != "psm3")


class Tcp(BenchCase):
    def test_every_subcommand(self):
        self.check_runs("tcp")


class Sockets(BenchCase):
    def test_every_subcommand(self):
        self.check_runs("sockets")


class Usage(BenchCase):
    def layout(self, option, contents):
        with tempfile.NamedTemporaryFile() as file:
            file.write(contents)
            file.flush()
            return run(f"pack --sizes 1 --iterations 1 --format json {option}{file.name}")

    def test_the_three_formats_hold_the_same_rows(self):
        words = "pingpong -m 64:128 -i 3 -x 0 -z --method auto"
        rows = self.results(words)["tables"][0]["rows"]
        keys = [(str(row["Size"]), row["Method"]) for row in rows]
        self.assertEqual(len(keys), 6)
        table = list(csv.DictReader(run(f"{words} --format csv").stdout.splitlines()))
        self.assertEqual([(row["Size"], row["Method"]) for row in table], keys)
        self.assertEqual(list(table[0]), ["Table", *rows[0]])
        lines = [line for line in run(words).stdout.splitlines() if line and line[0] != "#"]
        self.assertEqual([tuple(line.split()[:2]) for line in lines], keys)
        self.assertEqual({len(line) for line in lines}, {10 + 20 * 6})
        for row in rows:
            self.assertAlmostEqual(
                row["Size"] / row["Latency (us)"] / row["Bandwidth (MB/s)"], 1, 3
            )

    def test_tables_keep_their_names_and_columns(self):
        for words, (names, columns) in TABLES.items():
            with self.subTest(words):
                tables = self.results(f"{words} {QUICK}")["tables"]
                self.assertEqual(",".join(table["name"] for table in tables), names)
                self.assertEqual(",".join(tables[-1]["rows"][0]), columns)

    def test_sizes_step_in_whole_copies(self):
        for words, sizes in {
            "rma -S all --sizes 16:64 -D cont": [16, 24, 32, 48, 64],
            f"rma --sizes 1:64 --layout {RECORD}": [17, 51],
            "rma --sizes 1k -D vect:7:3 -p tcp -I 1 -w 0 -v -U -l -b -e rdm -t queue -c spin": [
                1023
            ],
        }.items():
            rows = self.results(f"{words} -o read {QUICK}")["tables"][0]["rows"]
            self.assertEqual([row["Size"] for row in rows], sizes)

    def test_files_read_the_same_however_they_were_saved(self):
        for option, lines in {
            "--layout @": ["hindexed([4, 2],", "  [0, 10], byte)"],
            "-D indx:": ["0, 4", "10,2"],
        }.items():
            messy = '\ufeff# "é", \\\r\n\r\n' + "\t # x\r\n".join(lines)
            for text in ("\n".join(lines) + "\n", messy, "\r".join(lines)):
                notes = json.loads(self.layout(option, text.encode()).stdout)["notes"]
                self.assertEqual(notes["Layout"], "hindexed([4,2],[0,10],byte)")

    def test_bad_files_name_their_line(self):
        for option, contents, cause in (
            ("-D indx:", b"0, 4\n\n1.5, 2\n", 'line 3: "1.5, 2"'),
            ("-D indx:", b"0, 4, 9\n", "line 1"),
            ("-D indx:", b"0\n", "line 1"),
            ("-D indx:", "0, 4".encode("utf-16"), "UTF-16"),
            ("-D indx:", b"# nothing\n", "holds no data"),
            ("--layout @", b"\nvector(1,2)", "line 2"),
        ):
            outcome = self.layout(option, contents)
            self.assertEqual((outcome.returncode, outcome.stdout), (2, ""))
            self.assertIn(cause, outcome.stderr)

    def test_mistakes_are_refused_with_their_cause(self):
        for words, cause in {
            "pongping": "no subcommand",
            "pingpong --sizes 9:8": '--sizes has "8"',
            "pingpong --iterations 1x": '--iterations has "1x"',
            "pingpong --ranks 3": "ranks, not 3",
            "pingpong --format xml": "table|csv|json",
            "pingpong --cells 3": "no use for --cells",
            "pingpong -D vect:4:8": "stride of 4, which comes first",
            "pingpong --layout @/no/such/file": "No such file",
            "pingpong --provider pigeon": 'no provider "pigeon"',
            "pingpong --provider shm 127.0.0.1": "shm stays on one host",
            "pingpong --sizes 1G --memory-limit 1M": "--memory-limit",
            "pingpong --layout hvector(2,1,0,int) --validate": "names a byte twice",
            "halo --grid 2x3 --ranks 4": "--grid needs 6 ranks",
        }.items():
            with self.subTest(words):
                outcome = run(words)
                self.assertNotEqual(outcome.returncode, 0)
                self.assertIn(cause, outcome.stderr)

    def test_every_subcommand_has_help(self):
        for name in {words.split()[0] for words in RUNS}:
            self.assertIn(f"  {name} ", run("--help").stdout)
            self.assertIn("--validate", run(f"{name} -h").stdout)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Faults(BenchCase):
    ENDLESS = "pingpong --sizes 1M --iterations 10000000 --warmup 0"

    def ranks_of(self, launcher, waits_for_table=True):
        self.addCleanup(launcher.kill)
        while waits_for_table and not launcher.stdout.readline().startswith("# Layout"):
            self.assertIsNone(launcher.poll())
        children = Path(f"/proc/{launcher.pid}/task/{launcher.pid}/children").read_text()
        return [int(pid) for pid in children.split()]

    def require_clean_end(self, launcher, ranks, cause):
        outcome = finish(launcher)
        self.assertNotEqual(outcome.returncode, 0)
        self.assertIn(cause, outcome.stderr)
        for pid in ranks:
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                for _ in range(200):
                    if ") Z " in Path(f"/proc/{pid}/stat").read_text():
                        break
                    time.sleep(0.05)
                else:
                    self.fail(f"rank {pid} is still running")
            self.assertEqual(list(Path("/dev/shm").glob(f"{pid}:*")), [])

    def test_a_killed_rank(self):
        for provider in ("shm", "tcp", "sockets"):
            launcher = start(f"{self.ENDLESS} --provider {provider}")
            ranks = self.ranks_of(launcher)
            os.kill(ranks[1], signal.SIGKILL)
            self.require_clean_end(launcher, ranks, "rank 1 was killed by signal 9")

    def test_a_rank_that_hangs(self):
        launcher = start(f"{self.ENDLESS} --timeout 2")
        ranks = self.ranks_of(launcher)
        os.kill(ranks[1], signal.SIGSTOP)
        self.require_clean_end(launcher, ranks, "rank 1 has made no progress for 2 s")

    def test_control_c(self):
        launcher = start(self.ENDLESS)
        ranks = self.ranks_of(launcher)
        self.assertEqual(len([*Path("/dev/shm").glob(f"{ranks[0]}:*")]), 1)
        os.killpg(launcher.pid, signal.SIGINT)
        self.require_clean_end(launcher, ranks, "stopped by signal 2")

    def test_a_killed_launcher(self):
        launcher = start(self.ENDLESS)
        ranks = self.ranks_of(launcher)
        launcher.kill()
        self.require_clean_end(launcher, ranks, "")

    def test_a_killed_rank_on_the_other_host(self):
        words = f"{self.ENDLESS} --port {free_port()}"
        server, client = start(f"{words} --listen 127.0.0.1"), start(f"{words} 127.0.0.1")
        near, far = self.ranks_of(server), self.ranks_of(client, waits_for_table=False)
        os.kill(far[0], signal.SIGKILL)
        self.require_clean_end(client, far, "rank 1 was killed")
        self.require_clean_end(server, near, "pack-bench: ")

    def test_hosts_that_disagree_or_never_come(self):
        port = f"--port {free_port()}"
        self.assertIn("cannot reach", run(f"rma {port} --timeout 1 127.0.0.1").stderr)
        self.assertIn("no host has connected", run(f"rma {port} --timeout 1 -s 127.0.0.1").stderr)
        for side in [start(f"rma {port} -s 127.0.0.1"), start(f"rma {port} -W 2 127.0.0.1")]:
            self.assertIn("other options", finish(side).stderr)

    def test_a_swap_that_fails_is_listed(self):
        outcome = run("cas --ranks 2", LD_PRELOAD=FAULT_INJECTOR, INJECTED_FAULT="stray-swap")
        self.assertEqual(outcome.returncode, 1)
        self.assertRegex(outcome.stdout, r"0 +1 +failed")

    def test_spoilt_calls_fail_the_run_and_leave_no_json(self):
        wrong = ["pingpong", "multi-pair", "rma", "tagged-search", "coop-copy"]
        wrong += ["shared-ctx -p sockets", "scalable-ep -p sockets", "rma -o writedata"]
        wrong = [f"{name} --sizes 999" for name in wrong] + [
            "put --elements 9",
            "cas",
            "halo --cells 9",
        ]
        for words, fault, cause in [
            ("pingpong --sizes 1M", "short-buffer", "has room for"),
            ("rma --sizes 64", "stray-put", "outside the registered region"),
            ("pack --sizes 999", "wrong-pack", "validation failed"),
            ("get", "wrong-source", "validation failed"),
            *((words, "wrong-bytes", "validation failed") for words in wrong),
        ]:
            with self.subTest(words):
                outcome = run(
                    f"{words} {QUICK} --format json",
                    LD_PRELOAD=FAULT_INJECTOR,
                    INJECTED_FAULT=fault,
                )
                self.assertEqual((outcome.returncode, outcome.stdout), (1, ""))
                self.assertIn(cause, outcome.stderr)


unittest.main()
