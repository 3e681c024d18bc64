# pip installs the package, by way of -Dwheel. Any other build makes it only to test it, for the
# Python that runs meson.
have_python = false
is_wheel = get_option('wheel')
python_option = is_wheel ? true : get_option('python')
if not is_wheel and (meson.is_subproject() or meson.is_cross_build())
  subdir_done()
endif

interpreter = import('python').find_installation(required: python_option, pure: false)
if not interpreter.found()
  subdir_done()
endif
python_headers = interpreter.dependency(version: '>=3.9', required: python_option)
# meson remembers that a header was missing, even after `make test` has installed it. So this looks first.
have_python = python_headers.found() and (
  import('fs').is_file(interpreter.get_path('include') / 'Python.h')
  or cc.has_header('Python.h', dependencies: python_headers, required: python_option)
)
if not have_python
  subdir_done()
endif

core_sources = files(
  'core/arguments.c',
  'core/axes.c',
  'core/cache.c',
  'core/constructors.c',
  'core/copy.c',
  'core/dlpack.c',
  'core/element.c',
  'core/fence.c',
  'core/module.c',
  'core/order.c',
  'core/overlap.c',
  'core/pack.c',
  'core/recipe.c',
  'core/support.c',
  'core/transfer.c',
  'core/type.c',
  'core/view.c',
)

# With this on its path, Python imports the package from the build folder.
python_path = meson.current_build_dir()
subdir('libpack')
