# Before 12, gfortran gave C wrong descriptors for many kinds of array.
fortran_option = get_option('fortran')
fortran_lacks = ''
if fortran_option.disabled()
  fortran_lacks = '-Dfortran=disabled'
elif cc.get_id() != 'gcc' and (get_option('b_sanitize') != 'none' or get_option('b_lto') or get_option('b_coverage') or get_option('fuzzers'))
  fortran_lacks = 'gfortran cannot link what another C compiler has instrumented'
elif not add_languages('fortran', native: false, required: fortran_option)
  fortran_lacks = 'gfortran 12 was not found'
else
  fc = meson.get_compiler('fortran')
  if fc.get_id() != 'gcc' or fc.version().version_compare('<12')
    fortran_lacks = 'it needs gfortran 12, and found @0@ @1@'.format(fc.get_id(), fc.version())
  endif
endif
have_fortran = fortran_option.require(fortran_lacks == '', error_message: fortran_lacks).allowed()
summary('Fortran module', have_fortran ? 'yes' : 'no: ' + fortran_lacks, section: 'Built')
if fortran_option.disabled()
  subdir_done()
endif

# The source is installed even without gfortran, since that is when another compiler needs it.
fortran_source_dir = get_option('datadir') / 'libpack/fortran'
fortran_c_sources = files('array.c', 'cache.c', 'failure.c', 'sections.c', 'typed.c')
install_data(fortran_c_sources, 'array.h', 'cache.h', 'failure.h', install_dir: fortran_source_dir)
fortran_source = custom_target(
  output: 'libpack.F90',
  input: ['assemble.py', '../../include/libpack.h', 'libpack.F90.in'],
  depend_files: files('base.f90', 'c.f90', 'counted.f90.in', 'header.f90.in', 'placed.f90.in', 'plain.f90', 'sections.F90'),
  command: [python, '@INPUT0@', '@OUTPUT@', '@INPUT1@', '@INPUT2@'],
  install: true,
  install_dir: fortran_source_dir,
)
if not have_fortran
  subdir_done()
endif

cp = find_program('cp')

# Descriptors are the Fortran compiler's. The rest of its folder would hide the C compiler's headers.
descriptors = run_command(fc.cmd_array(), '-print-file-name=include/ISO_Fortran_binding.h', check: true).stdout().strip()
configure_file(input: descriptors, output: 'ISO_Fortran_binding.h', command: [cp, '@INPUT@', '@OUTPUT@'])

fortran_args = ['-std=f2018', '-fimplicit-none']
fortran_map = meson.current_source_dir() / 'fortran.map'
libpack_fortran = both_libraries(
  'pack-fortran',
  fortran_source,
  fortran_c_sources,
  # The entry points have their prototypes in Fortran.
  c_args: [library_args, '-Wno-missing-prototypes'],
  fortran_args: [fortran_args, '-frecursive'],
  dependencies: [libpack_dep, threads],
  # It stays loaded, since a thread frees its cache when it ends.
  link_args: ['-Wl,--version-script=' + fortran_map, '-Wl,-z,nodelete'],
  link_depends: fortran_map,
  link_language: 'fortran',
  version: meson.project_version(),
  install: true,
  install_rpath: '$ORIGIN',
)
fortran_dep = declare_dependency(link_with: libpack_fortran.get_shared_lib(), dependencies: libpack_dep)
meson.override_dependency('libpack-fortran', fortran_dep)

# In a folder of its own: pkg-config drops -I/usr/include, where gfortran does not look for modules.
fortran_module = custom_target(
  output: 'libpack.mod',
  input: libpack_fortran.get_shared_lib(),
  command: [cp, '@INPUT@.p/libpack.mod', '@OUTPUT@'],
  install: true,
  install_dir: get_option('includedir') / 'libpack/fortran',
)

pkgconfig.generate(
  name: 'libpack-fortran',
  description: 'The Fortran module of libpack, for gfortran ' + fc.version(),
  libraries: ['-L${libdir}', '-lpack-fortran'],
  libraries_private: threads,
  requires: 'libpack',
  subdirs: 'libpack/fortran',
)
