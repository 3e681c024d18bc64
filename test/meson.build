# A tier that the processor lacks would only test the one below it again, under a wrong name.
tiers = []
missing_tiers = []
foreach tier, features : tier_features
  is_supported = true
  foreach feature : meson.is_cross_build() ? [] : features
    is_supported = is_supported and cc.get_define('__@0@__'.format(feature.to_upper()), args: '-march=native') != ''
  endforeach
  tiers += is_supported ? [tier] : []
  missing_tiers += is_supported ? [] : [tier]
endforeach
summary('CPU kernels', tiers, list_sep: ', ', section: 'Tested')

ndebug = get_option('b_ndebug')
asserts = ndebug == 'false' or (ndebug == 'if-release' and get_option('buildtype') not in ['release', 'plain'])
sanitized = get_option('b_sanitize') != 'none'
check = dependency('check', version: '>=0.13', required: get_option('tests'))

subdir('dtpools')
subdir('support')
subdir('cuda')
subdir('pack')
subdir('fortran')
subdir('fuzz')
subdir('mpi')
subdir('mpich')
subdir('python')
subdir('system')
subdir('unit')
if libfabric.found()
  subdir('fabric')
endif
