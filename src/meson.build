private_headers = [public_headers, include_directories('.')]

# Calls within a library, and from libyaksa to libpack, should cost no more than a plain call.
library_args = cc.get_supported_arguments('-fno-plt', '-fno-semantic-interposition')
if get_option('b_sanitize') != 'none'
  library_args += '-DPKI_READ_EXACTLY'
endif

subdir('gen')

# All of the library but its kernels and its choice among them, which the tests supply themselves.
engine = static_library(
  'engine',
  files(
    'backend/seq/bind.c',
    'backend/seq/compile.c',
    'backend/seq/draft_permutes.c',
    'backend/seq/draft_records.c',
    'backend/seq/draft_shuffles.c',
    'backend/seq/general.c',
    'backend/seq/ladder.c',
    'backend/seq/pattern.c',
    'backend/seq/program.c',
    'backend/seq/transpose.c',
    'backend/seq/window.c',
    'frontend/arena.c',
    'frontend/bounds.c',
    'frontend/builtin.c',
    'frontend/concatenate.c',
    'frontend/constructors.c',
    'frontend/deserialize.c',
    'frontend/error.c',
    'frontend/factor.c',
    'frontend/node.c',
    'frontend/options.c',
    'frontend/planner.c',
    'frontend/queries.c',
    'frontend/recipe.c',
    'frontend/request.c',
    'frontend/serialize.c',
    'frontend/transfer.c',
    'frontend/type.c',
  ),
  c_args: library_args,
  include_directories: private_headers,
)

kernel_libraries = []
foreach tier, library : tier_libraries
  kernel_libraries += library
endforeach

libpack_map = meson.current_source_dir() / 'libpack.map'

libpack = shared_library(
  'pack',
  'backend/seq/tier.c',
  c_args: library_args,
  include_directories: private_headers,
  link_whole: [engine, kernel_libraries],
  dependencies: threads,
  link_args: ['-Wl,--version-script=' + libpack_map],
  link_depends: libpack_map,
  version: meson.project_version(),
  install: true,
)

libpack_dep = declare_dependency(link_with: libpack, include_directories: public_headers)

pkgconfig.generate(
  libpack,
  name: 'libpack',
  filebase: 'libpack',
  description: 'Packs and unpacks noncontiguous data',
)

subdir('yaksa')
