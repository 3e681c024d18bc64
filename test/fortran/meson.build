if not have_fortran
  test('fortran module, which was not built', find_program('sh'), args: ['-c', 'exit 77'], suite: 'fortran')
  subdir_done()
endif

checks = static_library('checks', 'checks.f90', fortran_args: fortran_args, dependencies: fortran_dep)
foreach source, flags : {
  'components.f90': [],
  'in_place.f90': ['-Werror=array-temporaries'],
  'interface.f90': [],
  'options.f90': [],
  'sections.F90': [],
  'threads.f90': [],
}
  name = source.split('.')[0]
  program = executable(
    name,
    source,
    fortran_args: [fortran_args, flags, '-frecursive'],
    link_with: checks,
    dependencies: [fortran_dep, threads],
  )
  test('fortran ' + name, program, suite: name == 'threads' ? ['fortran', 'threaded'] : 'fortran', timeout: 300)
endforeach

# In the benchmark, array assignment gets all the help that the compiler can give. Only the timed
# calls are not inlined, so that none can be dropped.
faces = executable(
  'faces',
  '../../benchmarks/fortran/faces.f90',
  fortran_args: [fortran_args, '-O3', '-fno-inline', fc.get_supported_arguments('-march=native')],
  dependencies: fortran_dep,
)
benchmark('fortran faces', faces, timeout: 600)
test('fortran faces', faces, args: '--check', suite: 'fortran', timeout: 300) # it judges no time

# A sanitizer's runtime would have to be linked into the programs that the rest compile.
if sanitized
  subdir_done()
endif

fortran_examples = []
paths = []
foreach name : ['sections', 'types']
  source = '../../examples' / name + '.f90'
  fortran_examples += executable('example-' + name, source, fortran_args: fortran_args, dependencies: fortran_dep)
  paths += fortran_examples[-1].full_path()
endforeach
stops = executable('stops', 'stops.f90', fortran_args: fortran_args, dependencies: fortran_dep)
environment = {
  'CC': ' '.join(cc.cmd_array()),
  'FC': ' '.join(fc.cmd_array()),
  'LIBRARIES': libpack_fortran.get_shared_lib().full_path() + ':' + libpack.get_shared_lib().full_path(),
  'EXAMPLES': ':'.join(paths),
  'STOPS': stops.full_path(),
}
test(
  'fortran module',
  python,
  args: ['-B', files('test_module.py')],
  env: environment,
  depends: [fortran_module, fortran_examples, stops],
  suite: 'fortran',
  timeout: 300,
)

# The system's MPIs too, since one that was built elsewhere may have modules for another gfortran.
foreach name : ['mpich', 'openmpi']
  prefix = mpi_prefixes.get(name, '')
  launchers = {name: ['mpifort.' + name, 'mpiexec.' + name]}
  if prefix != ''
    launchers += {name + ' of the prefix': [prefix / 'bin/mpifort', prefix / 'bin/mpiexec']}
  endif
  foreach title, programs : name in mpis ? launchers : {}
    mpifort = find_program(programs[0], required: false)
    mpiexec = find_program(programs[1], required: false)
    if mpifort.found() and mpiexec.found()
      test(
        'fortran halo ' + title,
        python,
        args: ['-B', files('test_module.py'), 'halo', mpifort.full_path(), mpiexec.full_path()],
        env: environment,
        depends: fortran_module,
        suite: ['fortran', 'mpi'],
        is_parallel: false,
        timeout: 300,
      )
    endif
  endforeach
endforeach
