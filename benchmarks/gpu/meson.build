# These take long to compile and need a GPU to time anything, so they are built only on request.
nvcc_command = [
  nvcc,
  ['-O2', '-std=c++17', '--extended-lambda', '-gencode=arch=compute_80,code=[sm_90,compute_80]'],
  '-I' + meson.project_source_root() / 'include',
  '-I' + meson.project_source_root() / 'benchmarks',
  get_option('werror') ? ['--Werror=all-warnings', '-Xcompiler=-Wall,-Werror'] : [],
]

objects = []
foreach name : ['applications', 'baselines', 'families', 'latency', 'main', 'support']
  objects += custom_target(
    'gpu_' + name,
    input: name + '.cu',
    output: name + '.o',
    depfile: name + '.d',
    command: [nvcc_command, '-MD', '-MF', '@DEPFILE@', '-c', '-o', '@OUTPUT@', '@INPUT@'],
  )
endforeach

custom_target(
  'gpu',
  input: [objects, bench_library],
  output: 'gpu',
  depends: libpack.get_shared_lib(),
  command: [
    nvcc_command,
    ['--no-device-link', '-o', '@OUTPUT@', '@INPUT@'], # nvlink cannot read meson's thin archives
    ['-L' + meson.project_build_root() / 'src', '-lpack'],
    '-Xlinker=-rpath=' + meson.project_build_root() / 'src',
  ],
)
