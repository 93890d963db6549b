"""Runs the arguments on a terminal and uses the shell that they start, as a person would."""

import fcntl
import os
import pty
import struct
import sys
import termios

pid, terminal = pty.fork()
if pid == 0:
    os.execve(sys.argv[1], sys.argv[1:], {**os.environ, "SHELL": "/bin/sh", "PS1": "prompt>", "ENV": ""})


def resize(rows, columns):
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))


def converse(keys, *answers):
    os.write(terminal, keys.encode())
    seen = b""
    for answer in answers:
        while answer.encode() not in seen:
            chunk = os.read(terminal, 4096)
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
            seen += chunk
        seen = seen.split(answer.encode(), 1)[1]


resize(31, 97)
modes = termios.tcgetattr(terminal)
converse("", "prompt>")
converse("tty; stty size\r", "/dev/pts/0", "31 97", "prompt>")
resize(40, 120)
converse("until stty size | grep ^40; do sleep 0.1; done\r", "40 120", "prompt>")
converse("sh -c 'echo $((6 * 7)); exec sleep 1000'\r", "42")
converse("\x03", "prompt>")
converse("cat /etc/group\r", "root:", "prompt>")
converse("exit\r", "events")
assert os.waitpid(pid, 0)[1] == 0
assert termios.tcgetattr(terminal) == modes
