from spack.package import conflicts, variant
from spack_repo.libpack.packages.libpack.package import Libpack


# MPICH's recipe depends on the package yaksa, which is no virtual one that libpack could provide.
# So this recipe takes its name.
class Yaksa(Libpack):
    """libpack, as the datatype engine of MPICH."""

    variant("rocm", default=False, description="What an MPICH for AMD's GPUs asks for")

    conflicts("+rocm", msg="libpack cannot drive AMD's GPUs; such an MPICH needs builtin.yaksa")
    conflicts("+mpi", msg="an MPI's own datatype engine cannot depend on that MPI")
