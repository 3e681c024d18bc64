"""Adds up the JSON logs of `meson test`. Names what was skipped or failed, and ends with the line
"N passed, N failed"."""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

TAP_LINE = re.compile(r"^(not )?ok \d+ - (.*?)(?: # SKIP (.*))?$", re.MULTILINE)
OUTCOMES = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}


def cases(name: str, result: str, output: str) -> list[tuple[str, str]]:
    """The outcome and the name of each case of a test: its TAP lines, or else the test itself."""
    found = []
    for is_failure, case, skip_reason in TAP_LINE.findall(output):
        if skip_reason:
            found.append(("skipped", f"{name}: {case}: {skip_reason}"))
        else:
            found.append(("failed" if is_failure else "passed", f"{name}: {case}"))

    # A program can also fail outside its cases: by a crash, a timeout or a sanitizer's report.
    outcome = OUTCOMES.get(result, "failed")
    if all(outcome != other for other, _ in found):
        found.append((outcome, name))
    return found


def read_log(path: Path) -> Iterator[tuple[str, str]]:
    build = path.resolve().parents[1].name
    for line in path.read_text().splitlines():
        test = json.loads(line)
        name = test["name"].rpartition(" / ")[2]
        yield from cases(f"{build}: {name}", test["result"], test.get("stdout") or "")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path, nargs="*", help="each BUILD/meson-logs/NAME.json")
    parser.add_argument(
        "--failed-step", action="append", default=[], help="a failure outside the tests, to count"
    )
    arguments = parser.parse_intermixed_args()

    names: dict[str, list[str]] = {"passed": [], "skipped": [], "failed": []}
    names["failed"] += (f"the step {step}" for step in arguments.failed_step)
    for path in arguments.logs:
        for outcome, name in read_log(path):
            names[outcome].append(name)

    for outcome in ("skipped", "failed"):
        if names[outcome]:
            print(f"{outcome.capitalize()} ({len(names[outcome])}):", *names[outcome], sep="\n  ")
    print(f"{len(names['passed'])} passed, {len(names['failed'])} failed")
    return 1 if names["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
