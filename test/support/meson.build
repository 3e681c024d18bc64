unchecked = declare_dependency(include_directories: 'unchecked')
plain_runner = static_library('unchecked', 'unchecked/run.c', dependencies: [unchecked, dtpools])
runner = check.found() ? check : unchecked

support = declare_dependency(
  link_with: static_library(
    'support',
    files('arithmetic.c', 'guarded.c', 'islands.c', 'reduction.c', 'sample.c', 'suite.c', 'transfer.c'),
    check.found() ? 'run_checked.c' : [],
    link_whole: check.found() ? [] : plain_runner,
    c_args: '-ffp-contract=off',
    dependencies: [runner, dtpools],
  ),
  dependencies: [runner, dtpools, threads, libm],
)

engine_with_failing_malloc = declare_dependency(
  sources: files('failing_malloc.c'),
  link_args: '-Wl,--wrap=malloc,--wrap=realloc,--wrap=tsearch',
  dependencies: engine_dep,
)
