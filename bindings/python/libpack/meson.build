python_package = [
  interpreter.extension_module(
    '_core',
    core_sources,
    c_args: library_args + ['-DPKP_VERSION="@0@"'.format(meson.project_version())],
    include_directories: public_headers,
    dependencies: [python_headers.as_system(), engine_needs],
    link_with: engine,
    # So that a libpack.so in the same process is neither used nor replaced.
    gnu_symbol_visibility: 'hidden',
    link_args: '-Wl,--exclude-libs,ALL',
    install: is_wheel,
    subdir: 'libpack',
  ),
]

modules = ['__init__.py', '_core.pyi', '_dlpack.py', '_elements.py', '_formats.py', '_items.py', '_mpi.py', 'py.typed']
if is_wheel
  interpreter.install_sources(modules, subdir: 'libpack')
else
  foreach name : modules
    python_package += import('fs').copyfile(name)
  endforeach
endif
