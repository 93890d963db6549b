#!/usr/bin/env bash
# Records the sample again: record.sh [FOLDER [OPTION...]] writes trace/ in FOLDER, by default beside this
# script. The options go to `tracedeck record`, as in --vm-kernel 6.12.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
folder=$(realpath "${1:-$here}")
tracedeck=$(realpath "${TRACEDECK:-$here/../../build/tracedeck}")
work=$(mktemp -d /tmp/client-server.XXXX)
trap 'rm -rf "$work"' EXIT

cd "$work"
gcc -g -D_GNU_SOURCE -static -o client "$here/workload.c"
"$tracedeck" record --vm --probes default --probes profile --from-main -o trace "${@:2}" -- ./client

rm -rf "$folder/trace"
mv trace "$folder"
