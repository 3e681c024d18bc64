# A hand loop that straddles two cache lines can run at half speed. Without the threshold, GCC
# aligns only the loops that it guesses are hot.
aligned_loops = cc.get_supported_arguments('-falign-loops=32', '--param=align-threshold=65536')
aligned_loops += '-Wno-unused-command-line-argument' # clang-tidy reads GCC's flags

# What pack-bench and its forms for MPI share.
pack_bench_common = declare_dependency(
  link_whole: static_library(
    'pack_bench',
    files(
      'buffer.c',
      'device.c',
      'files.c',
      'hand.c',
      'message.c',
      'options.c',
      'pattern.c',
      'subcommands.c',
    ),
    c_args: ['-O3', aligned_loops] + (have_cuda ? ['-DBENCH_HAVE_CUDA'] : []),
    dependencies: bench_common,
  ),
  include_directories: include_directories('.'),
  dependencies: bench_common,
)

if libfabric.found()
  fabric_commands = files(
    'fabric/contexts.c',
    'fabric/coop_copy.c',
    'fabric/fragments.c',
    'fabric/halo.c',
    'fabric/heap.c',
    'fabric/main.c',
    'fabric/multi_pair.c',
    'fabric/network.c',
    'fabric/pack.c',
    'fabric/pingpong.c',
    'fabric/rma.c',
    'fabric/tagged_search.c',
  )
  fabric_bench = declare_dependency(
    link_whole: static_library(
      'fabric_commands',
      fabric_commands,
      dependencies: [pack_bench_common.partial_dependency(includes: true, compile_args: true), fabric_dep],
    ),
    dependencies: [pack_bench_common, fabric_dep],
  )
  pack_bench = executable(
    'pack-bench',
    files('fabric/launch.c', 'fabric/link.c'),
    dependencies: fabric_bench,
    install: true,
    install_rpath: installed_rpath,
  )
endif

# The library that others preload is linked here, ahead of the MPI.
mpi_benches = {}
fabric_benches = {}
foreach name, mpi : mpis
  prefix = mpi_prefixes[name]
  bench = executable(
    'pack-bench-' + name,
    files(
      'mpi/datatype.c',
      'mpi/ddtbench.c',
      'mpi/halo.c',
      'mpi/main.c',
      'mpi/message.c',
      'mpi/pack.c',
      'mpi/presta.c',
      'mpi/rma.c',
    ),
    link_with: preloads[name],
    dependencies: [pack_bench_common, mpi],
    install: true,
    install_rpath: installed_rpath + (prefix == '' ? '' : ':' + prefix / 'lib'),
  )
  mpi_benches += {name: bench}
  if libfabric.found()
    bench = executable(
      'pack-bench-fabric-' + name,
      'fabric/launch_by_mpi.c',
      dependencies: [fabric_bench, mpi],
      install: true,
      install_rpath: installed_rpath + (prefix == '' ? '' : ':' + prefix / 'lib'),
    )
    fabric_benches += {name: bench}
  endif
endforeach
