"""Rehearses `make gpu-check` on the driver double. Usage: test_gpu_check.py BUILD_FOLDER"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv.pop(1)).resolve()

# It takes the options of the real one, and runs the command as it is.
WORKING_SANITIZER = 'shift 6; exec "$@"'


def gpu_check(sanitizer, *settings, **variables):
    with tempfile.TemporaryDirectory() as folder:
        tool, results = Path(folder, "compute-sanitizer"), Path(folder, "the results")
        tool.write_text(f"#!/bin/sh\n{sanitizer}\n")
        tool.chmod(0o755)
        ended = subprocess.run(
            ["make", "-sC", ROOT, "gpu-check", f"GPU_BUILD={BUILD}", f"RESULTS={results}"]
            + ["OPTIONS=--rehearse", *settings],
            env=os.environ | variables | {"PATH": f"{folder}:{os.environ['PATH']}"},
            capture_output=True,
            text=True,
            check=False,
        )
        steps = json.loads((results / "figures.json").read_text())["steps"]
        assert (results / "log.txt").read_text().count("==== ") == len(steps)
    assert len(ended.stdout) < 6000, ended.stdout
    return ended, {step["name"]: step for step in steps}


class Rehearsal(unittest.TestCase):
    def test_every_part(self):
        ended, steps = gpu_check(WORKING_SANITIZER)
        self.assertEqual(ended.returncode, 0, ended.stdout)
        self.assertEqual({step["outcome"] for step in steps.values()}, {"passed"})
        self.assertTrue(ended.stdout.endswith(f"\n{len(steps)} passed, 0 failed\n"))
        self.assertIn("racecheck-families", steps)
        for name in ("timings-small", "timings-host", "timings-applications", "halo-mpich"):
            self.assertGreater(len(steps[name]["figures"]["tables"][0]["rows"]), 2, name)
        self.assertRegex(ended.stdout, r"Targets: \d+ met")
        self.assertIn("halo-openmpi x face 32", ended.stdout)

        table = (ROOT / "src/backend/cuda/plan/tuning.h").read_text()
        constants = re.findall(r"^ +X\((\w+),", table, re.MULTILINE)
        self.assertEqual(
            re.findall(r"^  (\w+): .*default \(", ended.stdout, re.MULTILINE), constants
        )

    def test_a_sanitizer_that_cannot_start_is_skipped(self):
        ended, steps = gpu_check("echo Device not supported; exit 1", "PARTS=sanitizers")
        self.assertEqual(ended.returncode, 0, ended.stdout)
        self.assertRegex(ended.stdout, "^Skipped\n  sanitizers: it cannot start.*not supported")
        self.assertEqual(list(steps), ["build", "device", "sanitizers"])

    def test_failures_come_first(self):
        ended, _ = gpu_check(WORKING_SANITIZER, "PARTS=stress timings", PACK_GPU_TUNING="x" * 200)
        self.assertNotEqual(ended.returncode, 0)
        self.assertRegex(ended.stdout, "^FAILED\n  stress-.*PACK_GPU_TUNING")


unittest.main()
