#!/bin/sh
# A reader that takes three bytes at a time, and a writer with more to say than the ring holds.
tracedeck mark step number=1 what='the reader finds the ring empty and sleeps'
dd if=/dev/ring bs=3 status=none &
until grep -qs '^0 ' "/proc/$!/syscall" && [ "$(readlink "/proc/$!/fd/0")" = /dev/ring ]; do
	sleep 0.3
done

tracedeck mark step number=2 what='the writer fills the ring, and they take turns'
printf 'the quick brown fox jumps over the lazy dog' >/dev/ring
wait

tracedeck mark step number=3 what='the writer has gone, so the reader has seen the end'
echo
