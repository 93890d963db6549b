#!/bin/sh
# Records the sample again. Needs a built checkout.
set -eu
cd "$(dirname "$0")"
build=$(mktemp -d)
trap 'rm -r "$build"' EXIT
cc -O2 -o "$build/workload" workload.c
cp ring.c "$build"

rm -rf trace
# One CPU, so that the two processes visibly take turns.
../../build/tracedeck record --vm --vm-cpus 1 --vm-module "$build/ring.c" -o trace \
	--marker 'ring_*' --function ring:ring_write --function ring:ring_read --probes sched \
	--from-main -- "$build/workload"
mkdir trace/source
cp ring.c workload.c trace/source
