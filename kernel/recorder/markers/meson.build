library_sources += files('format.c', 'markers.c')
unit_tests += ['marker_format']
