#!/usr/bin/env bash
# Records the sample again: record.sh [FOLDER [OPTION...]] writes trace/ in FOLDER, by default beside this
# script. The options go to `tracedeck record`, as in --vm-kernel 6.12.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
folder=$(realpath "${1:-$here}")
tracedeck=$(realpath "${TRACEDECK:-$here/../../build/tracedeck}")
work=$(mktemp -d /tmp/pipe-calls.XXXX)
trap 'rm -rf "$work"' EXIT

options=(--probes sched --probes process --probes syscalls)
for function in do_pipe2 create_pipe_files alloc_pipe_info fd_install kernel_clone copy_process dup_fd \
	wake_up_new_task ksys_read vfs_read pipe_read ksys_write vfs_write pipe_write __wake_up_sync_key \
	try_to_wake_up schedule hrtimer_nanosleep hrtimer_wakeup kernel_wait4 do_wait release_task; do
	options+=(--function "$function")
done

cd "$work"
gcc -g -static -o workload "$here/workload.c"
"$tracedeck" record --vm "${options[@]}" --from-main -o trace "${@:2}" -- ./workload

rm -rf "$folder/trace"
mv trace "$folder"
