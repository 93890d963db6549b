library_sources += files('beneath.c', 'symbols.c')
