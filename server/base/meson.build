library_sources += files(
  'cache.c',
  'dom.c',
  'conveyor.c',
  'courier.c',
  'error.c',
  'litter.c',
  'markup.c',
  'pace.c',
  'parallel.c',
  'paths.c',
  'quantity.c',
  'text.c',
  'worker.c',
  'xml.c',
)
unit_tests += ['pace', 'text']
