"""Runs what needs mpi4py, under the launcher of the MPI that it was built for."""

import importlib.util
import shutil
import subprocess
import sys
import unittest

from support import SOURCE, Case, need

need("mpi4py")


def find_mpiexec():
    """Asks the dynamic loader, since to import mpi4py.MPI would start an MPI in this process."""
    module = importlib.util.find_spec("mpi4py.MPI").origin
    libraries = subprocess.run(["ldd", module], capture_output=True, text=True, check=True).stdout
    name = "mpiexec.openmpi" if "libopen-pal" in libraries else "mpiexec.mpich"
    return shutil.which(name) or shutil.which("mpiexec")


class Ranks(Case):
    def launch(self, ranks, program):
        mpiexec = find_mpiexec()
        if not mpiexec:
            raise unittest.SkipTest("there is no mpiexec")
        command = [SOURCE / "test/mpi/launch", mpiexec, "-n", str(ranks), sys.executable, "-B"]
        result = subprocess.run([*command, SOURCE / program], capture_output=True, text=True)
        if result.returncode == 77:
            raise unittest.SkipTest(result.stderr.strip())
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def test_datatypes(self):
        self.assertIn("Ran 4 tests", self.launch(1, "test/python/mpi_datatypes.py").stderr)

    def test_the_halo_example(self):
        need("numpy")
        self.assertEqual(self.launch(2, "examples/halo.py").stdout, "114.0 111.0\n")
