/* Turns a UML sequence diagram into a view. */
#pragma once

#include "base/error.h"

/*
 * Writes view.xml, template.svg, transform.xsl, mapping.xml and probes.xml into folder, which it creates if
 * need be. It overwrites nothing. diagram may be NULL if the file has only one.
 */
bool uml_import(const char *xmi_path, const char *diagram, const char *folder, GError **error);
