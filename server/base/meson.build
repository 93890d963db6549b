library_sources += files(
  'cache.c',
  'error.c',
  'parallel.c',
  'paths.c',
  'quantity.c',
  'text.c',
  'worker.c',
)
unit_tests += ['text']
