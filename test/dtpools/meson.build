dtpools = declare_dependency(
  link_with: static_library(
    'dtpools',
    files(
      'basics.c',
      'buffer.c',
      'build.c',
      'generate.c',
      'layout.c',
      'pool.c',
      'print.c',
      'signature.c',
    ),
    # The oracle takes most of a test's time, and sanitizers are there for the library.
    c_args: ['-UNDEBUG', sanitized ? ['-fno-sanitize=all', '-O2'] : []],
    include_directories: public_headers,
  ),
  compile_args: '-UNDEBUG',
  include_directories: [public_headers, include_directories('..')],
)
