library_sources += files('bundle.c', 'chrome_json.c', 'pack.c', 'tracks.c', 'zstd_sink.c')
