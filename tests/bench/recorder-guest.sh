#!/usr/bin/env bash
# Usage, in a guest and in a folder with ./load and the probe files: recorder-guest.sh LTTNG_FOLDER ROUNDS
# Prints "TRACER CASE OPERATIONS NS_EACH EVENTS_RECORDED" for each run, and "start SET NS" for each start.
set -euo pipefail
lttng_folder=$1 rounds=$2
tracing=/sys/kernel/tracing trace=/run/trace

declare -A operation=([arguments]=read [string]=write [return]=read [syscall]=close [switch]=switch)
# shellcheck disable=SC2016
declare -A kprobes=(
	[arguments]='p:bench/in vfs_read file=$arg1:x64 count=$arg3:u64 pos=+0($arg4):s64'
	[string]='p:bench/in vfs_write text=+0($arg2):ustring count=$arg3:u64'
	[return]='p:bench/in vfs_read count=$arg3:u64
r:bench/out vfs_read ret=$retval:s64'
)

count_events() {
	babeltrace2 "$trace" -c sink.utils.counter -p step=+0 | awk '/Event message/ { print $1 }'
	rm -r "$trace"
}

with_nothing() {
	echo "$(./load "${operation[$1]}") 0"
}

with_tracedeck() {
	local probes=$1.xml figures
	[[ $1 == syscall ]] && probes=syscalls
	[[ $1 == switch ]] && probes=sched
	figures=$(tracedeck record --probes "$probes" --buffer-size 16M -o "$trace" -- ./load "${operation[$1]}")
	echo "$figures $(count_events)"
}

with_kprobe_events() {
	local figures
	echo "${kprobes[$1]}" >$tracing/kprobe_events
	echo 1 >$tracing/events/bench/enable
	figures=$(./load "${operation[$1]}")
	echo 0 >$tracing/events/bench/enable
	echo "$figures $(awk '/^entries:/ { print $2 }' $tracing/per_cpu/cpu1/stats)"
	: >$tracing/kprobe_events
	: >$tracing/trace
}

# Any further arguments are contexts to add to each event.
with_lttng() {
	local case=$1 figures
	shift
	lttng -q create bench --output "$trace"
	lttng -q enable-channel -k bench --subbuf-size 1M --num-subbuf 16
	(($# == 0)) || lttng -q add-context -k -c bench "${@/#/--type=}"
	if [[ $case == syscall ]]; then
		lttng -q enable-event -k -c bench --syscall --all
	else
		lttng -q enable-event -k -c bench sched_switch
	fi
	lttng -q start
	figures=$(./load "${operation[$case]}")
	lttng -q destroy
	echo "$figures $(count_events)"
}

with_lttng_and_contexts() {
	with_lttng "$1" pid tid procname
}

# Its daemon finds modules through modprobe's index, so they get a folder of their own.
start_lttng() {
	local modules
	modules=/lib/modules/$(uname -r)
	mv "$modules" "$modules.debian"
	mkdir "$modules"
	cp "$lttng_folder"/modules/*.ko "$modules.debian"/modules.{order,builtin,builtin.modinfo} "$modules"
	depmod
	export PATH=$lttng_folder/usr/bin:$PATH LTTNG_HOME=/run
	export LD_LIBRARY_PATH=$lttng_folder/usr/lib/x86_64-linux-gnu
	export LTTNG_SESSION_CONFIG_XSD_PATH=$lttng_folder/usr/share/xml/lttng
	lttng-sessiond --daemonize --kmod-probes=sched,statedump \
		--consumerd64-path="$(find "$lttng_folder" -name lttng-consumerd)"
}

# Until the first event of the command itself.
time_start() {
	local before=${EPOCHREALTIME/./} first
	tracedeck record "${@:2}" -o "$trace" -- true
	# shellcheck disable=SC2016
	first=$(tracedeck events "$trace" --filter '$comm == "true"' --limit 1 --format csv | tail -n 1 | cut -d, -f2)
	rm -r "$trace"
	echo "start $1 $((first - before * 1000))"
}

measure() {
	local tracer figures
	for tracer in nothing tracedeck "${@:2}"; do
		figures=$("with_$tracer" "$1")
		echo "$tracer $1 $figures"
	done
}

shopt -s inherit_errexit
echo -1 >/proc/sys/kernel/sched_rt_runtime_us
echo 16384 >$tracing/buffer_size_kb
for ((round = 0; round < rounds; round++)); do
	time_start function --function do_sys_openat2
	time_start default
done
start_lttng
for ((round = 0; round < rounds; round++)); do
	for case in arguments string return; do
		measure "$case" kprobe_events
	done
	for case in syscall switch; do
		measure "$case" lttng lttng_and_contexts
	done
done
