# These take long to compile and need a GPU to time anything, so they are built only on request.
nvcc_command = [
  nvcc,
  ['-O2', '-std=c++17', '--extended-lambda', '-gencode=arch=compute_80,code=[sm_90,compute_80]'],
  '-I' + meson.project_source_root() / 'include',
  '-I' + meson.project_source_root() / 'benchmarks',
  get_option('werror') ? ['--Werror=all-warnings', '-Xcompiler=-Wall,-Werror'] : [],
]

gpu_objects = {}
foreach name : ['applications', 'baselines', 'face', 'families', 'latency', 'main', 'support', 'sweep']
  object = custom_target(
    'gpu_' + name,
    input: name + '.cu',
    output: name + '.o',
    depfile: name + '.d',
    command: [nvcc_command, '-MD', '-MF', '@DEPFILE@', '-c', '-o', '@OUTPUT@', '@INPUT@'],
  )
  program = name == 'face' ? 'halo' : 'gpu'
  gpu_objects += {program: gpu_objects.get(program, []) + object}
endforeach

# All that each program has but the CUDA runtime. The tests link them with a stand-in for that.
gpu_common = [bench_common, libdl, threads, cc.find_library('stdc++', required: false)]
gpu_benchmarks = {'gpu': {'sources': gpu_objects['gpu'], 'dependencies': gpu_common}}
foreach name, mpi : mpis
  gpu_benchmarks += {
    'gpu-halo-' + name: {
      'sources': [files('halo.c'), gpu_objects['halo']],
      'link_with': preloads[name],
      'dependencies': [gpu_common, cuda_headers, mpi],
    },
  }
endforeach

runtime = ['-L' + cuda_bin / '../lib64', '-L' + cuda_bin / '../lib', '-lcudart_static', '-lrt']
foreach name, parts : gpu_benchmarks
  executable(name, link_args: runtime, link_language: 'c', build_by_default: false, kwargs: parts)
endforeach
