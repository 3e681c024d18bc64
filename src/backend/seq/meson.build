seq_sources = files(
  'isa/tier.c',
  'mirror.c',
  'reduce.c',
  'routine/routine.c',
  'routine/select.c',
  'routine/x86.c',
  'seq.c',
  'strategy/choose.c',
  'strategy/pattern.c',
  'strategy/program.c',
  'strategy/share.c',
  'swap/numbers.c',
  'swap/swap.c',
  'zip.c',
) + [tier_table]

foreach row : import('fs').read('strategy/strategies.def').split('\n')
  if row.startswith('PKI_STRATEGY(')
    seq_sources += files('strategy' / row.split('(')[1].split(',')[0] + '.c')
  endif
endforeach
