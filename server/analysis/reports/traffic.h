/* Pairs the writes to pipes and sockets with their readers. */
#pragma once

#include "analysis/reports/links.h"

typedef struct Traffic Traffic;

/* What it pairs is delivered to links. */
Traffic *traffic_new(Links *links);
void traffic_free(Traffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traffic, traffic_free)

/*
 * A channel, which any id names, passes bytes on in order. A write may end after the read that takes its
 * bytes, so each waits for the other.
 */
void traffic_write(Traffic *traffic, uint64_t id, const char *kind, Message message);
void traffic_read(Traffic *traffic, uint64_t id, const char *kind, Message message);

/* For a channel whose reads cannot be told: all that is written to it goes to this thread. */
void traffic_connect(Traffic *traffic, uint64_t id, const char *kind, const Party *receiver);

/* After lost events, what waits in the channels is not known. */
void traffic_forget(Traffic *traffic);
