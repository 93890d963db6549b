library_sources += files(
  'checkpoints.c',
  'effects.c',
  'follow.c',
  'operations.c',
  'packing.c',
  'rules.c',
  'steps.c',
  'tables.c',
)
