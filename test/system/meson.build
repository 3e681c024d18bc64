# A tier that this processor cannot run shows in the results as a skipped test.
foreach tier : missing_tiers
  test(
    f'@tier@ kernels, which this processor cannot run',
    find_program('sh'),
    args: ['-c', 'exit 77'],
    suite: ['system', 'threaded'],
  )
endforeach

test(
  'pack-info',
  python,
  args: ['-B', files('test_info.py')],
  env: {'INFO': pack_info.full_path()} + (have_cuda ? {'DOUBLE': on_double['LD_LIBRARY_PATH']} : {}),
  depends: [pack_info, have_cuda ? driver_double : []],
  suite: 'system',
  timeout: 300,
)

test('layers', python, args: ['-B', files('test_layers.py')], suite: 'system', timeout: 300)

# A sanitizer's runtime must be linked into every program, and loaded before any other library.
if sanitized
  subdir_done()
endif

dlclose = executable('dlclose', 'dlclose.c', include_directories: public_headers, dependencies: libdl)
bystander = shared_module('bystander', 'bystander.c')
foreach scenario : ['bystander of libpack', 'bystander of libyaksa', 'libpack', 'libyaksa', 'after threads']
  arguments = [scenario, libpack.get_shared_lib(), libyaksa.get_shared_lib(), bystander]
  test(f'dlclose @scenario@', dlclose, args: arguments, suite: 'system', timeout: 300)
  # libpack keeps looking for a driver that is installed but not loaded.
  if have_cuda
    test(
      f'dlclose @scenario@, with a driver installed',
      dlclose,
      args: arguments,
      env: on_double,
      depends: driver_double,
      suite: 'system',
      timeout: 300,
    )
  endif
endforeach

fault_injector = shared_module('fault_injector', 'fault_injector.c', include_directories: public_headers)

test(
  'stress reports',
  python,
  args: ['-B', files('test_stress.py')],
  env: {'PACK': pack.full_path(), 'FAULT_INJECTOR': fault_injector.full_path()},
  depends: [pack, fault_injector],
  suite: 'system',
  timeout: 300,
)

test(
  'install',
  python,
  args: ['-B', files('test_install.py')],
  env: {'BUILD': meson.project_build_root(), 'ASSERTS': asserts.to_string()},
  depends: [libpack.get_shared_lib(), libpack.get_static_lib(), libyaksa.get_shared_lib(), libyaksa.get_static_lib(), pack_info],
  suite: 'system',
  timeout: 300,
)

if have_cuda
  examples += executable('device', '../../examples/device.c', link_with: driver_double, dependencies: [libpack_dep, cuda_headers])
endif
programs = [pack_info.full_path()] + (libfabric.found() ? [pack_bench.full_path()] : [])
foreach example : examples
  programs += example.full_path()
endforeach
test(
  'manual',
  python,
  args: ['-B', files('test_manual.py')],
  env: {'PROGRAMS': ':'.join(programs), 'IPATH_NO_BACKTRACE': '1'},
  depends: [pack_info, examples, libfabric.found() ? pack_bench : []],
  suite: 'system',
  timeout: 300,
)
