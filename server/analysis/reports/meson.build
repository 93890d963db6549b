library_sources += files(
<<<<<<< Updated upstream
  'answer.c',
=======
  'call_replay.c',
>>>>>>> Stashed changes
  'call_tree.c',
  'critical_path.c',
  'distribution.c',
  'durations.c',
  'events.c',
  'files.c',
  'ipc.c',
  'latency.c',
  'links.c',
  'memory.c',
  'output.c',
  'profile.c',
  'profile_calls.c',
  'profile_samples.c',
  'report.c',
  'rows.c',
  'spread.c',
  'table.c',
  'threads.c',
  'traffic.c',
)
