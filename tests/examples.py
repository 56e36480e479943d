"""Runs the examples of a manual page, and compares what they print with what the page says.

usage: examples.py PAGE

An example is a literal display whose lines start with "$ ". A command goes on after a line that
ends in a backslash or a bar, and through a here-document. The lines up to the next command are
its output, stderr included; "..." alone stands for any number of lines. Commands run in order, in
the current folder, each in a shell of its own. One that is expected to print nothing must succeed.
"""
import re
import subprocess
import sys


def unescape(line):
    plain = {"e": "\\", "&": "", "-": "-", "(aq": "'", "(dq": '"', "(ga": "`", "(ti": "~", "(ha": "^"}
    return re.sub(r"\\(e|&|-|\(aq|\(dq|\(ga|\(ti|\(ha)", lambda found: plain[found[1]], line)


def commands(page):
    for display in re.findall(r"^\.Bd -literal.*?\n(.*?)^\.Ed", page, re.M | re.S):
        lines = [unescape(line) for line in display.splitlines()]
        while lines and lines[0].startswith("$ "):
            command = [lines.pop(0)[2:]]
            while command[-1].endswith(("\\", "|")):
                command.append(lines.pop(0))
            document = re.search(r"<<'?(\w+)", " ".join(command))
            while document and command[-1] != document[1]:
                command.append(lines.pop(0))
            expected = []
            while lines and not lines[0].startswith("$ "):
                expected.append(lines.pop(0))
            yield "\n".join(command), expected


def agrees(command, expected):
    done = subprocess.run(["bash", "-c", command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", timeout=120)
    pattern = "".join("(?:.*\n)*" if line == "..." else re.escape(line.rstrip()) + " *\n" for line in expected)
    if re.fullmatch(pattern, done.stdout) and (expected or done.returncode == 0):
        return True
    print(f"$ {command}\nexpected:", *expected, f"got (status {done.returncode}):", done.stdout[:3000], sep="\n")
    return False


with open(sys.argv[1], encoding="utf-8") as file:
    results = [agrees(*example) for example in commands(file.read())]
if not results and sys.argv[1].endswith(".1"):
    sys.exit(f"{sys.argv[1]} has no example")
sys.exit(not all(results))
