fabric_map = meson.current_source_dir() / 'fabric.map'

libpack_fabric = both_libraries(
  'pack-fabric',
  files(
    'atomic.c',
    'attach.c',
    'buffer.c',
    'collective.c',
    'device_pool.c',
    'emulated_rma.c',
    'error.c',
    'flow.c',
    'index.c',
    'liveness.c',
    'loans.c',
    'match.c',
    'open.c',
    'operation.c',
    'pipeline.c',
    'pool.c',
    'preposted.c',
    'receive.c',
    'region.c',
    'request.c',
    'rma.c',
    'segment.c',
    'send.c',
    'traits.c',
    'type_cache.c',
    'wait.c',
  ),
  c_args: library_args,
  dependencies: [libpack_dep, libfabric, libdl],
  link_args: ['-Wl,--version-script=' + fabric_map],
  link_depends: fabric_map,
  version: meson.project_version(),
  install: true,
  install_rpath: '$ORIGIN',
)
install_headers('../../include/libpack/fabric.h', subdir: 'libpack')

fabric_dep = declare_dependency(link_with: libpack_fabric.get_shared_lib(), dependencies: [libpack_dep, libfabric])
meson.override_dependency('libpack-fabric', fabric_dep)

pkgconfig.generate(
  libpack_fabric,
  name: 'libpack-fabric',
  filebase: 'libpack-fabric',
  description: 'Sends noncontiguous data over libfabric',
  requires: ['libpack', 'libfabric'],
)
