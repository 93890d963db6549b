library_sources += files('error.c', 'paths.c', 'text.c', 'worker.c')
unit_tests += ['text']
