/* Pairs the writes to pipes and sockets with their readers. */
#pragma once

#include "analysis/reports/links.h"

typedef struct Traffic Traffic;

/* What it pairs is delivered to links. */
Traffic *traffic_new(Links *links);
void traffic_free(Traffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traffic, traffic_free)

typedef struct Channel Channel;

/* Any id names one. It lives until traffic_forget(). */
Channel *traffic_channel(Traffic *traffic, uint64_t id);

/*
 * A channel passes bytes on in order. A write may end after the read that takes its
 * bytes, so each waits for the other. Both use the message up.
 */
void traffic_write(Traffic *traffic, Channel *channel, const char *kind, Message *message);
void traffic_read(Traffic *traffic, Channel *channel, const char *kind, Message *message);

/* For a channel whose reads cannot be told: all that is written to it goes to this thread. */
void traffic_connect(Traffic *traffic, Channel *channel, const char *kind, const Party *receiver);

/* After lost events, what waits in the channels is not known. */
void traffic_forget(Traffic *traffic);
