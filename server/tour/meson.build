library_sources += files(
  'document.c',
  'handout.c',
  'handout_page.c',
  'handout_report.c',
  'handout_timeline.c',
  'stop.c',
  'tours.c',
)
