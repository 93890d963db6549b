#!/bin/sh
# Records this sample again, in a guest.
set -e
cd "$(dirname "$0")"
rm -rf trace
LC_ALL=C ../../build/tracedeck record --vm -o trace --from-main \
	--probes process --probes sched --probes syscalls --probes open-files.xml --function alloc_fd -- sh workload.sh
