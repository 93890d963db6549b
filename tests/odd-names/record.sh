#!/usr/bin/env bash
# Records trace.tar.xz again, beside this script.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
tracedeck=$(realpath "${TRACEDECK:-$here/../../build/tracedeck}")
work=$(mktemp -d /tmp/odd-names.XXXX)
trap 'rm -rf "$work"' EXIT

cd "$work"
gcc -static -o workload "$here/workload.c"
"$tracedeck" record --vm --from-main -o trace --probes default --probes fd-tables --probes address-space \
	--probes memory --probes profile -- ./workload
tar --owner=0 --group=0 -caf "$here/trace.tar.xz" trace
