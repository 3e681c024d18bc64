executable('quickstart', 'quickstart.c', dependencies: libpack_dep)
