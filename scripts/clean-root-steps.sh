#!/usr/bin/env bash
# What the user does in a root of clean-root.sh. The arguments name the steps.
set -euo pipefail

clone() {
	git clone --quiet --bare /srv/tracedeck.bundle origin.git
	git -c advice.detachedHead=false clone --quiet "file://$PWD/origin.git" tracedeck
}

# start COMMAND...: sets url and server, once the command has printed its address.
start() {
	local said
	exec {said}< <(exec "$@")
	server=$!
	read -r -u "$said" url
	url=${url%%/[?#]*}
	url=${url%/}
}

# expect PATH TEXT: asks again while the server is still indexing.
expect() {
	local reply
	for _ in {1..300}; do
		reply=$(curl --silent --show-error "$url$1")
		[[ $reply != *"$2"* ]] || { echo "ok   $1 has $2" && return; }
		sleep 1
	done
	echo "$1 never had $2, but: ${reply:0:500}" >&2
	return 1
}

dev_run() {
	start tracedeck/dev run --port 0
	expect / '<title>tracedeck'
	expect /api/traces '"lttng-pipeline"'
	kill "$server"
}

dev_test() {
	tracedeck/dev test
}

dev_package() {
	tracedeck/dev package
}

install_package() {
	sudo apt-get -q update
	sudo DEBIAN_FRONTEND=noninteractive apt-get -q -y install /srv/tracedeck_*.deb
	tracedeck doctor
}

main_job() {
	tracedeck record --vm --function do_sys_openat2 -o t -- cat /etc/passwd >/dev/null
	local id rank
	id=$(tracedeck info t --format json | grep -oPm1 '"id": ?"\K[^"]+')
	rank=$(tracedeck events t --filter 'filename == "/etc/passwd"' --format jsonl | grep -oPm1 '"rank": ?\K\d+')
	start tracedeck serve --port 0 t
	expect / '<title>tracedeck'
	expect "/api/traces/$id/events/$rank" /etc/passwd
	expect "/api/traces/$id/events/$rank/source" fs/open.c
	expect "/api/traces/$id/events/$rank/views/call.svg" do_sys_openat2
	kill "$server"
}

# For the kernel whose headers are installed, which is not the running one: nothing is loaded.
dkms_build() {
	local headers=(/usr/src/linux-headers-*-amd64)
	local release=${headers[0]#*linux-headers-}
	sudo DEBIAN_FRONTEND=noninteractive apt-get -q -y install --no-install-recommends dkms
	sudo dkms install --no-depmod -k "$release" /usr/share/tracedeck/kernel
	ls "/lib/modules/$release/updates/dkms/"tracedeck.ko*
}

no_kernel_image() {
	if compgen -G '/boot/vmlinuz*'; then
		echo 'A kernel image was installed.' >&2
		return 1
	fi
}

for step in "$@"; do
	cd
	"$step"
done
