library_sources += files('../http/api_tours.c', 'document.c', 'handout.c', 'handout_page.c', 'tours.c')
