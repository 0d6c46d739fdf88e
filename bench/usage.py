"""Time `scarlog usage` against `json.loads` on every line, and measure its peak memory.

python bench/usage.py [--megabytes 1000] [--runs 3]

The transcripts repeat the real client's samples with fresh ids, days and commands. `messages` keeps only the user and
assistant records, which leaves nothing to pass over.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "tests/data/transcripts"
REFERENCE = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    for line in open(path, encoding="utf-8"):
        json.loads(line)
"""
OUTPUT_A_ROUND = 650  # tokens, in the samples together


def build(folder: Path, size: int, only_messages: bool) -> int:
    """Returns how many times the samples were repeated."""
    lines = [
        line
        for path in sorted(SAMPLES.rglob("*.jsonl"))
        for line in path.read_text().splitlines(True)
    ]
    text = "".join(
        line
        for line in lines
        if not only_messages or json.loads(line)["type"] in ("user", "assistant")
    )
    text = re.sub(r'(msg_|toolu_|"uuid":"|test_calc)', r"\1@N@", text)
    rounds = size // len(text) + 1
    for number in range(rounds):
        session = number // 50
        with open(folder / f"{session}.jsonl", "a") as stream:
            stream.write(
                text.replace("@N@", f"{number}x").replace(
                    "2026-12-25", f"2026-11-{session % 30 + 1:02}"
                )
            )
    return rounds


def run(command: list[str], folder: str) -> tuple[float, float, bytes]:
    """Seconds, peak megabytes and output."""
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as child:
        output = child.stdout.read()
        _, status, resources = os.wait4(child.pid, 0)
    assert status == 0
    return time.perf_counter() - start, resources.ru_maxrss * 1024 / 1e6, output


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    scarlog = os.path.join(sysconfig.get_path("scripts"), "scarlog")
    for mix in ("samples", "messages"):
        with tempfile.TemporaryDirectory() as folder:
            rounds = build(Path(folder), options.megabytes * 10**6, mix == "messages")
            ours = [scarlog, "usage", "--transcripts", folder, "--since", "all", "--format", "json"]
            theirs = [sys.executable, "-c", REFERENCE, folder]
            pairs = [(run(ours, folder), run(theirs, folder)) for _ in range(options.runs)]
        data = json.loads(pairs[0][0][2])
        assert data["tokens"]["output"] == rounds * OUTPUT_A_ROUND
        usage, loads = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
        memory = max(pair[0][1] for pair in pairs)
        print(
            f"{mix}: {data['messages']:,} messages; usage {usage:.1f} s, {memory:.0f} MB; json.loads {loads:.1f} s"
        )
