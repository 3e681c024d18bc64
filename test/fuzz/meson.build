fuzzing = get_option('fuzzers')
seeds = executable('seeds', 'seeds.c', dependencies: engine_dep)

# Without libFuzzer the targets are only compiled, so that they keep up with the library.
foreach target : ['blob', 'text']
  fuzzer = build_target(
    'fuzz-' + target,
    [target + '.c', 'exercise.c'],
    target_type: fuzzing ? 'executable' : 'static_library',
    dependencies: engine_dep,
    link_args: fuzzing ? '-fsanitize=fuzzer' : [],
  )
  if fuzzing
    test(
      'fuzz ' + target,
      find_program('run'),
      args: [meson.project_build_root(), target, '-seed=1', '-runs=50000', '-timeout=60'],
      depends: [seeds, fuzzer],
      suite: 'fuzz',
      timeout: 900,
    )
  endif
endforeach
