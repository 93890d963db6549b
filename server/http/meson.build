library_sources += files(
  'access.c',
  'address.c',
  'api.c',
  'api_events.c',
  'api_share.c',
  'door.c',
  'files.c',
  'reply.c',
  'request.c',
  'server.c',
  'shelf.c',
  'sockets.c',
)
