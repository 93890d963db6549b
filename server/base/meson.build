library_sources += files(
  'cache.c',
  'conveyor.c',
  'courier.c',
  'dom.c',
  'error.c',
  'fd.c',
  'litter.c',
  'markup.c',
  'pace.c',
  'parallel.c',
  'paths.c',
  'quantity.c',
  'sudo.c',
  'text.c',
  'worker.c',
  'xml.c',
)
unit_tests += ['pace', 'text']
