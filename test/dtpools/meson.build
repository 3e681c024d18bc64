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
    include_directories: public_headers,
  ),
  include_directories: [public_headers, include_directories('..')],
)
