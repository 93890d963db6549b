#!/usr/bin/env bash
# Records the sample again: record.sh [FOLDER [OPTION...]] writes trace/ and fdinfo.txt in FOLDER, by default
# beside this script. The options go to `tracedeck record`, as in --vm-kernel 6.12.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
folder=$(realpath "${1:-$here}")
tracedeck=$(realpath "${TRACEDECK:-$here/../../build/tracedeck}")
work=$(mktemp -d /tmp/fd-tables.XXXX)
trap 'rm -rf "$work"' EXIT

cp "$here"/*.[ch] "$work"
cd "$work"
# Linked statically, so that no loader opens libraries in the middle of the story.
for program in workload hello; do
	gcc -g -D_GNU_SOURCE -static -pthread -o $program $program.c show.c
done

# script(1) gives the workload a terminal for its descriptors 0, 1 and 2.
record=("$tracedeck" record --vm --from-main --probes fd-tables -o trace "${@:2}" -- ./workload)
SHELL=$BASH script --quiet --return --command "${record[*]@Q}" /dev/null </dev/null | tr -d '\r' | tee output

rm -rf "$folder/trace"
mv trace "$folder/trace"
grep -oE '[a-z]+\.c:[0-9]+: thread .*|    fd: .*' output >"$folder/fdinfo.txt"
