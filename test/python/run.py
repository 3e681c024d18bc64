"""Usage: run.py MODULE [CASE]
Runs a module of tests, and reports in TAP so that a skip shows as one.
"""

import importlib
import sys
import unittest


class Tap(unittest.TestResult):
    lines = 0

    def report(self, verdict, test, note=""):
        self.lines += 1
        print(f"{verdict} {self.lines} - {test.id().partition('.')[2] or test}{note}", flush=True)

    def addSuccess(self, test):
        self.report("ok", test)

    def addSkip(self, test, reason):
        self.report("ok", test, f" # SKIP {reason}")

    def addError(self, test, error):
        super().addError(test, error)
        self.report("not ok", test)
        print(self.errors[-1][1], file=sys.stderr)

    addFailure = addError

    def addSubTest(self, test, subtest, error):
        if error:
            self.addError(subtest, error)


def main(name, case=None):
    try:
        module = importlib.import_module(name)
    except unittest.SkipTest as reason:
        print(f"ok 1 - {name} # SKIP {reason}\n1..1")
        return 0
    loader, result = unittest.defaultTestLoader, Tap()
    suite = loader.loadTestsFromName(case, module) if case else loader.loadTestsFromModule(module)
    suite.run(result)
    print(f"1..{result.lines}")
    return not (result.lines and result.wasSuccessful())


sys.exit(main(*sys.argv[1:]))
