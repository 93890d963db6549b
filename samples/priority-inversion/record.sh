#!/usr/bin/env bash
# Records the sample again: record.sh [FOLDER [OPTION...]] writes trace/ in FOLDER, by default beside this
# script. The options go to `tracedeck record`, as in --vm-kernel 6.12.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
folder=$(realpath "${1:-$here}")
tracedeck=$(realpath "${TRACEDECK:-$here/../../build/tracedeck}")
work=$(mktemp -d /tmp/priority-inversion.XXXX)
trap 'rm -rf "$work"' EXIT

cd "$work"
cp "$here/workload.c" .
gcc -g -static -pthread -I "$here/../../kernel/include" -o control workload.c
# One CPU, or the logger would just move to another. The smallest buffer holds the last second or so.
"$tracedeck" record --vm --vm-cpus 1 --probes default --flight-recorder --buffer-size 256K \
	--marker deadline_missed --stop-on deadline_missed --from-main -o trace "${@:2}" -- ./control
mkdir trace/source
cp workload.c trace/source

rm -rf "$folder/trace"
mv trace "$folder"
