library_sources += files(
  'cache.c',
  'data.c',
  'data_writer.c',
  'dom.c',
  'folder.c',
  'history.c',
  'key.c',
  'latest.c',
  'model_xml.c',
  'pool.c',
  'query.c',
  'scaffold.c',
  'schema.c',
  'view.c',
  'views.c',
)
subdir('render')
