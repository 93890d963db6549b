library_sources += files(
  'evaluate.c',
  'format.c',
  'glob.c',
  'key.c',
  'lexer.c',
  'matcher.c',
  'matches.c',
  'parser.c',
  'position.c',
  'summary.c',
)
