library_sources += files(
  'error.c',
  'parallel.c',
  'paths.c',
  'quantity.c',
  'text.c',
  'worker.c',
)
unit_tests += ['text']
