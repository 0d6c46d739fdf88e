"""Time the hooks in a large repository, as multiples of `python -c pass`.

    python bench/hooks.py [--times 10] [--runs 200]

Run it with the Python that has scarlog installed. One rule in ten is given an `enforce`. Runs are interleaved with
the reference, and medians are compared. It exits 1 if `scarlog-hook` misses a target.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from fixtures import scale

SCRIPTS = Path(sysconfig.get_path("scripts"))
TARGETS = {"PreToolUse": 2.5, "UserPromptSubmit": 4}


def prepare(root: Path, times: int, env: dict[str, str]) -> None:
    scale(root, times)
    for path in root.glob("rules/area*.yaml"):
        text = path.read_text()
        for number in range(0, 50, 10):
            item = (
                f"command: '^deploy-{path.stem}-{number}\\b'"
                if number == 0
                else f"content: 'legacy_{number}\\('"
            )
            text = re.sub(
                rf"(  - id: rule-\d+-{number}\n)",
                lambda m, i=item: f"{m[1]}    enforce: [{i}]\n",
                text,
            )
        path.write_text(text)
    for command in (["init"], ["hooks", "install"]):
        subprocess.run(
            [SCRIPTS / "scarlog", *command], cwd=root, env=env, check=True, capture_output=True
        )


def events(root: Path, number: int) -> dict[str, dict[str, object]]:
    """Each is new, so that no loop is seen and nothing is skipped as sent."""
    file = str(root / f"src/area3/m{number % 100}.py")
    tags = re.findall(r"tags: \[(\w+)\]", (root / "rules/area3.yaml").read_text())
    edit = {"file_path": file, "old_string": "return 1", "new_string": f"return {number}"}
    return {
        "PreToolUse Bash": {
            "tool_name": "Bash",
            "tool_input": {"command": f"cd src && pytest -k t{number} | tail"},
        },
        "PreToolUse Read": {"tool_name": "Read", "tool_input": {"file_path": file}},
        "PreToolUse Edit": {"tool_name": "Edit", "tool_input": edit},
        "UserPromptSubmit, no tag": {
            "prompt": "Please make the failing test pass, and explain why it failed."
        },
        "UserPromptSubmit, 3 tags": {"prompt": f"Please look at {' and '.join(tags[:3])} again."},
        "PostToolUse Read": {
            "tool_name": "Read",
            "tool_input": {"file_path": file},
            "tool_response": {},
        },
        "PostToolUse Bash": {
            "tool_name": "Bash",
            "tool_input": {"command": f"make t{number}"},
            "tool_response": {},
        },
        "PostToolUseFailure": {
            "tool_name": "Bash",
            "tool_input": {"command": "pytest"},
            "error": "KeyError: 'rate'",
        },
    }


def timed(command: list[object], env: dict[str, str], stdin: bytes = b"") -> tuple[float, bytes]:
    start = time.perf_counter()
    done = subprocess.run(
        list(map(str, command)), input=stdin, env=env, capture_output=True, check=True
    )
    return time.perf_counter() - start, done.stdout + done.stderr


def measure(root: Path, runs: int, env: dict[str, str]) -> bool:
    wired = json.loads((root / ".claude/settings.json").read_text())["hooks"]["PreToolUse"][0][
        "hooks"
    ][0]["command"]
    ways = {"scarlog-hook": [SCRIPTS / "scarlog-hook"], "through hooks/run": ["sh", "-c", wired]}
    reference, samples = [], {}
    for number in range(runs):
        for name, fields in events(root, number).items():
            reference.append(timed([sys.executable, "-c", "pass"], env)[0])
            for way, command in ways.items():
                event = {
                    "hook_event_name": re.split("[ ,]", name)[0],
                    "session_id": f"{way}{number}",
                    "cwd": str(root),
                }
                seconds, output = timed(command, env, json.dumps({**event, **fields}).encode())
                assert b"systemMessage" not in output, output
                assert name.startswith("Post") or bool(output) == ("3 tags" in name), (name, output)
                samples.setdefault(name, {}).setdefault(way, []).append(seconds)
    base, met = statistics.median(reference), True
    print(f"python -c pass: {base * 1000:.1f} ms")
    for name, by_way in samples.items():
        ratios = {way: statistics.median(values) / base for way, values in by_way.items()}
        met &= ratios["scarlog-hook"] <= TARGETS.get(re.split("[ ,]", name)[0], float("inf"))
        print(f"{name:<26}" + "   ".join(f"{way} {ratio:.2f}x" for way, ratio in ratios.items()))
    with (root / "rules/area0.yaml").open("a") as stream:
        stream.write("# edited\n")
    event = {
        "hook_event_name": "PreToolUse",
        "cwd": str(root),
        **events(root, 0)["PreToolUse Bash"],
    }
    print(
        f"first call after a rule edit: {timed(ways['scarlog-hook'], env, json.dumps(event).encode())[0]:.2f} s"
    )
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--runs", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        project = Path(home, "project")
        environment = {
            "PATH": f"{SCRIPTS}:/usr/bin:/bin",
            "HOME": home,
            "CLAUDE_PROJECT_DIR": str(project),
        }
        prepare(project, options.times, environment)
        sys.exit(not measure(project, options.runs, environment))
