library_sources += files('format.c', 'markers.c')
