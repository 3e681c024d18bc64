providers = ['shm', 'tcp', 'sockets']

# A library that libfabric loads would leave a file behind after a crash.
quiet = {'IPATH_NO_BACKTRACE': '1'}

# The profiles of the strict provider. The first two reach all of libpack's code for them.
profiles = ['verbs', 'cxi'] + (sanitized ? [] : ['efa', 'opx', 'psm3'])
strict_sources = files('strict/provider.c', 'strict/regions.c', 'strict/transfers.c')
strict = shared_module('strict', strict_sources, dependencies: [libfabric, libdl, threads])

foreach name : check.found() ? ['deaths', 'faults', 'load', 'messages', 'peers', 'rma'] : []
  program = executable(
    name,
    [name + '.c', 'ranks.c', name == 'load' ? '../../src/fabric/index.c' : []],
    objects: strict.extract_all_objects(recursive: false),
    include_directories: private_headers,
    dependencies: [support, fabric_dep, libdl],
  )
  foreach provider : providers + profiles
    test(
      f'fabric @name@ @provider@',
      program,
      env: quiet + {'PROVIDER': provider},
      protocol: 'tap',
      suite: provider in profiles ? 'strict' : 'fabric',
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
bench_environment += {'STRICT': strict.full_path()}
if have_cuda
  bench_environment += {'DOUBLE': on_double['LD_LIBRARY_PATH']}
endif

# Nothing can be preloaded before a sanitizer's runtime.
foreach part : ['Shm', 'Tcp', 'Sockets', 'Usage'] + (sanitized ? [] : ['Faults', 'Strict'])
  test(
    'pack-bench ' + part.to_lower(),
    python,
    args: ['-B', files('test_bench.py'), part],
    env: bench_environment,
    depends: [pack_bench, bench_fault_injection, strict, have_cuda ? driver_double : []],
    suite: 'fabric',
    timeout: 900,
  )
endforeach

hosts = find_program('hosts')
test('two hosts', hosts, args: pack_bench, suite: 'fabric', timeout: 280)
hydra = find_program('mpiexec.mpich', required: false)
if 'mpich' in fabric_benches and mpi_prefixes['mpich'] == '' and hydra.found() and not sanitized
  test(
    'four hosts',
    hosts,
    args: [pack_bench, fabric_benches['mpich'], hydra.full_path()],
    env: quiet,
    suite: 'fabric',
    timeout: 280,
  )
endif
