mirrors = declare_dependency(
  link_with: static_library('mirrors_absent', 'mirror_absent.c', include_directories: public_headers),
)
absent = executable('absent', 'absent.c', dependencies: [support, libpack_dep])
if not have_cuda
  test('without cuda', absent, protocol: check.found() ? 'tap' : 'exitcode', suite: 'threaded')
  subdir_done()
endif

mirrors = declare_dependency(
  link_with: static_library(
    'mirrors',
    files('gpu.c', 'mirror.c'),
    include_directories: public_headers,
    dependencies: [cuda_headers, libdl, threads],
  ),
)

subdir('double')

runtime_double = static_library(
  'runtime_double',
  'double/runtime.c',
  dependencies: cuda_headers,
  link_with: driver_double,
)
foreach name, parts : gpu_benchmarks
  executable(
    'rehearsed-' + name,
    link_whole: runtime_double,
    link_language: 'c',
    build_by_default: false,
    kwargs: parts,
  )
endforeach

gpu_support = declare_dependency(
  link_with: static_library('gpu_support', 'run.c', dependencies: [support, cuda_headers]),
  dependencies: [support, mirrors, cuda_headers],
)

# These need no more than a real driver offers, and `make gpu-check` runs them on one.
gpu_suites = {
  'bytes': [libpack_dep],
  'mixed': [libpack_dep],
  'sums': [libpack_dep],
  'yaksa': [libpack_dep, yaksa_dep],
}
if check.found()
  gpu_suites += {
    'costs': [libpack_dep, yaksa_dep],
    'detection': [libpack_dep, yaksa_dep],
    'failures': [engine_with_failing_malloc],
    'numbers': [engine_dep],
    'ordering': [libpack_dep, yaksa_dep],
    'sectors': [libpack_dep, libm],
    'self_test': [engine_dep],
    'streams': [libpack_dep],
  }
endif

gpu_programs = {}
foreach name, uses : gpu_suites
  gpu_programs += {name: executable(name, name + '.c', dependencies: [gpu_support, uses])}
  test(
    'cuda ' + name,
    gpu_programs[name],
    env: on_double,
    depends: driver_double,
    protocol: check.found() ? 'tap' : 'exitcode',
    suite: name == 'streams' ? ['cuda', 'threaded'] : 'cuda',
    timeout: 1800,
  )
endforeach

# No constant changes a result.
if check.found()
  test(
    'cuda bytes, tuned',
    gpu_programs['bytes'],
    env: on_double + {
      'CK_RUN_CASE': 'each_family_into_another_at_odd_places',
      'PACK_GPU_TUNING': 'words_per_thread=3,enough_tiles=1,transposed_rows=5,narrowest_word=16,shortest_row=32',
    },
    depends: driver_double,
    protocol: 'tap',
    suite: 'cuda',
    timeout: 1800,
  )
endif

# With the double in `depends`, meson would put it on the search path.
if check.found()
  test(
    'cuda off_path',
    executable('off_path', 'off_path.c', dependencies: [gpu_support, libpack_dep], link_depends: driver_double),
    env: {'DRIVER_DOUBLE': driver_double.full_path()},
    protocol: 'tap',
    suite: 'cuda',
  )
endif
