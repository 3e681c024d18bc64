from pathlib import Path

from spack.package import conflicts, depends_on, license, variant, version
from spack_repo.builtin.build_systems.cuda import CudaPackage
from spack_repo.builtin.build_systems.meson import MesonPackage


class Libpack(MesonPackage, CudaPackage):
    """Packs and unpacks noncontiguous data, such as MPI's derived datatypes, on CPUs and GPUs."""

    # The clone that holds this recipe.
    git = Path(__file__).resolve().parents[5].as_uri()

    license("MIT")

    version("main", branch="main")

    variant("fabric", default=False, description="Send typed data over libfabric")
    variant("hwloc", default=True, description="Place worker threads near their memory")
    variant("mpi", default=False, description="Build the library to preload under MPI programs")

    depends_on("c", type="build")
    depends_on("cxx", type="build", when="+cuda")
    depends_on("meson@1.0:", type="build")
    depends_on("python@3.9:", type="build")
    depends_on("cuda@12.1:", type="build", when="+cuda")
    depends_on("hwloc@2.5:", when="+hwloc")
    depends_on("libfabric@1.17:", when="+fabric")
    depends_on("mpi", when="+mpi")

    conflicts("platform=darwin")
    conflicts("platform=windows")

    def meson_args(self) -> list[str]:
        spec = self.spec
        wanted = [part for part in ("cuda", "fabric", "hwloc") if spec.satisfies(f"+{part}")]
        arguments = ["-Dauto_features=disabled", *(f"-D{part}=enabled" for part in wanted)]
        if spec.satisfies("+mpi"):
            family = "openmpi" if spec["mpi"].name == "openmpi" else "mpich"
            arguments += [f"-D{family}=enabled", f"-D{family}_prefix={spec['mpi'].prefix}"]
        if spec.satisfies("+cuda") and not spec.satisfies("cuda_arch=none"):
            arguments.append("-Dgpu_archs=" + ",".join(spec.variants["cuda_arch"].value))
        return arguments
