yaksa_map = meson.current_source_dir() / 'yaksa.map'

libyaksa = both_libraries(
  'yaksa',
  files('builtins.c', 'flatten.c', 'iov.c', 'setup.c', 'transfer.c', 'types.c'),
  c_args: library_args,
  dependencies: libpack_dep,
  link_args: ['-Wl,--version-script=' + yaksa_map],
  link_depends: yaksa_map,
  version: '0.0.0',
  install: get_option('yaksa'),
  # So that a plain -lyaksa, which is all that MPICH passes, finds libpack beside it.
  install_rpath: '$ORIGIN',
)

yaksa_dep = declare_dependency(link_with: libyaksa.get_shared_lib(), include_directories: public_headers)

if get_option('yaksa')
  meson.override_dependency('yaksa', yaksa_dep)
  install_headers('../../include/yaksa.h')
  pkgconfig.generate(
    libyaksa,
    description: 'The yaksa 0.4 interface, provided by libpack',
    version: '0.4',
    requires_private: 'libpack',
  )
endif
