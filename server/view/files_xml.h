/* The inferred descriptor tables as a part of a view's $data; docs/model.md gives its form. */
#pragma once

#include "view/data_writer.h"

void files_xml_write(DataWriter *writer, const Event *event);
