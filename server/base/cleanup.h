/* Scope-bound cleanup for the handles that several folders use. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <libxml/tree.h>
#include <stdio.h>
#include <unistd.h>

static inline void td_xml_text_free(xmlChar *text)
{
	xmlFree(text);
}

/* A descriptor that closes with its scope: g_auto(Fd) fd = open(...); */
typedef int Fd;

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Fd, close, -1)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlChar, td_xml_text_free)
