#include "cli/trace.h"
