"""Time the hooks in a large repository, as multiples of `python -c pass`.

    python -m bench.hooks [--times 10] [--runs 200]

Run it with the Python that has scarlog installed. One rule in ten is given an `enforce`. Runs are
interleaved, and medians are compared. It exits 1 if `scarlog-hook` misses a target.
"""

import json
import os
import re
import sys
from collections import defaultdict
from statistics import median

from bench.fixtures import scale
from bench.timing import EMPTY_PYTHON, argument_parser, scratch_home, timed

TARGETS = {"PreToolUse": 3, "UserPromptSubmit": 3, "PostToolUse Read": 3.5}
TOPICS = ("rounding", "timezone", "checksum", "locale", "quota")


def prepare(root, times):
    scale(root, times)
    for path in root.glob("rules/area*.yaml"):
        text = path.read_text()
        for number in range(0, 50, 10):
            item = f"content: 'legacy_{number}\\('"
            if number == 0:
                item = f"command: '^deploy-{path.stem}-0\\b'"
            id_line = f"  - id: rule-{path.stem.removeprefix('area')}-{number}\n"
            text = text.replace(id_line, f"{id_line}    enforce: [{item}]\n")
        path.write_text(text)
    timed(["scarlog", "init"], root)
    timed(["scarlog", "hooks", "install"], root)
    add_old_fixes(root)


def add_old_fixes(root):
    """Each file that is read has a repeat in git's history."""
    for number, topic in enumerate(TOPICS):
        file = root / f"src/area3/m{number}.py"
        for attempt, place in enumerate(("on start", "at night", "for guests", "after a retry")):
            file.write_text(f"{file.read_text()}{topic}_{attempt} = {attempt}\n")
            timed(["git", "commit", "-nm", f"Fix the {topic} {place}", str(file)], root)
    timed([sys.executable, "-m", "scarlog.bundling.compiler", str(root), "history"])


def events(root, number):
    """Each is new, so that no loop is seen and nothing is skipped as sent."""
    file = str(root / f"src/area3/m{number % len(TOPICS)}.py")
    tags = re.findall(r"tags: \[(\w+)\]", (root / "rules/area3.yaml").read_text())

    def call(tool, **tool_input):
        return {"tool_name": tool, "tool_input": tool_input}

    edit = call("Edit", file_path=file, old_string="return 1", new_string=f"return {number}")
    plain_prompt = "Please make the failing test pass, and explain why it failed."
    return {
        "PreToolUse Bash": call("Bash", command=f"cd src && pytest -k t{number} | tail"),
        "PreToolUse Read": call("Read", file_path=file),
        "PreToolUse Edit": edit,
        "UserPromptSubmit no tag": {"prompt": plain_prompt},
        "UserPromptSubmit 3 tags": {"prompt": f"Please look at {' and '.join(tags[:3])} again."},
        "PostToolUse Read": call("Read", file_path=file) | {"tool_response": {}},
        "PostToolUse Bash": call("Bash", command=f"make t{number}") | {"tool_response": {}},
        "PostToolUseFailure": call("Bash", command="pytest") | {"error": "KeyError: 'rate'"},
    }


def send(command, root, session, name, fields):
    event = {"hook_event_name": name.split()[0], "session_id": session, "cwd": str(root)}
    seconds, output = timed(command, stdin=json.dumps(event | fields).encode())
    assert b"systemMessage" not in output, output
    assert name.startswith("Post") or bool(output) == ("3 tags" in name), (name, output)
    assert name != "PostToolUse Read" or b"again and again" in output, output
    return seconds


def measure(root, runs):
    settings = json.loads((root / ".claude/settings.json").read_text())
    [group] = settings["hooks"]["PreToolUse"]
    ways = {
        "scarlog-hook": ["scarlog-hook"],
        "through hooks/run": ["sh", "-c", group["hooks"][0]["command"]],
    }
    reference = []
    samples = defaultdict(list)
    for number in range(runs):
        for name, fields in events(root, number).items():
            reference.append(timed(EMPTY_PYTHON)[0])
            for way, command in ways.items():
                samples[name, way].append(send(command, root, f"{way}{number}", name, fields))

    base = median(reference)
    print(f"python -c pass: {base * 1000:.1f} ms")
    met = True
    for name in events(root, 0):
        multiples = {way: median(samples[name, way]) / base for way in ways}
        limits = [limit for start, limit in TARGETS.items() if name.startswith(start)]
        met &= all(multiples["scarlog-hook"] <= limit for limit in limits)
        figures = "   ".join(f"{way} {multiple:.2f}x" for way, multiple in multiples.items())
        print(f"{name:<26}{figures}")
    return met


def measure_recompiling(root):
    with (root / "rules/area0.yaml").open("a") as stream:
        stream.write("# edited\n")
    name = "PreToolUse Bash"
    seconds = send(["scarlog-hook"], root, "edited", name, events(root, 0)[name])
    print(f"first call after a rule edit: {seconds:.2f} s")


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--runs", type=int, default=200)
    options = parser.parse_args()
    with scratch_home() as home:
        root = home / "project"
        os.environ["CLAUDE_PROJECT_DIR"] = str(root)
        prepare(root, options.times)
        met = measure(root, options.runs)
        measure_recompiling(root)
    return met


if __name__ == "__main__":
    sys.exit(not main())
