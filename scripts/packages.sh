# shellcheck shell=bash disable=SC2034
# The Debian packages that each ./dev command needs, and how they are installed.

build_packages=(gcc libc6-dev meson ninja-build pkgconf libglib2.0-dev libbabeltrace2-dev libmicrohttpd-dev
	libjansson-dev libxml2-dev libxslt1-dev libbpf-dev libdw-dev libarchive-dev libqrencode-dev
	liblzma-dev libzstd-dev zlib1g-dev libseccomp-dev node-prismjs)
run_packages=(linux-source make qemu-system-x86 busybox-static kmod xz-utils)
sanitizer_packages=(clang libclang-rt-dev llvm)
test_packages=(lttng-tools zstd babeltrace2 chromium-headless-shell curl firefox-esr fonts-dejavu-core nodejs openssl python3 sparse zbar-tools)
bench_packages=(wrk)
lint_packages=(clang-format clang-tidy flake8 git nodejs shellcheck)

# From Debian 13 on the headers depend on a kernel image. A guest does without: its headers can go into the cache.
if grep -qs '^12\.' /etc/debian_version; then
	run_packages+=(linux-headers-amd64)
	test_packages+=(liblttng-ust1)
else
	test_packages+=(liblttng-ust1t64)
fi

is_installed() {
	[[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

as_root() {
	if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

need_packages() {
	if ! command -v apt-get >/dev/null; then
		echo "This is not Debian. Make sure that the equivalents of these packages are installed: $*" >&2
		return
	fi
	local missing=() package
	for package in "$@"; do
		is_installed "$package" || missing+=("$package")
	done
	((${#missing[@]})) || return 0

	echo "Installing the missing Debian packages: ${missing[*]}" >&2
	local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
	if ((EUID != 0)) && ! command -v sudo >/dev/null; then
		echo "There is no sudo here. As root, run: apt-get install --no-install-recommends ${missing[*]}" >&2
		exit 1
	fi
	as_root "${apt[@]}" update >&2
	as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

need_node_modules() {
	[[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
	command -v npm >/dev/null || need_packages npm
	(cd "$1" && npm ci --no-audit --no-fund >&2)
}
