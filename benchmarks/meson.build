# The timer, the report and the layouts. It has the tools' objects too, so that nvcc needs one archive.
bench_library = static_library(
  'bench',
  files('common/report.c', 'common/timer.c', 'common/world.c'),
  files('layouts/applications.c', 'layouts/families.c', 'layouts/large.c', 'layouts/shapes.c'),
  dependencies: tool_support.as_link_whole(),
)
bench_common = declare_dependency(
  link_with: bench_library,
  include_directories: include_directories('.'),
  dependencies: [tool_support, libm],
)

# The hand-written loops get all the help that the compiler can give. `sums-generic` has them as a
# program that must run on any processor would.
native = cc.get_supported_arguments('-march=native')
cpu_driver = static_library('cpu_driver', 'cpu/driver.c', dependencies: bench_common)
foreach name : ['byte-order', 'calls', 'cliffs', 'copies', 'demo', 'engine', 'scaling', 'sums', 'sums-generic', 'threads']
  program = executable(
    name,
    'cpu' / name.replace('-generic', '').underscorify() + '.c',
    c_args: ['-O3', '-fwrapv', name == 'sums-generic' ? [] : native],
    link_with: cpu_driver,
    dependencies: [bench_common, yaksa_dep],
  )
  benchmark(name, program, timeout: 600)
  if name == 'demo'
    test('demo', program, suite: 'system', timeout: 300) # it checks its bytes, and judges no time
  endif
endforeach

if have_cuda
  subdir('gpu')
endif
subdir('pack-bench')
