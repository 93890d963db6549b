#!/bin/sh
# Records this sample again, in a guest.
set -e
here=$(cd "$(dirname "$0")" && pwd)
rm -rf "$here/trace"
cd /
PATH=/usr/bin LC_ALL=C "$here/../../build/tracedeck" record --vm -o "$here/trace" --from-main \
	--probes process --probes sched --probes syscalls --probes "$here/open-files.xml" --function alloc_fd \
	-- sh -c "$(grep -v '^#' "$here/workload.sh")"
