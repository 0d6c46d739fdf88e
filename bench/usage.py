"""Time `scarlog usage` against `json.loads` on every line, and measure its peak memory.

    python -m bench.usage [--megabytes 1000] [--runs 3]

The transcripts repeat the real client's samples with fresh ids, days and commands. `messages`
keeps only the user and assistant records, which leaves nothing to pass over.
"""

import json
import re
import sys
from pathlib import Path
from statistics import median

from bench.timing import argument_parser, peak_memory, scratch_home, timed

SAMPLES = Path(__file__).resolve().parents[1] / "tests/data/transcripts"
REFERENCE = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    for line in open(path, encoding="utf-8"):
        json.loads(line)
"""
OUTPUT_TOKENS_A_ROUND = 650  # in the samples together
ROUNDS_A_SESSION = 50


def sample_text(only_messages):
    lines = []
    for path in sorted(SAMPLES.rglob("*.jsonl")):
        for line in path.read_text().splitlines(keepends=True):
            if not only_messages or json.loads(line)["type"] in ("user", "assistant"):
                lines.append(line)
    return "".join(lines)


def build(folder, size, only_messages):
    """Returns how many times the samples were repeated."""
    template = re.sub(r'(msg_|toolu_|"uuid":"|test_calc)', r"\1@N@", sample_text(only_messages))
    rounds = size // len(template) + 1
    for number in range(rounds):
        session = number // ROUNDS_A_SESSION
        text = template.replace("@N@", f"{number}x")
        text = text.replace("2026-12-25", f"2026-11-{session % 30 + 1:02}")
        with open(folder / f"{session}.jsonl", "a") as stream:
            stream.write(text)
    return rounds


def measure(folder, size, runs, mix):
    rounds = build(folder, size, mix == "messages")
    command = ["scarlog", "usage", "--transcripts", folder, "--since", "all", "--format", "json"]
    ours = []
    reference = []
    for _ in range(runs):
        seconds, output = timed(command, folder)
        ours.append(seconds)
        reference.append(timed([sys.executable, "-c", REFERENCE, folder])[0])
    data = json.loads(output)
    assert data["tokens"]["output"] == rounds * OUTPUT_TOKENS_A_ROUND
    mebibytes, _ = peak_memory(command, folder)
    print(
        f"{mix}: {data['messages']:,} messages; usage {median(ours):.1f} s, {mebibytes:.0f} MiB;"
        f" json.loads {median(reference):.1f} s"
    )


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    for mix in ("samples", "messages"):
        with scratch_home() as home:
            measure(home, options.megabytes * 10**6, options.runs, mix)
