harness = static_library('harness', 'harness.c', dependencies: libpack_dep)

foreach name : ['copies', 'demo', 'sums', 'threads']
  program = executable(
    name,
    name + '.c',
    # The hand-written loops get all the help that the compiler can give.
    c_args: cc.get_supported_arguments('-O3', '-march=native', '-fwrapv'),
    link_with: harness,
    dependencies: [libpack_dep, libm],
  )
  benchmark(name, program, timeout: 600)
  if name == 'demo'
    test('demo', program, suite: 'system', timeout: 300) # it checks its bytes, and judges no time
  endif
endforeach
