installed_rpath = '$ORIGIN/../' + get_option('libdir')

# What pack-info and the benchmarks share.
tool_support = declare_dependency(
  link_with: static_library('tool_support', files('common/arguments.c', 'common/output.c'), dependencies: libpack_dep),
  include_directories: include_directories('.'),
  dependencies: [libpack_dep, libdl] + (have_cuda ? [cuda_headers] : []),
)

pack_info = executable(
  'pack-info',
  files(
    'pack-info/analysis.c',
    'pack-info/json.c',
    'pack-info/machine.c',
    'pack-info/main.c',
    'pack-info/map.c',
    'pack-info/outline.c',
    'pack-info/svg.c',
    'pack-info/text.c',
  ),
  c_args: (have_cuda ? ['-DINFO_HAVE_CUDA'] : []) + (hwloc.found() ? ['-DINFO_HAVE_HWLOC'] : []),
  dependencies: [tool_support, hwloc],
  install: true,
  install_rpath: installed_rpath,
)
