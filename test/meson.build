# A tier that the processor lacks falls back to the one below it.
tiers = tier_flags.keys()

subdir('dtpools')
subdir('pack')
subdir('fuzz')
subdir('mpich')
subdir('system')

check = dependency('check', version: '>=0.13', required: get_option('tests'))
if check.found()
  subdir('unit')
endif
