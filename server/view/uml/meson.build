library_sources += files(
  'diagram.c',
  'drawing.c',
  'layout.c',
  'mapping.c',
  'read_enterprise_architect.c',
  'read_umbrello.c',
  'read_uml1.c',
  'read_uml2.c',
  'uml.c',
  'xmi.c',
)
