"""The package as a whole: its symbols, version, type hints, examples and benchmark."""

import re
import subprocess
import sys
import tempfile

from support import SOURCE, Case, need

import libpack

EXAMPLES = {path.name: path.read_text() for path in SOURCE.glob("examples/*.py")}


def output_of(*command):
    with tempfile.TemporaryDirectory() as folder:
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class Package(Case):
    def test_it_exports_one_symbol_and_needs_no_libpack(self):
        symbols = output_of("nm", "--dynamic", "--defined-only", libpack._core.__file__)
        self.assertEqual(re.findall(r" [A-Z] ([^_]\w+)", symbols), ["PyInit__core"])
        self.assertNotIn("libpack.so", output_of("ldd", libpack._core.__file__))

    def test_it_imports_no_array_library(self):
        program = "import sys, libpack; libpack.pack(b'x'); print(*sys.modules)"
        modules = output_of(sys.executable, "-B", "-c", program).split()
        self.assertEqual({"numpy", "ctypes", "mpi4py", "libpack"} & {*modules}, {"libpack"})

    def test_no_call_imports_a_part_that_another_thread_could_find_half_loaded(self):
        modules = output_of(sys.executable, "-B", "-c", "import sys, libpack; print(*sys.modules)")
        sources = "".join(path.read_text() for path in SOURCE.glob("bindings/python/core/*.c"))
        called = set(re.findall(r'"(libpack\._\w+)"', sources))
        self.assertIn("libpack._elements", called)
        self.assertEqual(called - set(modules.split()), set())

    def test_the_version_is_the_headers(self):
        header = (SOURCE / "include/libpack.h").read_text()
        self.assertEqual(
            libpack.__version__.split("."), re.findall(r"PK_VERSION_\w+ (\d+)\n", header)
        )

    def test_the_stubs_match_the_extension(self):
        need("mypy")
        report = output_of(sys.executable, "-B", "-m", "mypy.stubtest", "libpack._core")
        self.assertIn("no issues", report)


class Examples(Case):
    def test_the_manual_shows_the_examples(self):
        page = (SOURCE / "docs/python.md").read_text()
        blocks = re.findall(r"^```python\n(.*?)^```$", page, re.DOTALL | re.MULTILINE)
        self.assertCountEqual(
            blocks, [text for name, text in EXAMPLES.items() if name != "halo.py"]
        )

    def test_the_examples_print_what_they_say(self):
        need("numpy")
        for name in EXAMPLES.keys() - {"halo.py"}:
            wanted = re.findall(r"print\(.*\)  # (.*)", EXAMPLES[name])
            self.assertTrue(wanted)
            printed = output_of(sys.executable, "-B", SOURCE / "examples" / name)
            self.assertEqual(printed.splitlines(), wanted)


class Benchmark(Case):
    def test_the_benchmark_finds_the_right_bytes(self):
        need("numpy")
        benchmark = [sys.executable, "-B", SOURCE / "benchmarks/python/against_numpy.py"]
        for cases in [], ["--random", "100"]:
            report = output_of(*benchmark, "--sizes", "4K", "100K", "--samples", "1", *cases)
            self.assertRegex(report, r"Below 0.9: \d+ of \d\d\d")
