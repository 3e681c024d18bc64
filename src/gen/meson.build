python = find_program('python3')

# Instruction-set flags go on these objects only, so the rest runs on any processor.
tier_flags = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  tier_flags += {'avx2': ['-mavx2'], 'avx512bw': ['-mavx512f', '-mavx512bw']}
endif

generator_inputs = files(
  'template.py',
  'templates/blocks.c.in',
  'templates/permutes.c.in',
  'templates/ragged.c.in',
  'templates/records.c.in',
  'templates/shuffles.c.in',
  'templates/tier.c.in',
  'templates/transposes.c.in',
)

tier_sources = {}
tier_libraries = {}
foreach tier, flags : tier_flags
  source = custom_target(
    'kernels_' + tier,
    input: 'generate.py',
    output: 'kernels_' + tier + '.c',
    command: [python, '-B', '@INPUT@', tier, '@OUTPUT@'],
    depend_files: generator_inputs,
  )
  tier_sources += {tier: source}
  tier_libraries += {
    tier: static_library(
      'kernels_' + tier,
      source,
      # The templates have done all the vectorising and unrolling that is wanted. Strength
      # reduction would chain their addresses, which allows only one move per cycle.
      c_args: library_args + flags + cc.get_supported_arguments(
        '-falign-loops=32',
        '-fno-peel-loops',
        '-fno-tree-slsr',
        '-fno-tree-vectorize',
        '-fno-unroll-loops',
        '-fno-version-loops-for-strides',
      ),
      include_directories: private_headers,
    ),
  }
endforeach
