# The manual shows these, and test/system/test_manual.py runs them. device.c needs a driver to link
# against, and halo.c an MPI, so the tests build those, and the ones in other languages.
uses = {'engine': yaksa_dep}
foreach name : ['big_endian', 'bounds', 'faces', 'particles', 'quickstart', 'sums']
  uses += {name: libpack_dep}
endforeach
if libfabric.found()
  uses += {'column': fabric_dep}
endif

examples = []
foreach name, needs : uses
  examples += executable(name, name + '.c', dependencies: needs)
endforeach
