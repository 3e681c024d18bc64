"""The module has all of libpack.h, and its manual's examples do as they say."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).parents[2]
HEADER = SOURCE / "include/libpack.h"
CC, FC = shlex.split(os.environ["CC"]), shlex.split(os.environ["FC"])
LIBRARIES = [Path(path) for path in os.environ["LIBRARIES"].split(":")]
USE_LIBPACK = [f"-I{LIBRARIES[0].parent}", *LIBRARIES]
USE_LIBPACK += [f"-Wl,-rpath,{library.parent}" for library in LIBRARIES]
SKIPPED = 77


def run(*command, **settings):
    return subprocess.run(command, capture_output=True, text=True, check=False, **settings)


def output_of(*command, **settings):
    result = run(*command, **settings)
    assert result.returncode == 0, f"{command}: {result.stdout}{result.stderr}"
    return result.stdout


def promised_by(example):
    """What the comments after its PRINT statements say."""
    lines = re.findall(r"\bprint .* ! (.*)", (SOURCE / "examples" / example).read_text())
    assert lines
    return "".join(line + "\n" for line in lines)


class Header(unittest.TestCase):
    """The C compiler says what the header has, and the two compilers must print the same of it."""

    code = output_of(*CC, "-E", "-P", HEADER)

    def compare(self, pairs, declarations=("", "")):
        c = [f'printf("%s %lld\\n", "{value}", (long long)({value}));' for value, _ in pairs]
        c = ["#include <libpack.h>", "#include <stdio.h>", declarations[0], "int main() {", *c, "}"]
        fortran = ["use libpack", "use iso_c_binding", "implicit none", declarations[1]]
        fortran += [f"print '(a, 1x, i0)', '{name}', &\n {value}" for name, value in pairs]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a.c").write_text("\n".join(c))
            Path(folder, "a.f90").write_text("\n".join([*fortran, "end"]))
            output_of(*CC, f"-I{HEADER.parent}", "a.c", "-o", "c", cwd=folder)
            output_of(*FC, "a.f90", "-o", "fortran", *USE_LIBPACK, cwd=folder)
            self.assertEqual(output_of(f"{folder}/fortran"), output_of(f"{folder}/c"))

    def test_constants(self):
        macros = re.findall(r"^#define (PK_\w+) ", output_of(*CC, "-E", "-dM", HEADER), re.M)
        expanded = output_of(*CC, "-E", "-P", "-include", HEADER, "-", input="\n".join(macros))
        values = expanded.splitlines()[-len(macros) :]
        pairs = [(name, name) for name in re.findall(r"\bPK_\w+", self.code)]
        for name, value in zip(macros, values):
            in_fortran = name + "%handle" if "pk_type" in value else name
            pairs.append((name, "PK_HEADER_VERSION" if name == "PK_VERSION" else in_fortran))
        self.assertGreater(len(pairs), 100)
        self.compare(pairs)

    def test_structs(self):
        structs = dict(re.findall(r"struct (pk_\w+|iovec)\s*{(.*?)}", self.code, re.DOTALL))
        self.assertGreater(len(structs), 7)
        pairs, in_c, in_fortran = [], "", ""
        for struct, body in structs.items():
            it = f"a_{struct}"
            in_c += f"struct {struct} {it};\n"
            in_fortran += f"type(pk_{struct.removeprefix('pk_')}), target :: {it}\n"
            pairs.append((f"sizeof {it}", f"c_sizeof({it})"))
            for field in re.findall(r"(\w+)(?:\[\d+\])?[,;]", body):
                offset = f"loc({it}%{field}) - loc({it})"
                pairs.append((f"offsetof(struct {struct}, {field})", offset))
                pairs.append((f"sizeof {it}.{field}", f"sizeof({it}%{field})"))
                if field == "size":
                    pairs.append((f"sizeof(struct {struct})", f"{it}%size"))
        self.compare(pairs, (in_c, in_fortran))

    def test_functions_are_there_and_are_tested(self):
        functions = re.findall(r"\b(pk_\w+)\(", self.code)
        self.assertGreater(len(functions), 45)
        program = [*(f"use libpack, only: {name}" for name in functions), "end"]
        flags = ["-fsyntax-only", "-ffree-form", USE_LIBPACK[0], "-xf95", "-"]
        output_of(*FC, *flags, input="\n".join(program))
        tests = "".join(
            Path(__file__).with_name(f"{n}.f90").read_text() for n in ("interface", "checks")
        )
        self.assertEqual([name for name in functions if f"{name}(" not in tests], [])


class Programs(unittest.TestCase):
    def test_the_manuals_blocks_are_the_examples(self):
        pages = "".join(page.read_text() for page in [*SOURCE.glob("docs/*.md")])
        blocks = set(re.findall(r"^```fortran\n(.*?)^```$", pages, re.DOTALL | re.MULTILINE))
        self.assertTrue(blocks)
        self.assertLessEqual(blocks, {path.read_text() for path in SOURCE.glob("examples/*.f90")})

    def test_the_examples_print_what_they_say(self):
        programs = {Path(path).name: path for path in os.environ["EXAMPLES"].split(":")}
        for example in SOURCE.glob("examples/*.f90"):
            if example.name != "halo.f90":
                program = programs[f"example-{example.stem}"]
                self.assertEqual(output_of(program), promised_by(example.name))

    def test_a_failure_without_stat_stops_the_program(self):
        for arguments, message in (([], "pk_pack: packed has 4"), (["parse"], "no type has this")):
            result = run(os.environ["STOPS"], *arguments)
            self.assertNotEqual(result.returncode, 0)
            self.assertEqual(result.stdout, "before\n")
            self.assertIn(message, result.stderr)


def exchange_halos(mpifort, mpiexec):
    """Returns an exit status. This is a test by itself, so that meson sees when it is skipped."""
    flags = ["-std=f2018", "-Wall", "-Wextra", f"-Wl,-rpath,{Path(mpifort).parents[1] / 'lib'}"]
    compiler = os.environ | {"MPICH_FC": FC[0], "OMPI_FC": FC[0]}
    with tempfile.TemporaryDirectory() as folder:
        example = SOURCE / "examples/halo.f90"
        built = run(mpifort, *flags, example, *USE_LIBPACK, cwd=folder, env=compiler)
        if "a different version of GNU Fortran" in built.stderr:
            print("skipped: this MPI's modules are for another compiler")
            return SKIPPED
        assert built.returncode == 0 and "halo.f90" not in built.stderr, built.stderr
        result = run(SOURCE / "test/mpi/launch", mpiexec, "-n", "2", f"{folder}/a.out")
    print(result.stdout, result.stderr)
    return result.returncode or int(result.stdout != promised_by(example.name))


if sys.argv[1:2] == ["halo"]:
    sys.exit(exchange_halos(*sys.argv[2:]))
unittest.main()
