#!/usr/bin/env bash
# Records the sample again: record.sh [FOLDER [OPTION...]] writes trace/ in FOLDER, by default beside this
# script. The options go to `tracedeck record`, as in --vm-kernel 6.12.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
folder=$(realpath "${1:-$here}")
tracedeck=$(realpath "${TRACEDECK:-$here/../../build/tracedeck}")
work=$(mktemp -d /tmp/pipe-ring.XXXX)
trap 'rm -rf "$work"' EXIT

cp "$here/workload.c" "$work"
cd "$work"
gcc -g -static -o workload workload.c
"$tracedeck" record --vm --from-main --probes sched --probes process --probes syscalls \
	--probes "$here/../../views/pipe-ring/probes.xml" -o trace "${@:2}" -- ./workload

rm -rf "$folder/trace"
mv trace "$folder"
