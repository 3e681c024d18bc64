# By default a suite sees only the shared libraries, and runs on the best tier.
suites = {
  'bands': {'suite': 'threaded'},
  'blob': {},
  'byte_order': {'tiers': true},
  'cases': {'tiers': true},
  'darray': {'tiers': true},
  'errors': {},
  'faults': {
    'uses': engine_with_failing_malloc,
    'link_args': '-Wl,--wrap=pthread_create',
  },
  'footprint': {},
  'gaps': {'tiers': true, 'suite': 'threaded'},
  'inspect': {},
  'iov': {},
  'jobs': {'tiers': true},
  'kernels': {'tiers': true, 'uses': engine_dep},
  'large': {},
  'plans': {'tiers': true, 'uses': engine_dep},
  'reductions': {'tiers': true},
  'routines': {
    'tiers': true,
    'suite': 'threaded',
    'uses': engine_dep,
    'link_args': '-Wl,--wrap=mmap64,--wrap=munmap,--wrap=mprotect',
  },
  'team': {'suite': 'threaded'},
  'text': {},
  'threads': {'suite': 'threaded'},
  'transposes': {'tiers': true},
  'windows': {'tiers': true},
  'yaksa': {'uses': [libpack_dep, yaksa_dep]},
}
if hwloc.found()
  suites += {'numa': {'uses': engine_dep}}
endif

# These can do without Check.
unchecked_suites = ['byte_order', 'darray', 'gaps', 'jobs', 'kernels', 'plans', 'reductions', 'transposes', 'windows']

foreach name, traits : suites
  if not check.found() and name not in unchecked_suites
    continue
  endif
  program = executable(
    name,
    name + '.c',
    c_args: '-DLIBRARY_ASSERTS=' + asserts.to_string(),
    dependencies: [support, traits.get('uses', libpack_dep)],
    link_args: traits.get('link_args', []),
  )
  foreach tier : traits.get('tiers', false) ? tiers : ['']
    test(
      ' '.join(name, tier).strip(),
      program,
      env: {'PACK_ISA': tier},
      protocol: check.found() ? 'tap' : 'exitcode',
      suite: traits.get('suite', 'unit'),
      timeout: 900,
    )
  endforeach
endforeach
