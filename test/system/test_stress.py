"""The stress test notices each kind of fault, says how to repeat it, and refuses bad flags."""

import os
import re
import subprocess
import unittest

PACK, FAULT_INJECTOR = os.environ["PACK"], os.environ["FAULT_INJECTOR"]


def shell(command, **variables):
    environment = os.environ | variables
    return subprocess.run(
        command, shell=True, env=environment, capture_output=True, text=True, check=False
    )


class StressTest(unittest.TestCase):
    def test_a_failure_prints_both_types_and_a_command_that_repeats_it(self):
        for fault, cause in {
            "wrong-byte": "of the packed window",
            "overrun": "of the packed window",
            "gap": "of the destination",
            "short-count": "bytes were packed but",
            "crash": "crashed",
        }.items():
            with self.subTest(fault):
                broken = {"LD_PRELOAD": FAULT_INJECTOR, "FAULT": fault}
                first = shell(f"{PACK} -count 96 -segments 3 -ordering random -seed 5", **broken)
                self.assertNotEqual(first.returncode, 0)
                report = re.search(
                    r"FAILED: (.*)\n  source: .*\n  destination: .*\n  repeat with: (.*)\n",
                    first.stderr,
                )
                self.assertIn(cause, report[1])
                self.assertIn(report[0], shell(report[2], **broken).stderr)
                self.assertEqual(shell(report[2]).returncode, 0)

    def test_any_trial_of_any_thread_can_be_repeated_alone(self):
        output = shell(f"{PACK} -datatype short:2+int -count 60 -iters 3 -num-threads 2 -verbose")
        trials = re.findall(r"(  source: .*\n.*\n  repeat with: (.*)\n)", output.stdout)
        self.assertEqual(len(set(trials)), 6)
        for description, command in trials:
            self.assertIn(description, shell(f"{command} -verbose").stdout)

    def test_bad_flags_are_refused_with_their_cause(self):
        for flags, cause in {
            "-sbuf-memtype disk": "one of unreg-host, reg-host, managed, device",
            "-ordering sideways": "one of normal, reverse, random",
            "-count 12x": '-count is "12x"',
            "-segments 0": '-segments is "0"',
            "-datatype int:3+": '-datatype is "int:3+"',
            "-datatype int:0": '-datatype is "int:0"',
            "-datatype double -count 67108865": "the limit is 512 MiB",
            "-colour": "-colour",
            "17": '"17" is no flag',
        }.items():
            with self.subTest(flags):
                refusal = shell(f"{PACK} {flags}")
                self.assertEqual(refusal.returncode, 2)
                self.assertIn(cause, refusal.stderr)


unittest.main()
