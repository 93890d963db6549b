/* The course of an arrow between two boxes. */
#pragma once

#include "view/render/geometry.h"

/* Sets the path's d, by its td:route, td:from-side and td:to-side. The boxes are in its coordinates. */
void arrow_route(xmlNode *path, Box from, Box to);
