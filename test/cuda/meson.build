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
    'self_test': [engine_dep],
    'streams': [libpack_dep],
  }
endif

foreach name, uses : gpu_suites
  test(
    'cuda ' + name,
    executable(name, name + '.c', dependencies: [gpu_support, uses]),
    env: on_double,
    depends: driver_double,
    protocol: check.found() ? 'tap' : 'exitcode',
    suite: name == 'streams' ? ['cuda', 'threaded'] : 'cuda',
    timeout: 1800,
  )
endforeach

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
