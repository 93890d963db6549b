library_sources += files(
  'catalog.c',
  'class.c',
  'dialect.c',
  'rising.c',
  'site.c',
  'store.c',
  'syscall_numbers.c',
  'type.c',
  'value.c',
  'writer.c',
)
unit_tests += ['index_parts']
