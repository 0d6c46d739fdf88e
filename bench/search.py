"""Time a warm `scarlog search` in a large repository, as multiples of `python -c pass`.

    python -m bench.search [--times 10] [--runs 60] [--semantic] [--folder DIR]

Run it with the Python that has scarlog installed. Runs are interleaved, and medians are compared.
`--folder` keeps the repository, and so its vectors, for the next run. It exits 1 if a target is
missed.
"""

import json
import random
import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from bench.fixtures import scale
from bench.timing import EMPTY_PYTHON, argument_parser, scratch_home, timed

TARGETS = {"words": 12, "semantic": 45}
SEARCH = ["scarlog", "search", "--format=json"]


def queries_for(entry, semantic):
    """By name, the arguments of searches that have to find the entry."""
    fields = {}
    for key, value in re.findall(r"(\w+): (.*)", entry.read_text()):
        fields[key] = json.loads(value)
    queries = {
        "words, 7 of them": [fields["title"]],
        "words, 45 of them": [fields["cause"]],
        "words, --file": ["--file", fields["where"].partition(":")[0]],
    }
    if semantic:
        queries["semantic, 7 words"] = [fields["title"], "--semantic"]
    return queries


def show_one_search(title, root, *arguments):
    seconds, _ = timed([*SEARCH, *arguments], root)
    print(f"{title}: {seconds:.2f} s")


def measure(root, runs, semantic):
    show_one_search("building the index", root, "--rebuild")
    if semantic:
        show_one_search("first search with --semantic", root, "first", "--semantic")
    reference = []
    samples = defaultdict(list)
    entries = sorted(root.glob("defects/*.yaml"))
    for entry in random.Random(0).sample(entries, runs):
        for name, arguments in queries_for(entry, semantic).items():
            reference.append(timed(EMPTY_PYTHON)[0])
            seconds, output = timed([*SEARCH, *arguments], root)
            assert entry.stem.encode() in output, output
            samples[name].append(seconds)

    base = median(reference)
    print(f"python -c pass: {base * 1000:.1f} ms")
    met = True
    for name, values in samples.items():
        seconds = median(values)
        print(f"{name:<20}{seconds / base:5.1f}x  {seconds * 1000:4.0f} ms")
        met &= seconds / base <= TARGETS[name.partition(",")[0]]
    entries[0].write_bytes(entries[0].read_bytes() + b"# edited\n")
    show_one_search("first search after an entry is edited", root, "first")
    return met


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--runs", type=int, default=60)
    parser.add_argument("--semantic", action="store_true")
    parser.add_argument("--folder", type=Path)
    options = parser.parse_args()
    with scratch_home(keep=("HF_", "SCARLOG_MODEL", "SSL_")) as home:
        root = (options.folder or home / "project").resolve()
        if not root.exists():
            scale(root, options.times)
        return measure(root, options.runs, options.semantic)


if __name__ == "__main__":
    sys.exit(not main())
