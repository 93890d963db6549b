library_sources += files(
  'analyst.c',
  'attribution.c',
  'babeltrace_fields.c',
  'babeltrace_graph.c',
  'babeltrace_messages.c',
  'babeltrace_reader.c',
  'babeltrace_relay.c',
  'babeltrace_worker.c',
  'batch.c',
  'cache.c',
  'class_json.c',
  'clocks.c',
  'compressed.c',
  'direct_reader.c',
  'foreign.c',
  'identity.c',
  'inflow.c',
  'ingest.c',
  'merge.c',
  'offsets.c',
  'reader.c',
  'relay.c',
  'tournament.c',
  'trace_clock.c',
  'trace_files.c',
  'unpack.c',
  'verify.c',
)
subdir('ctf')

babeltrace_minor = dependency('babeltrace2').version().split('.')[1].to_int()
configure_file(output: 'babeltrace_version.h', configuration: {'BABELTRACE_MINOR': babeltrace_minor})
