# Without libFuzzer the harnesses are only compiled, so that they cannot rot.
foreach target : ['blob', 'text']
  build_target(
    'fuzz-' + target,
    [target + '.c', 'exercise.c'],
    target_type: get_option('fuzzers') ? 'executable' : 'static_library',
    dependencies: engine_dep,
    link_args: get_option('fuzzers') ? '-fsanitize=fuzzer' : [],
  )
endforeach
