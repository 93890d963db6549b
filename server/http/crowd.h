/*
 * What makes a shared server's guests cheap. They all ask the same at the same moment, so a reply is made
 * and compressed once; and what they leave unread is limited. Any thread.
 */
#pragma once

#include "http/routes.h"

typedef struct Crowd Crowd;

Crowd *crowd_new(void);
void crowd_free(Crowd *crowd);

/* The reply to a guest. Give it to crowd_forget() before it is cleared. */
Reply crowd_answer(Crowd *crowd, const Services *services, const Request *request);
void crowd_forget(Crowd *crowd, const Reply *reply);

/* No reply that was made before is given again. */
void crowd_note_change(Crowd *crowd);
