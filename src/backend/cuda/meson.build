nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
have_cuda = nvcc.found()
if have_cuda
  # nvcc knows where its toolkit is, however that was installed.
  settings = run_command(nvcc, '--dryrun', '-E', '-x', 'cu', '/dev/null', check: true).stderr()
  cuda_bin = settings.split('_HERE_=')[1].split('\n')[0]
  header_args = []
  if settings.contains('INCLUDES="-I')
    header_args = ['-isystem', settings.split('INCLUDES="-I')[1].split('"')[0]]
  endif
  cuda_headers = declare_dependency(compile_args: header_args)

  # A batch needs more than 4 KiB of kernel parameters.
  have_cuda = get_option('cuda').require(
    cc.compiles('#include <cuda.h>\n_Static_assert(CUDA_VERSION >= 12010, "");', args: header_args, name: 'CUDA 12.1'),
    error_message: 'the GPU back end needs CUDA 12.1 or later',
  ).allowed()
endif

cuda_backend = static_library(
  'cuda_absent',
  'absent.c',
  c_args: library_args + ['-Wno-unused-parameter'],
  include_directories: private_headers,
)
if not have_cuda
  subdir_done()
endif

cuda_targets = ['-gencode=arch=compute_75,code=compute_75']
foreach arch : get_option('gpu_archs')
  cuda_targets += f'-gencode=arch=compute_@arch@,code=sm_@arch@'
endforeach

fatbin = custom_target(
  'kernels',
  input: 'kernels/kernels.cu',
  output: 'kernels.fatbin',
  depfile: 'kernels.d',
  depends: gpu_words,
  command: [
    nvcc,
    '-fatbin',
    '--threads=0',
    cuda_targets,
    # A product is rounded before it is added, as on the host.
    '-fmad=false',
    '-Xptxas=--warn-on-spills,--warn-on-local-memory-usage,--warning-as-error',
    '-Xfatbin=-compress-all',
    '-I' + meson.project_source_root() / 'include',
    '-I' + meson.project_source_root() / 'src',
    '-I' + gpu_words_folder,
    ['-MD', '-MF', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@'],
  ],
)

cuda_backend = static_library(
  'cuda_backend',
  files(
    'driver/attributes.c',
    'driver/context.c',
    'driver/driver.c',
    'driver/queue.c',
    'exec/bounce.c',
    'exec/launch.c',
    'exec/operation.c',
    'exec/schedule.c',
    'exec/submit.c',
    'gpu.c',
    'plan/access.c',
    'plan/image.c',
    'plan/map.c',
    'plan/method.c',
    'plan/regions.c',
    'plan/route.c',
    'plan/tables.c',
    'plan/tuning.c',
  ),
  custom_target(
    'fatbin_source',
    input: fatbin,
    output: 'fatbin.c',
    capture: true,
    command: [
      find_program(cuda_bin / 'bin2c', 'bin2c'),
      ['--const', '--type', 'longlong', '--name', 'pki_fatbin', '@INPUT@'],
    ],
  ),
  c_args: library_args,
  include_directories: private_headers,
  dependencies: [cuda_headers, libdl, threads],
)
