#!/usr/bin/env bash
# Records this sample again: record.sh [FOLDER [MOVES]]. Needs gcc, python3 and Debian's linux-source.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
tracedeck=${TRACEDECK:-$here/../../build/tracedeck}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Debian does not build the driver, so it is taken from the kernel's source.
archives=(/usr/src/linux-source-*.tar.xz)
tar -C "$work" -xf "${archives[0]}" --strip-components 3 --occurrence --wildcards \
	'*/drivers/hid/usbhid/usbmouse.c' '*/drivers/hid/hid-ids.h'
gcc -g -o "$work/read-mouse" "$here/read-mouse.c"

"$tracedeck" record --vm --vm-device piix3-usb-uhci --vm-qmp "$work/qmp" \
	--vm-module uhci-hcd --vm-module evdev --vm-module "$work/usbhid/usbmouse.c" \
	--probes "$here/../../views/usb-mouse/probes.xml" --start-on usb_mouse_probe_entry \
	-o "$work/trace" -- "$work/read-mouse" </dev/null |
	python3 "$here/move-mouse.py" "$work/qmp" "${2:-$here/moves.txt}"

if (($# == 0)); then
	rm -rf "$here/trace"
fi
mv -T "$work/trace" "${1:-$here/trace}"
