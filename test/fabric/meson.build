providers = ['shm', 'tcp', 'sockets']

# A library that libfabric loads would leave a file behind after a crash.
quiet = {'IPATH_NO_BACKTRACE': '1'}

foreach name : check.found() ? ['faults', 'messages', 'peers', 'rma'] : []
  program = executable(
    name,
    [name + '.c', 'ranks.c'],
    include_directories: private_headers,
    dependencies: [support, fabric_dep],
  )
  foreach provider : providers
    test(
      f'fabric @name@ @provider@',
      program,
      env: quiet + {'PROVIDER': provider},
      protocol: 'tap',
      suite: 'fabric',
      timeout: 900,
    )
  endforeach
endforeach

bench_fault_injection = shared_module(
  'fault_injection',
  'fault_injection.c',
  include_directories: public_headers,
  dependencies: libfabric.partial_dependency(compile_args: true),
)
bench_environment = {'BENCH': pack_bench.full_path(), 'FAULT_INJECTOR': bench_fault_injection.full_path()}
if have_cuda
  bench_environment += {'DOUBLE': on_double['LD_LIBRARY_PATH']}
endif

# Nothing can be preloaded before a sanitizer's runtime.
foreach part : ['Shm', 'Tcp', 'Sockets', 'Usage'] + (sanitized ? [] : ['Faults'])
  test(
    'pack-bench ' + part.to_lower(),
    python,
    args: ['-B', files('test_bench.py'), part],
    env: bench_environment,
    depends: [pack_bench, bench_fault_injection, have_cuda ? driver_double : []],
    suite: 'fabric',
    timeout: 900,
  )
endforeach

test('two hosts', find_program('two-hosts'), args: pack_bench, suite: 'fabric', timeout: 280)
