#!/usr/bin/env bash
# Records the sample again: record.sh [FOLDER [OPTION...]] writes trace/ and output.txt in FOLDER, by default
# beside this script. The options go to `tracedeck record`, as in --vm-kernel 6.12.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
folder=$(realpath "${1:-$here}")
tracedeck=$(realpath "${TRACEDECK:-$here/../../build/tracedeck}")
work=$(mktemp -d /tmp/address-space.XXXX)
trap 'rm -rf "$work"' EXIT

cd "$work"
# Linked statically, so that all the mappings fit on a slide.
for program in workload maps; do
	gcc -g -D_GNU_SOURCE -static -o $program "$here/$program.c"
done
"$tracedeck" record --vm --probes address-space --probes process --from-main -o trace "${@:2}" -- ./workload |
	tr -d '\r' >output.txt

rm -rf "$folder/trace"
mv trace output.txt "$folder"
