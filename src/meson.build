private_headers = [public_headers, include_directories('.')]

# Calls within a library, and from libyaksa to libpack, should cost no more than a plain call.
library_args = cc.get_supported_arguments('-falign-functions=64', '-fno-plt', '-fno-semantic-interposition')

# Skylake and Cascade Lake decode a jump afresh each time if it touches a 32-byte boundary.
if host_machine.cpu_family() == 'x86_64'
  library_args += cc.first_supported_argument('-mbranches-within-32B-boundaries', '-Wa,-mbranches-within-32B-boundaries')
endif

if get_option('b_sanitize') != 'none'
  library_args += '-DPKI_READ_EXACTLY'
endif

subdir('gen')
subdir('backend/cuda')

engine_sources = files(
  'backend/seq/bind.c',
  'backend/seq/compile.c',
  'backend/seq/draft_records.c',
  'backend/seq/draft_shuffles.c',
  'backend/seq/general.c',
  'backend/seq/ladder.c',
  'backend/seq/move.c',
  'backend/seq/pattern.c',
  'backend/seq/permutation.c',
  'backend/seq/program.c',
  'backend/seq/reduce.c',
  'backend/seq/tables.c',
  'backend/seq/tier.c',
  'backend/seq/transpose.c',
  'frontend/base/arena.c',
  'frontend/type/bounds.c',
  'frontend/type/builtin.c',
  'frontend/format/topological.c',
  'frontend/exec/combine.c',
  'frontend/plan/concatenate.c',
  'frontend/api/constructors.c',
  'frontend/format/describe.c',
  'frontend/format/deserialize.c',
  'frontend/api/direct.c',
  'frontend/base/error.c',
  'frontend/base/resident.c',
  'frontend/exec/execute.c',
  'frontend/api/inspect.c',
  'frontend/plan/factor.c',
  'frontend/type/signature.c',
  'frontend/api/iov.c',
  'frontend/type/names.c',
  'frontend/plan/node.c',
  'frontend/type/operation.c',
  'frontend/api/options.c',
  'frontend/plan/overlap.c',
  'frontend/format/parse.c',
  'frontend/exec/affinity.c',
  'frontend/plan/planner.c',
  'frontend/exec/thread_pool.c',
  'frontend/api/queries.c',
  'frontend/type/contents.c',
  'frontend/api/request.c',
  'frontend/format/scanner.c',
  'frontend/format/serialize.c',
  'frontend/plan/shape.c',
  'frontend/api/start.c',
  'frontend/exec/operand.c',
  'frontend/exec/task.c',
  'frontend/api/team.c',
  'frontend/api/transfer.c',
  'frontend/type/type.c',
  'frontend/plan/window.c',
)
engine_args = library_args
engine_needs = [hwloc, libdl, libm, threads]
if hwloc.found()
  engine_sources += files('frontend/exec/numa.c')
  engine_args += '-DPKI_HAVE_HWLOC'
endif

# The library with nothing hidden, for the tests that look inside.
engine = static_library(
  'engine',
  engine_sources,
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
