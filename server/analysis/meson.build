library_sources += files(
  'calls.c',
  'details.c',
  'dictionary.c',
  'dictionary_file.c',
  'explain.c',
  'marks.c',
  'model.c',
  'scheduling.c',
  'state.c',
)
