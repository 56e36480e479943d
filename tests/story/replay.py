"""Replays recorded StoryTree walks through gg-story. usage: replay.py FOLDER TRANSCRIPT..."""
import json
import subprocess
import sys
from pathlib import Path


def story(world, *words):
    command = ["gg-story", *map(str, words)]
    return subprocess.run(command, input=world, stdout=subprocess.PIPE, check=True).stdout


def expect(got, wanted, where):
    if json.dumps(got, sort_keys=True) != json.dumps(wanted, sort_keys=True):
        sys.exit(f"{where}: expected {wanted}, got {got}")


def check_values(world, stored, defaults, where):
    def by_key(values):
        return {f"{v['class']}/{v['type']}": v["value"] for v in values}

    for name, values in stored.items():
        expect(by_key(json.loads(story(world, "get", name))), defaults | by_key(values), where)


def check_options(world, name, step, where):
    lines = story(world, "options", name, "--json", "-n", step["max"]).splitlines()
    options = [json.loads(line) for line in lines]
    expect([option["path"] for option in options], step["ranked"], where)
    for option in options:
        leaf = next(leaf for leaf in step["leaves"] if leaf["path"] == option["path"])
        expect(option["class"], leaf["class"], where)
        expect(float(option["distance"]), float(leaf["distance"]), where)


def replay(folder, path):
    record = json.loads(Path(path).read_text())
    files, name = record["files"], record["character"]
    flags = [f"--{kind}={folder / files[kind]}" for kind in ("sdb", "characters", "characteristics")]
    flags += [f"--actions={who}={folder / tree}" for who, tree in files["actions"].items()]
    sdb = json.loads((folder / files["sdb"]).read_text())
    defaults = {f"{c['class']}/{type}": c["defaultVal"] for c in sdb for type in c["types"]}

    world = story(b"", "import", *flags)
    check_values(world, record["initial"], defaults, path)
    for number, step in enumerate(record["steps"], 1):
        where = f"{path}, step {number}"
        if step["set"]:
            world = story(world, "set", "characteristics", json.dumps(step["set"]))
        check_options(world, name, step, where)
        if step["executed"]:
            world = story(world, "do", name, *step["executed"])
        check_values(world, step["after"], defaults, where)
    return len(record["steps"])


steps = sum(replay(Path(sys.argv[1]), path) for path in sys.argv[2:])
print(f"{steps} steps replayed")
sys.exit(steps == 0)
