# Nothing can be preloaded before a sanitizer's runtime, so with one that goes first.
sanitizer = get_option('b_sanitize')
mpi_parts = {
  'none': ['Programs', 'Endings', 'Hooks', 'Network', 'Threads', 'Devices', 'Languages', 'Benchmarks'],
  'address,undefined': ['Programs', 'Endings', 'Threads'],
  'thread': ['Threads'],
}.get(sanitizer, [])
sanitizer = {'address,undefined': 'libasan.so', 'thread': 'libtsan.so'}.get(sanitizer, '')
if sanitizer != ''
  sanitizer = run_command(cc.cmd_array(), '-print-file-name=' + sanitizer, check: true).stdout().strip()
endif

# Any library will do as a driver that is only looked for by its name.
drivers = []
foreach name : ['cuda', 'ze_intel_gpu']
  drivers += shared_module('driver-' + name, 'doctored_ucx.c', dependencies: libdl, link_args: f'-Wl,-soname,lib@name@.so.1')
endforeach

foreach name, mpi : mpis
  prefix = mpi_prefixes[name]
  maker = name == 'mpi-abi' ? 'mpich' : name
  mpiexec = find_program(prefix == '' ? 'mpiexec.' + maker : prefix / 'bin/mpiexec', required: false)
  mpifort = find_program(prefix == '' ? 'mpifort.' + name : prefix / 'bin/mpifort', required: false)
  if not mpiexec.found()
    continue
  endif

  transcript = executable(
    'transcript-' + name,
    files(
      'collectives.c',
      'datatypes.c',
      'edges.c',
      'external.c',
      'files.c',
      'messages.c',
      'packing.c',
      'records.c',
      'reductions.c',
      'threads.c',
      'transcript.c',
      'windows.c',
    ),
    c_args: cc.get_supported_arguments('-Wno-stringop-overflow'), # at MPICH's MPI_STATUSES_IGNORE
    dependencies: [dtpools, mirrors, mpi, threads],
  )
  sharing = executable('sharing-' + name, 'sharing.c', dependencies: [mpi, threads])
  endings = executable(
    'endings-' + name,
    'endings.c',
    c_args: cc.get_supported_arguments('-Wno-stringop-overflow'),
    dependencies: [mpi, threads, libdl],
  )
  doctor = shared_module(
    'doctor-' + name,
    name == 'openmpi' ? 'doctored_convertor.c' : 'doctored_ucx.c',
    dependencies: libdl,
  )
  # The test compiles this itself, with the MPI's Fortran wrapper.
  if name == maker
    static_library('halo-in-c-' + name, 'halo_in_c.c', dependencies: mpi)
  endif
  halo = executable('halo-' + name, '../../examples/halo.c', dependencies: [libpack_dep, mpi])
  foreign = executable('foreign-' + name, 'foreign.c', dependencies: [mpi, libdl])
  foreign_mpi = shared_module('foreign-mpi-' + name, 'foreign_mpi.c', dependencies: mpi)
  needs = [drivers, halo, foreign, foreign_mpi, transcript, sharing, endings, doctor, preloads[name], mpi_benches[name]]
  environment = {
    'MPIEXEC': mpiexec.full_path(),
    'LIBRARY': preloads[name].full_path(),
    'TRANSCRIPT': transcript.full_path(),
    'HALO': halo.full_path(),
    'SHARING': sharing.full_path(),
    'ENDINGS': endings.full_path(),
    'FOREIGN': foreign.full_path(),
    'FOREIGN_MPI': foreign_mpi.full_path(),
    'DOCTOR': doctor.full_path(),
    'BENCH': mpi_benches[name].full_path(),
    'SANITIZER': sanitizer,
    'ASAN_OPTIONS': 'detect_leaks=0', # the MPIs leak
    'UCX_MEM_EVENTS': get_option('b_sanitize') == 'thread' ? 'no' : 'yes', # its hooks defeat TSan's
  }
  if name == maker and mpifort.found() and find_program('gfortran', required: false).found()
    environment += {'MPIFORT': mpifort.full_path()}
  endif
  foreach other_name, other : preloads
    needs += other
    environment += other_name == name ? {} : {'OTHER': other.full_path()}
  endforeach
  if have_cuda
    aware = shared_module(
      'aware-' + name,
      'aware.c',
      include_directories: include_directories('..'),
      dependencies: [libpack_dep, mirrors, cuda_headers, mpi],
    )
    faults = executable(
      'device-faults-' + name,
      'device_faults.c',
      include_directories: include_directories('..'),
      dependencies: [libpack_dep, mirrors, cuda_headers, mpi],
    )
    needs += [aware, faults, driver_double]
    environment += {'DEVICE_FAULTS': faults.full_path()}
    environment += {'AWARE': aware.full_path(), 'DOUBLE': on_double['LD_LIBRARY_PATH']}
  endif

  # Ranks spin, so each test needs both cores.
  foreach part : mpi_parts
    test(
      name + ' ' + part.to_lower(),
      python,
      args: ['-B', files('test_preload.py'), part],
      env: environment,
      depends: needs,
      suite: part == 'Threads' ? ['mpi', 'threaded'] : 'mpi',
      is_parallel: false,
      timeout: 900,
    )
  endforeach
endforeach
