#!/usr/bin/env bash
# Tries the committed HEAD in fresh Debian roots, as a user with sudo. Runs as root: see ./dev clean-root.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
mirror=${TRACEDECK_MIRROR:-http://deb.debian.org/debian}

trials=("$@")
((${#trials[@]})) || trials=(readme package debian-13)
for trial in "${trials[@]}"; do
	if [[ ! $trial =~ ^(readme|package|debian-13)$ ]]; then
		echo "There is no trial '$trial'; the trials are readme, package and debian-13." >&2
		exit 2
	fi
done

work=$(mktemp -d /var/tmp/tracedeck-roots.XXXXXX)
trap 'echo "The roots are left in $work." >&2' EXIT
git -c safe.directory='*' -C "$checkout" bundle create --quiet "$work/tracedeck.bundle" HEAD

bootstrap() {
	local suite=$1 root=$work/$1
	echo "Making a root of Debian $suite" >&2
	debootstrap --variant=minbase --include=ca-certificates,curl,git,sudo "$suite" "$root" "$mirror" >"$work/log" 2>&1 ||
		{ tail "$work/log" >&2 && return 1; }
	echo "deb $mirror-security $suite-security main" >>"$root/etc/apt/sources.list"
	chroot "$root" useradd --create-home --shell /bin/bash user
	echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
	echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/throwaway"
	printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
	cp /etc/hosts "$root/etc/hosts"
	# npm must trust whatever this machine trusts.
	cp /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
	install -m 644 -t "$root/srv" "$work/tracedeck.bundle" "$checkout/scripts/clean-root-steps.sh"
}

# new_root SUITE NAME
new_root() {
	[[ -d $work/$1 ]] || bootstrap "$1"
	cp -a "$work/$1" "$work/$2"
}

# inside NAME STEP...: the mounts and processes belong to namespaces that end with the last step.
inside() {
	echo "=== $*" >&2
	# shellcheck disable=SC2016
	unshare --mount --pid --kill-child bash -ec '
		mount --bind "$0" "$0"
		mount -t proc proc "$0/proc"
		mount -t sysfs -o ro sysfs "$0/sys"
		mount --rbind /dev "$0/dev"
		env -i LANG=C.UTF-8 NODE_EXTRA_CA_CERTS=/etc/host-certificates.crt HOME=/home/user USER=user \
			PATH=/usr/local/bin:/usr/bin:/bin TRACEDECK_ACCEL=tcg \
			/usr/sbin/chroot --userspec=user:user "$0" bash /srv/clean-root-steps.sh "$@"
		exit' "$work/$1" "${@:2}"
}

for trial in "${trials[@]}"; do
	case $trial in
	readme)
		new_root bookworm readme
		inside readme clone dev_run dev_test no_kernel_image
		;;
	package)
		[[ -d $work/readme ]] || { new_root bookworm readme && inside readme clone; }
		inside readme dev_package
		new_root bookworm package
		cp "$work"/readme/home/user/tracedeck/build/tracedeck_*.deb "$work/package/srv"
		inside package install_package main_job dkms_build no_kernel_image
		;;
	debian-13)
		new_root trixie debian-13
		[[ ! -d $checkout/../shared/traces ]] || cp -rH "$checkout/../shared" "$work/debian-13/home/user/shared"
		inside debian-13 clone dev_test no_kernel_image
		;;
	esac
done
trap - EXIT
rm -rf --one-file-system "$work"
echo "Passed: ${trials[*]}"
