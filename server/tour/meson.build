library_sources += files('document.c', 'handout.c', 'handout_page.c', 'tours.c')
