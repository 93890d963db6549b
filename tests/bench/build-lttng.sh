#!/usr/bin/env bash
# Usage: build-lttng.sh FOLDER HEADERS
# Unpacks LTTng's tools and builds its kernel modules into FOLDER. Installing the packages instead would add a
# daemon and DKMS hooks to this machine, and only the guest needs them.
set -euo pipefail
folder=$1 headers=$2

rm -rf "$folder.part"
mkdir -p "$folder.part/modules"
cd "$folder.part"
mapfile -t libraries < <(apt-cache depends lttng-tools liblttng-ctl0 |
	awk '$1 == "Depends:" && $2 ~ /^lib(lttng|urcu|popt)/ { print $2 }' | sort -u)
apt-get -qq download lttng-modules-dkms lttng-tools "${libraries[@]}"
for package in *.deb; do
	dpkg-deb -x "$package" .
done
rm ./*.deb

# Only the probes that are measured: the rest take minutes to build, and not all of them do.
source=$(echo "$PWD"/usr/src/lttng-modules-*)
sed -i -E '/lttng-probe-(sched|statedump)\.o/!s/lttng-probe-[a-z0-9-]+\.o( |"|$)/\1/' "$source/src/probes/Kbuild"
make -s -j"${JOBS:-$(nproc)}" -C "$source" KERNELDIR="$headers" modules
find "$source" -name '*.ko' -exec mv -t modules {} +
strip --strip-debug modules/*.ko
rm -r usr/src
mv "$folder.part" "$folder"
