#!/bin/sh
# Records the sample again. Needs tracedeck on the PATH, or a built checkout.
set -eu
cd "$(dirname "$0")"
PATH=$PWD/../../build:$PATH

rm -rf trace
# One CPU, so that the two processes visibly take turns.
tracedeck record --vm --vm-cpus 1 --vm-module ring.c -o trace \
	--marker 'ring_*' --function ring:ring_write --function ring:ring_read --probes sched \
	-- ./workload.sh
mkdir trace/source
cp ring.c trace/source
