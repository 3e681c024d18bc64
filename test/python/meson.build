if not have_python
  test('python, which was not built', find_program('sh'), args: ['-c', 'exit 77'], suite: 'python')
  subdir_done()
endif

python_environment = {'PYTHONPATH': python_path}
if get_option('b_sanitize').contains('address')
  # Python itself has no sanitizer, and frees little at its end.
  runtime = cc.get_id() == 'clang' ? 'libclang_rt.asan-@0@.so'.format(host_machine.cpu_family()) : 'libasan.so'
  python_environment += {
    'LD_PRELOAD': run_command(cc.cmd_array(), '-print-file-name=' + runtime, check: true).stdout().strip(),
    'ASAN_OPTIONS': 'detect_leaks=0:allocator_may_return_null=1',
    'PYTHONMALLOC': 'malloc',
  }
endif

foreach name : ['arrays', 'buffers', 'device', 'dlpack', 'mistakes', 'mpi', 'package', 'resources', 'types']
  uses_double = name == 'device' and have_cuda
  test(
    'python ' + name,
    interpreter,
    args: ['-B', files('run.py'), 'test_' + name],
    env: python_environment + (uses_double ? {'DRIVER_DOUBLE': driver_double.full_path()} : {}),
    depends: python_package + (uses_double ? [driver_double] : []),
    protocol: 'tap',
    suite: 'python',
    is_parallel: name != 'mpi',
    timeout: 600,
  )
endforeach
