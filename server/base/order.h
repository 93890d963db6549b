#pragma once

/* -1, 0 or 1, as a sort's comparison gives. Each argument is evaluated twice. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))
