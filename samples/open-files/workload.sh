#!/bin/sh
# A file that is read, one that is created, a pipeline, and an open that fails.
cat /etc/passwd >/run/users
cut -d: -f1 /run/users | sort >/run/names
cat /no/such/file 2>/dev/null
sleep 0.02
