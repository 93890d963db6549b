/* The user's COMMAND. It inherits the descriptors that are not close-on-exec, and under sudo is the user's
 * again. */
#pragma once

#include "base/error.h"

#include <signal.h>

typedef struct Command Command;

/* Finds the program. argv must outlive the command. */
Command *command_new(char **argv, GError **error);

/* Kills a command that was never released, and asks one that still runs to end. */
void command_free(Command *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Command, command_free)

/* Before command_start(): the command keeps fd, and finds its number in the environment variable. */
void command_inherit(Command *command, int fd, const char *variable);

/* Starts the process with this signal mask, and holds it just before its execve() or at its main(). */
bool command_start(Command *command, bool hold_at_main, const sigset_t *mask, GError **error);
int command_pid(const Command *command);
void command_release(Command *command);

/* Reaps a command that has ended. Returns a sentence if it failed, else NULL. */
char *command_reap(Command *command);

/* A descriptor that becomes readable when the process ends, or -1. */
int process_watch(int pid);
