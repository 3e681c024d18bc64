private_headers = [public_headers, include_directories('.')]

# Calls within a library, and from libyaksa to libpack, should cost no more than a plain call.
library_args = cc.get_supported_arguments('-falign-functions=64', '-fno-plt', '-fno-semantic-interposition')

# Skylake and Cascade Lake decode a jump afresh each time if it touches a 32-byte boundary.
if host_machine.cpu_family() == 'x86_64'
  library_args += cc.first_supported_argument('-mbranches-within-32B-boundaries', '-Wa,-mbranches-within-32B-boundaries')
  # gcc would clear a new type or node with `rep stos`, whose start-up takes longer than the stores.
  library_args += cc.get_supported_arguments('-mmemset-strategy=vector_loop:256:noalign,libcall:-1:noalign')
endif

if get_option('b_sanitize') != 'none'
  library_args += '-DPKI_READ_EXACTLY'
endif

subdir('gen')
subdir('backend/cuda')
subdir('backend/seq')
subdir('frontend')

# Joining a struct's fields into vectors would only delay the loads that follow.
engine_args = library_args + cc.get_supported_arguments('-fno-tree-slp-vectorize') + (hwloc.found() ? ['-DPKI_HAVE_HWLOC'] : [])
engine_needs = [hwloc, libdl, libm, threads]

# The library with nothing hidden, for the tests that look inside.
engine = static_library(
  'engine',
  frontend_sources + seq_sources,
  c_args: engine_args,
  include_directories: private_headers,
  dependencies: engine_needs,
  link_whole: kernel_libraries + cuda_backend,
)
engine_dep = declare_dependency(
  link_with: engine,
  compile_args: engine_args,
  include_directories: private_headers,
  dependencies: engine_needs,
)

# The Python package holds the engine itself, and needs none of the libraries.
if get_option('wheel')
  subdir_done()
endif

libpack_map = meson.current_source_dir() / 'libpack.map'

libpack = both_libraries(
  'pack',
  link_whole: engine,
  dependencies: engine_needs,
  link_args: '-Wl,--version-script=' + libpack_map,
  link_depends: libpack_map,
  version: meson.project_version(),
  install: true,
)

libpack_dep = declare_dependency(link_with: libpack.get_shared_lib(), include_directories: public_headers)
meson.override_dependency('libpack', libpack_dep)

pkgconfig.generate(
  libpack,
  name: 'libpack',
  filebase: 'libpack',
  description: 'Packs and unpacks noncontiguous data',
)

subdir('yaksa')
if libfabric.found()
  subdir('fabric')
endif
subdir('mpi')
