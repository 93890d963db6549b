library_sources += files('catalog.c', 'class.c', 'dialect.c', 'site.c', 'store.c', 'type.c', 'value.c', 'writer.c')
