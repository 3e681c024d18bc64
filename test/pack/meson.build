pack = executable(
  'pack',
  files('options.c', 'pack.c', 'segments.c', 'trial.c'),
  dependencies: [dtpools, libpack_dep, threads],
)
