# A sanitizer's runtime must be linked into every program, and loaded before any other library.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

saboteur = shared_module('saboteur', 'saboteur.c', include_directories: public_headers)

test(
  'stress reports',
  python,
  args: ['-B', files('test_stress.py')],
  env: {'PACK': pack.full_path(), 'SABOTEUR': saboteur.full_path()},
  depends: [pack, saboteur],
  suite: 'system',
  timeout: 300,
)

test(
  'install',
  python,
  args: ['-B', files('test_install.py')],
  env: {'BUILD': meson.project_build_root()},
  depends: [libpack, libyaksa],
  suite: 'system',
  timeout: 300,
)
