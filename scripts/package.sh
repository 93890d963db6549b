#!/usr/bin/env bash
# Builds build/tracedeck_VERSION_ARCH.deb for this Debian release, and prints its path.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
umask 022

work=$PWD/build/package
tree=$work/debian/tracedeck
[[ -f $work/build.ninja ]] || meson setup "$work" --prefix /usr --strip >&2
rm -rf "$tree"
meson install -C "$work" --destdir "$tree" --quiet >&2
gzip -9n "$tree/usr/share/man/man1/tracedeck.1"
mv "$tree/usr/share/doc/tracedeck/"{LICENSE,copyright}

touch "$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$tree/usr/bin/tracedeck")
read -r _ version < <("$tree/usr/bin/tracedeck" --version)
recommended=$(printf ', %s' gcc "${run_packages[@]}")
mkdir "$tree/DEBIAN"
cat >"$tree/DEBIAN/control" <<EOF
Package: tracedeck
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-Local build} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk "$tree/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, node-prismjs
Recommends: ${recommended#, }
Suggests: dkms
Section: devel
Priority: optional
Description: trace explorer for the Linux kernel
 Records CTF traces with a kernel module, and shows those and any other CTF
 trace in a browser: events, timelines, reports, the kernel source that ran,
 and diagrams that the trace fills in.
EOF
(cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$tree" build >&2
echo "$PWD/build/tracedeck_${version}_$(dpkg --print-architecture).deb"
