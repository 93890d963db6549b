#!/usr/bin/env bash
# Runs every linter, on the whole tree or on the files named. Expects a configured build/.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

if (($#)); then
	files=("$@")
else
	# What a recording holds stays as it was recorded.
	mapfile -t files < <(git ls-files -co --exclude-standard | grep -v '^samples/[^/]*/trace/')
fi
status=0

# check PATTERN COMMAND...: runs COMMAND with the files that match PATTERN, if there are any.
check() {
	local chosen
	mapfile -t chosen < <(printf '%s\n' "${files[@]}" | grep -E "$1")
	shift
	((${#chosen[@]})) || return 0
	echo "lint: $1" >&2
	"$@" "${chosen[@]}" || status=1
}

# Kernel code needs the kernel's own flags: the guest tests build it with W=1 and sparse instead.
# One file at a time, since the analyzer misjudges va_list in all but the first.
# shellcheck disable=SC2317
clang_tidy() {
	{ grep -L -E '^#include <linux/(module|kernel)\.h>' "$@" | grep -v '^kernel/module/' || true; } |
		xargs -r -n 1 -P "$(nproc)" clang-tidy -p build --quiet --extra-arg="-I$PWD/kernel/include" 2>&1 | { grep -v 'warnings\? generated' || true; }
}

# shellcheck disable=SC2317
tsc() {
	node_modules/.bin/tsc --checkJs --strict -p .
}

check '\.[ch]$' clang-format --dry-run -Werror
check '\.c$' clang_tidy
check '\.js$' node_modules/.bin/eslint --max-warnings 0
check '^static/.*\.js$' tsc
check '(\.sh|\.bash|^dev|^\.ci/run)$' shellcheck -x
check '\.py$' flake8 --max-line-length 120
exit $status
