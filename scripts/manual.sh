#!/usr/bin/env bash
# Usage: manual.sh PROGRAM DOCS_FOLDER
# Prints the man page, made from the program's own help so that the two cannot differ.
set -euo pipefail
program=$1 docs=$2

roff() {
	sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e 's/…/.../g' -e "s/^[.']/\\\\\\&&/"
}

describe() {
	echo ".SS $*"
	"$program" "$@" --help | roff | awk '
		/^Usage:/ { getline; sub(/^ +/, ""); print ".B " $0; next }
		/^Help Options:/ { while ((getline) > 0 && $0 != "") continue; next }
		/^Example:/ { print ".PP\nExample:\n.IP\n.EX"; while ((getline) > 0 && $0 != "") print substr($0, 3); print ".EE"; next }
		/Options:$/ { next }
		/^  \\-/ { sub(/^ +/, ""); sub(/  +/, "\n"); print ".TP\n.B " $0; next }
		/^$/ { print ".PP"; next }
		/^  |^[a-z]+  / { print ".br" }
		{ print }' | awk '$0 == ".PP" { held = 1; next } held && !/^\.(TP|PP)/ { print ".PP" } { held = 0; print }'
}

cat <<EOF
.TH TRACEDECK 1 "" "$("$program" --version)"
.SH NAME
tracedeck \\- record what the Linux kernel does and replay it in a browser
.SH SYNOPSIS
.B tracedeck
.IR COMMAND " [" OPTION ...]
.SH DESCRIPTION
tracedeck records CTF traces with a kernel module, and explores those and any other CTF trace:
events, timelines, reports, the kernel source that ran, and your own drawings filled from the trace.
A TRACE is a folder or an archive.
.SH COMMANDS
EOF
for command in $("$program" --help | awk '/^  [a-z]/ { print $1 }'); do
	describe "$command"
	[[ $command != record ]] || describe record control
done
cat <<EOF
.SH EXIT STATUS
0 when done, with any warnings on standard error; 1 when it failed; 2 for wrong usage.
.SH ENVIRONMENT
.TP
.B TRACEDECK_ACCEL
With the value tcg, guests are emulated even where KVM works.
.TP
.B TRACEDECK_CACHE_SIZE
How much indexes and unpacked archives may take, such as 500M or 100G.
.TP
.BR TRACEDECK_GUEST_TOKEN ", " TRACEDECK_OWNER_SECRET
Used instead of random ones, so that a server's links outlast a restart.
.SH FILES
.TP
.I \$XDG_CACHE_HOME/tracedeck
Indexes, guest kernels and built modules. It may be deleted.
.TP
.I \$XDG_CONFIG_HOME/tracedeck
Your own views.
.TP
.I \$XDG_DATA_HOME/tracedeck
Your tours and bookmarks.
.SH SEE ALSO
The manual, in $(roff <<<"$docs").
EOF
