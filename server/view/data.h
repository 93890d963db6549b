/* Builds the $data document of a view at an event. */
#pragma once

#include "analysis/dictionary.h"
#include "view/view.h"

/* The indexes behind the documents. Any thread. */
typedef struct DataSource DataSource;

DataSource *data_source_new(Dictionaries *dictionaries);
void data_source_free(DataSource *source);

GString *data_build(DataSource *source, const View *view, const Store *store, const Event *event,
                    GError **error);
