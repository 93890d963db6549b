/* The memory of libxml2 and libxslt in a render worker. */
#pragma once

/* Call before either library is used. From then on, a failed allocation ends the process. */
void memory_install(void);
