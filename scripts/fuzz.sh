#!/usr/bin/env bash
# Builds the libFuzzer targets of tests/fuzz, and runs one, or all in turn. Options go to libFuzzer.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=${TRACEDECK_BUILD:-build}/fuzz

targets=()
if [[ ${1:--} == -* ]]; then
	for corpus in tests/fuzz/corpus/*; do targets+=("${corpus##*/}"); done
elif [[ -d tests/fuzz/corpus/$1 ]]; then
	targets=("$1")
	shift
else
	echo "There is no fuzz target '$1'; the targets are the folders in tests/fuzz/corpus." >&2
	exit 2
fi

[[ -f $folder/config.h ]] ||
	{ rm -rf "$folder" && CC=clang meson setup "$folder" -Doptimization=1 -Db_sanitize=address,undefined -Db_lundef=false \
		-Dc_args='-fsanitize=fuzzer-no-link -fno-sanitize-recover=all -gline-tables-only' >&2; }
ninja -C "$folder" "${targets[@]/#/tests/fuzz/}" >&2
export G_SLICE=always-malloc G_DEBUG=fatal-warnings
for target in "${targets[@]}"; do
	options=(-max_total_time=600 -timeout=25 -max_len=8192 -print_final_stats=1 -artifact_prefix="$folder/$target-")
	[[ ! -f tests/fuzz/$target.dict ]] || options+=(-dict="tests/fuzz/$target.dict")
	mkdir -p "$folder/found/$target"
	"$folder/tests/fuzz/$target" "${options[@]}" "$@" "$folder/found/$target" "tests/fuzz/corpus/$target"
done
