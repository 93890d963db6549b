library_sources += files(
  'checkpoints.c',
  'effects.c',
  'follow.c',
  'operations.c',
  'tables.c',
)
