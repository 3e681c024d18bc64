# Each MPI that is found, by the name that its library and its benchmark get. meson's own
# dependency('mpi') finds only Open MPI, whichever is asked for.
mpis = {}
mpi_prefixes = {}
foreach name, package : {'mpich': 'mpich', 'openmpi': 'ompi-c'}
  prefix = get_option(name + '_prefix')
  if prefix == ''
    found = dependency(package, required: get_option(name))
  elif get_option(name).disabled()
    continue
  else
    found = declare_dependency(
      compile_args: ['-isystem', prefix / 'include'],
      link_args: [
        prefix / 'lib' / 'libmpi.so',
        '-Wl,-rpath,' + prefix / 'lib',
        '-Wl,--allow-shlib-undefined',
      ],
    )
    cc.check_header('mpi.h', dependencies: found.partial_dependency(compile_args: true), required: true)
  endif
  if found.found()
    mpis += {name: found.as_system()}
    mpi_prefixes += {name: prefix}
  endif
endforeach

# The standard ABI has no pkg-config file. An MPICH that offers it has a second library.
if 'mpich' in mpis
  headers = mpis['mpich'].partial_dependency(compile_args: true, includes: true)
  if cc.has_header('mpi_abi.h', dependencies: headers)
    prefix = get_option('mpich_prefix')
    folder = prefix == '' ? mpis['mpich'].get_variable('libdir') : prefix / 'lib'
    mpis += {
      'mpi-abi': declare_dependency(
        compile_args: '-DMPI_ABI',
        link_args: [folder / 'libmpi_abi.so', '-Wl,-rpath,' + folder, '-Wl,--allow-shlib-undefined'],
        dependencies: headers,
      ),
    }
    mpi_prefixes += {'mpi-abi': prefix}
  endif
endif

mpi_map = meson.current_source_dir() / 'mpi.map'
sized_sources = files(
  'calls/collectives.c',
  'calls/files.c',
  'calls/one_sided.c',
  'calls/pack.c',
  'calls/point_to_point.c',
  'calls/reductions.c',
)
common_sources = files(
  'base/beneath.c',
  'base/device.c',
  'base/failure.c',
  'base/report.c',
  'base/settings.c',
  'calls/file_view.c',
  'calls/life.c',
  'calls/requests.c',
  'calls/types.c',
  'calls/unstaged.c',
  'inside/fragment.c',
  'inside/known.c',
  'staging/arrival.c',
  'staging/ending.c',
  'staging/message.c',
  'staging/move.c',
  'staging/peers.c',
  'staging/pending.c',
  'staging/policy.c',
  'staging/pool.c',
  'staging/proxy.c',
  'staging/sides.c',
  'staging/stage.c',
  'type/contents.c',
  'type/estimate.c',
  'type/layouts.c',
  'type/plain.c',
  'type/shared.c',
  'type/translate.c',
)
convertor_hooks = files('inside/convertor.c', 'inside/convertor_check.c', 'inside/local_copy.c')
preloads = {}

foreach name, mpi : mpis
  headers = mpi.partial_dependency(compile_args: true, includes: true)
  arguments = library_args + (have_cuda ? ['-DPKM_HAVE_CUDA'] : [])
  forms = []
  if cc.has_header_symbol('mpi.h', 'MPI_Send_c', dependencies: headers)
    forms += static_library(
      'large-counts-' + name,
      sized_sources,
      c_args: arguments + '-DPKM_LARGE_FORM',
      include_directories: [public_headers, private_headers],
      dependencies: headers,
    )
  endif
  preload = shared_library(
    'pack-' + name,
    sized_sources,
    common_sources,
    name == 'openmpi' ? convertor_hooks : files('inside/ucx.c'),
    c_args: arguments,
    include_directories: private_headers,
    dependencies: [libpack_dep, headers, libdl, threads] + (have_cuda ? [cuda_headers] : []),
    link_whole: forms,
    link_args: ['-Wl,--version-script=' + mpi_map, '-Wl,-z,nodelete'],
    link_depends: mpi_map,
    install: true,
    install_rpath: '$ORIGIN',
  )
  preloads += {name: preload}
endforeach
