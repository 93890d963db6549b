/* The model of the system as parts of a view's $data; docs/model.md gives their form. */
#pragma once

#include "analysis/model.h"
#include "view/data_writer.h"

/* Appends the element called name: "calls", "threads", "cpus" or "files". */
bool model_xml_write(DataWriter *writer, const char *name, const Event *event, GError **error);
