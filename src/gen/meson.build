python = find_program('python3')

# The templates do all the unrolling that is wanted. Strength reduction would chain their addresses,
# which allows only one move per cycle, and working out their values after a loop takes longer than
# keeping them.
kernel_flags = cc.get_supported_arguments(
  '-falign-loops=32',
  '-fno-tree-scev-cprop',
  '-fno-tree-slsr',
  '-fno-unroll-loops',
  '-fno-version-loops-for-strides',
)

# Reductions are vectorised by the compiler, with the same roundings in each tier; the rest by hand.
by_hand = cc.get_supported_arguments('-fno-peel-loops', '-fno-tree-vectorize')
part_flags = {
  'copies': by_hand,
  'swaps': by_hand,
  'reductions': ['-ffp-contract=off', '-ftree-vectorize'] + cc.get_supported_arguments('-mprefer-vector-width=512'),
}

listing = run_command('find', meson.current_source_dir(), '-name', '*.py', '-o', '-name', '*.in', check: true)
generator_inputs = files(listing.stdout().strip().split('\n'))

generate = [python, '-B', files('generate_cpu.py'), '@OUTPUT@']
tier_table = custom_target(output: 'tiers.c', command: [generate, 'dispatch'], depend_files: generator_inputs)

# Instruction-set flags go on a tier's own objects only, so the rest runs on any processor.
tier_features = {}
kernel_libraries = []
foreach line : run_command(python, '-B', files('tiers.py'), host_machine.cpu_family(), check: true).stdout().strip().split('\n')
  row = line.split(':')
  tier_features += {row[0]: row[2].split()}
  instructions = []
  foreach feature : row[2].split()
    instructions += '-m' + feature
  endforeach
  foreach part : row[1].split()
    name = part + '_' + row[0]
    kernel_libraries += static_library(
      name,
      custom_target(output: name + '.c', command: [generate, part, row[0]], depend_files: generator_inputs),
      c_args: library_args + instructions + kernel_flags + part_flags[part],
      include_directories: private_headers,
    )
  endforeach
endforeach

gpu_words_folder = meson.current_build_dir()
gpu_words = custom_target(
  'gpu_words',
  input: 'generate_gpu.py',
  output: 'gpu_words.h',
  command: [python, '-B', '@INPUT@', '@OUTPUT@'],
  depend_files: generator_inputs,
)
