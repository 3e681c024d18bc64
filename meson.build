project(
  'libpack',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=1.0',
  # MPICH's --with-yaksa=PREFIX looks in PREFIX/lib, not in a multiarch folder.
  default_options: ['c_std=c11', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=2', 'libdir=lib'],
)

cc = meson.get_compiler('c')
pkgconfig = import('pkgconfig')
libdl = dependency('dl')
libm = cc.find_library('m')
threads = dependency('threads')
hwloc = dependency('hwloc', version: '>=2.5', required: get_option('hwloc'))
libfabric = dependency('libfabric', version: '>=1.17', required: get_option('fabric'))

add_project_arguments(
  '-D_GNU_SOURCE',
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    # Trailing fields that are left out of an initialiser are zero on purpose.
    '-Wno-missing-field-initializers',
    # Kernels, strategies and yaksa's functions take all that their interface dictates.
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

if get_option('fuzzers')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

public_headers = include_directories('include')

subdir('src')
subdir('bindings/python')
if get_option('wheel')
  subdir_done()
endif

install_headers('include/libpack.h')
subdir('bindings/fortran')
if not meson.is_subproject()
  subdir('cmake')
  subdir('tools')
  subdir('examples')
  subdir('benchmarks')
  subdir('test')
endif

# Each optional part: its option, whether it is built, and what it needs.
parts = {
  'GPU back end': ['cuda', have_cuda, 'nvcc 12.1'],
  'libpack-fabric, pack-bench': ['fabric', libfabric.found(), 'libfabric 1.17'],
  'libpack-mpich, pack-bench-mpich': ['mpich', 'mpich' in mpis, 'MPICH'],
  'libpack-openmpi, pack-bench-openmpi': ['openmpi', 'openmpi' in mpis, 'Open MPI'],
  'libpack-mpi-abi, pack-bench-mpi-abi': ['mpich', 'mpi-abi' in mpis, 'an MPICH with the standard ABI'],
  'NUMA placement, topology': ['hwloc', hwloc.found(), 'hwloc 2.5'],
}
if not meson.is_subproject()
  parts += {'Python package, to test': ['python', have_python, 'Python 3.9 with its headers']}
  parts += {'Most unit tests': ['tests', check.found(), 'Check 0.13']}
endif
foreach part, facts : parts
  reason = get_option(facts[0]).disabled() ? '-D@0@=disabled' : '@1@ was not found'
  summary(part, facts[1] ? 'yes' : 'no: ' + reason.format(facts[0], facts[2]), section: 'Built')
endforeach
summary('libyaksa', get_option('yaksa') ? 'yes' : 'no: -Dyaksa=false', section: 'Installed')
