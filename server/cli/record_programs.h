/* The last step of a recording with user callers. */
#pragma once

/* Adds the lines and source files of the user's programs to the finished trace. What fails is a warning.
 * Under sudo it first gives up root, for good. */
void record_save_programs(const char *folder);
