"""The layer check passes the sources, and names each kind of include that it forbids."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).parents[2]

# A file, a header that it is made to include, and the complaint.
FORBIDDEN = (
    ("frontend/plan/node.c", '"backend/seq/seq.h"', "backend/seq is above frontend/plan"),
    ("frontend/type/type.c", '"../plan/plan.h"', "frontend/plan is above frontend/type"),
    ("backend/seq/seq.c", "<frontend/exec/task.h>", "frontend/exec is above backend/seq"),
    ("backend/seq/isa/tier.c", '"../seq.h"', "backend/seq is above backend/seq/isa"),
    ("gen/templates/rows.c.in", '"backend/seq/seq.h"', "backend/seq is above backend/seq/isa"),
    ("backend/cuda/gpu.c", '"frontend/api/request.h"', "frontend/api is above backend/cuda"),
    ("frontend/exec/task.c", '"backend/seq/isa/tier.h"', "backend/seq shows only seq.h"),
    ("frontend/api/pack.c", '"backend/cuda/plan/map.h"', "backend/cuda shows only gpu.h"),
    ("frontend/api/pack.c", '"yaksa/info.h"', "may not depend on its clients"),
    ("yaksa/iov.c", '"frontend/type/type.h"', "past its public headers"),
    ("frontend/stray.c", "<stdio.h>", "is in no layer"),
)


def check(root):
    command = [sys.executable, "-B", SOURCE / "scripts/check_layers.py", root]
    return subprocess.run(command, capture_output=True, text=True, check=False)


class Layers(unittest.TestCase):
    def test_the_sources_keep_to_them(self):
        result = check(SOURCE)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_forbidden_include_is_named(self):
        for name, header, complaint in FORBIDDEN:
            with self.subTest(name=name, header=header), tempfile.TemporaryDirectory() as root:
                shutil.copytree(SOURCE / "src", Path(root, "src"))
                with Path(root, "src", name).open("a") as source:
                    print("#include", header, file=source)
                result = check(root)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, f"^src/{name}: .*{complaint}\n$")


if __name__ == "__main__":
    unittest.main()
