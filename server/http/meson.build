library_sources += files('api.c', 'api_events.c', 'files.c', 'reply.c', 'server.c', 'shelf.c')
