# meson's own module for these would need CMake at build time.
lib = get_option('prefix') / get_option('libdir')
include = get_option('prefix') / get_option('includedir')
include_from_lib = run_command(
  python, '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]))', include, lib,
  check: true,
).stdout().strip()
hwloc_needs = hwloc.found() ? '"-L@0@" hwloc '.format(hwloc.get_variable('libdir')) : ''

foreach name : ['libpackConfig.cmake', 'libpackConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'INCLUDE_FROM_LIB': include_from_lib,
      'STATIC_NEEDS': hwloc_needs + 'dl m pthread',
      'HAS_YAKSA': get_option('yaksa').to_int(),
      'HAS_FORTRAN': have_fortran.to_int(),
      'HAS_FABRIC': libfabric.found().to_int(),
    },
    install_dir: get_option('libdir') / 'cmake/libpack',
  )
endforeach
