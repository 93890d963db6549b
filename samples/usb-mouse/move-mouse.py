"""Plugs a mouse into QEMU, moves it and unplugs it, in step with what read-mouse prints.

Usage: read-mouse | move-mouse.py QMP_SOCKET MOVES_FILE
"""
import json
import socket
import sys
import time


def wait_for(word):
    for line in sys.stdin:
        print(line, end="", flush=True)
        if line.startswith(word):
            return
    sys.exit(f"the recording ended before read-mouse printed '{word}'")


def execute(qmp, command, **arguments):
    print(json.dumps({"execute": command, "arguments": arguments}), file=qmp, flush=True)
    for line in qmp:
        reply = json.loads(line)
        if "error" in reply:
            sys.exit(reply["error"]["desc"])
        if "return" in reply:
            return reply["return"]


def wait_until_polled(qmp):
    """Until the guest first polls the USB mouse, QEMU gives the moves to its PS/2 mouse."""
    while not any(mouse["current"] and "HID" in mouse["name"] for mouse in execute(qmp, "query-mice")):
        time.sleep(0.01)


def input_events(verb, *words):
    if verb == "move":
        return [{"type": "rel", "data": {"axis": axis, "value": int(n)}} for axis, n in zip("xy", words)]
    button = f"wheel-{words[0]}" if verb == "scroll" else words[0]
    return [{"type": "btn", "data": {"button": button, "down": verb != "release"}}]


def main(socket_path, moves_path):
    wait_for("waiting")
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(socket_path)
    qmp = connection.makefile("rw")
    execute(qmp, "qmp_capabilities")
    execute(qmp, "device_add", driver="usb-mouse", id="mouse")
    wait_for("open")
    wait_until_polled(qmp)
    with open(moves_path, encoding="utf-8") as moves:
        for line in moves:
            if line.strip() and not line.startswith("#"):
                execute(qmp, "input-send-event", events=input_events(*line.split()))
                wait_for("report")
    execute(qmp, "device_del", id="mouse")
    wait_for("unplugged")


main(*sys.argv[1:])
