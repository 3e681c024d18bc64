"""What `meson install` leaves is all that a program needs, and no more than the headers promise."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).parents[2]
QUICKSTART = (SOURCE / "examples/quickstart.c").read_text()
SECTIONS = SOURCE / "examples/sections.f90"
FLANG = next(filter(None, map(shutil.which, ("flang", "flang-new", "flang-new-19"))), None)


def run(*command, text=None, **variables):
    environment = os.environ | variables
    result = subprocess.run(
        command, input=text, env=environment, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, f"{command}: {result.stdout}{result.stderr}"
    return result


class InstallTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.root = Path(folder.name)
        run("meson", "install", "--no-rebuild", "-C", os.environ["BUILD"], DESTDIR=folder.name)
        cls.lib = next(cls.root.rglob("libpack.so")).parent
        cls.include = next(cls.root.rglob("libpack.h")).parent

    def flags_of(self, package, *options):
        found = {"PKG_CONFIG_PATH": self.lib / "pkgconfig", "PKG_CONFIG_SYSROOT_DIR": self.root}
        return shlex.split(
            run("pkg-config", "--cflags", "--libs", *options, package, **found).stdout
        )

    def build_and_run(self, code, package):
        flags = self.flags_of(package)
        program = self.root / "program"
        run("cc", "-Wall", "-Werror", "-xc", "-", "-o", program, *flags, text=code)
        return run(program, LD_LIBRARY_PATH=self.lib)

    def symbols(self, library, *which):
        lines = run("nm", "-D", *which, self.lib / library).stdout.splitlines()
        return {line.split()[-1].split("@")[0] for line in lines if " A " not in line}

    def test_the_quickstart_builds_with_pkg_config(self):
        self.assertEqual(self.build_and_run(QUICKSTART, "libpack").stdout, "3 13 23\n")
        self.assertIn("Kernels", run(self.lib.parent / "bin/pack-info").stdout)

    def test_the_static_library_builds_with_pkg_config(self):
        flags = self.flags_of("libpack", "--static")
        needs = [f for f in flags if f in ("-lhwloc", "-ldl", "-lm", "-pthread") or f[1] in "IL"]
        program = self.root / "static"
        run("cc", "-xc", "-", "-o", program, "-l:libpack.a", *needs, text=QUICKSTART)
        self.assertEqual(run(program).stdout, "3 13 23\n")

    @unittest.skipUnless(shutil.which("cmake"), "no CMake")
    def test_the_examples_build_with_cmake(self):
        for is_static in ("OFF", "ON"):
            build = self.root / f"cmake-{is_static}"
            options = [
                f"-DCMAKE_PREFIX_PATH={self.lib.parent}",
                f"-DLIBPACK_USE_STATIC={is_static}",
            ]
            run("cmake", "-G", "Ninja", "-S", SOURCE / "examples", "-B", build, *options)
            run("cmake", "--build", build)
            self.assertEqual(run(build / "quickstart").stdout, "3 13 23\n")
            needed = run("readelf", "-d", build / "quickstart").stdout
            self.assertEqual("[libpack.so.0]" in needed, is_static == "OFF")

    def require_fortran(self):
        if not (self.lib / "libpack-fortran.so").exists():
            self.skipTest("built without gfortran")

    def check_sections(self, program):
        self.assertEqual(run(program, LD_LIBRARY_PATH=self.lib).stdout, "2 3 6 7 10 11\n")

    def test_the_fortran_example_builds_with_pkg_config(self):
        self.require_fortran()
        run("gfortran", SECTIONS, "-o", self.root / "sections", *self.flags_of("libpack-fortran"))
        self.check_sections(self.root / "sections")

    @unittest.skipUnless(shutil.which("cmake"), "no CMake")
    def test_the_fortran_example_builds_with_cmake(self):
        self.require_fortran()
        (self.root / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.16)
            project(sections Fortran)
            find_package(libpack 0.2 REQUIRED)
            add_executable(sections {SECTIONS})
            target_link_libraries(sections libpack::fortran)""")
        for is_static in ("OFF", "ON"):
            build = self.root / f"cmake-fortran-{is_static}"
            options = [
                f"-DCMAKE_PREFIX_PATH={self.lib.parent}",
                f"-DLIBPACK_USE_STATIC={is_static}",
            ]
            run("cmake", "-G", "Ninja", "-S", self.root, "-B", build, *options)
            run("cmake", "--build", build)
            self.check_sections(build / "sections")

    def build_from_the_fortran_source(self, compiler, descriptors):
        """Runs the manual's commands, and then the module's own tests."""
        if not any(self.root.rglob("libpack.F90")):
            self.skipTest("built with -Dfortran=disabled")
        manual = (SOURCE / "docs/fortran.md").read_text().split("## Other compilers")[1]
        commands = re.findall(r"^    (.*)", manual, re.MULTILINE)
        variables = {"PREFIX": self.lib.parent, "FC": compiler, "FC_INCLUDE": descriptors}
        tests = SOURCE / "test/fortran"
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(SECTIONS, folder)
            run("sh", "-ec", "\n".join([f"cd {folder}", *commands]), **variables)
            self.check_sections(f"{folder}/a.out")
            for test in (
                "components.f90",
                "in_place.f90",
                "interface.f90",
                "options.f90",
                "sections.F90",
            ):
                link = commands[-1].replace("sections.f90", f"{tests}/checks.f90 {tests}/{test}")
                run("sh", "-ec", f"cd {folder}; {link}; ./a.out", **variables)

    @unittest.skipUnless(FLANG, "no flang")
    def test_the_fortran_source_builds_with_flang(self):
        self.build_from_the_fortran_source(
            FLANG, Path(FLANG).resolve().parents[1] / "include/flang"
        )

    def test_the_fortran_source_builds_with_gfortran(self):
        self.require_fortran()
        folder = run("gfortran", "-print-file-name=include").stdout.strip()
        self.build_from_the_fortran_source("gfortran", folder)

    def test_a_yaksa_program_that_frees_nothing_ends_in_silence(self):
        code = """#include <yaksa.h>
            int main(void) {
                yaksa_type_t type;
                return yaksa_init(NULL) ||
                       yaksa_type_create_vector(2, 1, 2, YAKSA_TYPE__INT, NULL, &type) ||
                       !yaksa_type_create_contig(-1, type, NULL, &type) || yaksa_finalize();
            }"""
        result = self.build_and_run(code, "yaksa")
        self.assertEqual(result.stdout + result.stderr, "")

    def test_each_header_stands_alone_in_c_and_cxx(self):
        for header in ("libpack.h", "yaksa.h"):
            for language in (("cc", "-xc", "-std=c11"), ("c++", "-xc++", "-std=c++11")):
                strict = ("-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only")
                self.assertEqual(run(*language, *strict, self.include / header).stderr, "")

    def test_the_exports_are_the_headers_functions(self):
        for header, library in (("libpack.h", "libpack.so"), ("yaksa.h", "libyaksa.so")):
            text = (self.include / header).read_text()
            declared = set(re.findall(r"^\w[\w *]*[ *](\w+)\(", text, re.MULTILINE))
            self.assertEqual(self.symbols(library, "--defined-only"), declared)
        self.assertEqual(len(declared), 34)
        self.assertIn("[libyaksa.so.0]", run("readelf", "-d", self.lib / "libyaksa.so").stdout)

    def test_the_fabric_example_and_pack_bench_run_as_installed(self):
        if not (self.lib / "libpack-fabric.so").exists():
            self.skipTest("built without libfabric")
        code = (SOURCE / "examples/column.c").read_text()
        self.assertEqual(self.build_and_run(code, "libpack-fabric").stdout, "3 13 23\n")
        self.assertIn("PASSED", run(self.lib.parent / "bin/pack-bench", "get").stdout)

        header = self.include / "libpack/fabric.h"
        declared = set(re.findall(r"^\w[\w ]*[ *](\w+)\(", header.read_text(), re.MULTILINE))
        self.assertEqual(self.symbols("libpack-fabric.so", "--defined-only"), declared)
        for language in (("cc", "-xc", "-std=c11"), ("c++", "-xc++")):
            run(*language, "-Wall", "-Werror", "-fsyntax-only", "-I", self.include, header)

    def test_the_library_is_small_and_needs_no_cuda_or_cxx(self):
        needed = re.findall(
            r"NEEDED.*\[(\w+)", run("readelf", "-d", self.lib / "libpack.so").stdout
        )
        self.assertLessEqual(set(needed), {"ld", "libc", "libdl", "libhwloc", "libm", "libpthread"})
        run("strip", "-o", self.root / "stripped", self.lib / "libpack.so")
        self.assertLess((self.root / "stripped").stat().st_size, 4 << 20)

    def test_the_libraries_cannot_print_abort_or_exit(self):
        loud = r"(__)?(v?f?printf|f?puts|fwrite|write|perror|abort|_?exit|assert_fail|errx?)(_chk)?"
        allowed = ["__assert_fail"] if os.environ["ASSERTS"] == "true" else []
        preloads = ("libpack-mpich.so", "libpack-openmpi.so", "libpack-mpi-abi.so")
        for library in {path.name for path in self.lib.glob("*.so")}.difference(preloads):
            imports = self.symbols(library, "--undefined-only")
            self.assertIn("free", imports)
            self.assertEqual(
                [name for name in imports if re.fullmatch(loud, name) and name not in allowed], []
            )


unittest.main()
