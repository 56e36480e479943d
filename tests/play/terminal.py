"""Runs a shell command on a pseudo-terminal, typing a line of stdin at each prompt.

usage: terminal.py COLUMNS COMMAND

Prints all that the terminal showed, and exits as the command did. Ctrl-D follows the last line.
"""
import fcntl
import os
import pty
import signal
import struct
import sys
import termios
import time

lines = sys.stdin.buffer.read().splitlines(keepends=True)
child, terminal = pty.fork()
if child == 0:
    fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 24, int(sys.argv[1]), 0, 0))
    os.execvp("bash", ["bash", "-c", sys.argv[2]])

signal.alarm(60)
shown = b""
try:
    while chunk := os.read(terminal, 65536):
        shown += chunk
        if shown.endswith(b"] > "):
            time.sleep(0.5 if lines[:1] == [b"\x03"] else 0)  # an interrupt should find it reading
            os.write(terminal, lines.pop(0) if lines else b"\x04")
except OSError:  # Linux's way of saying that the other side has closed
    pass
sys.stdout.buffer.write(shown.replace(b"\r\n", b"\n"))
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
