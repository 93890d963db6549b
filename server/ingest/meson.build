library_sources += files(
  'attribution.c',
  'babeltrace_fields.c',
  'babeltrace_graph.c',
  'babeltrace_reader.c',
  'babeltrace_worker.c',
  'identity.c',
  'ingest.c',
  'merge.c',
  'trace_files.c',
  'unpack.c',
)
