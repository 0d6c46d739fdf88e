"""Time a warm `scarlog search` in a large repository, as multiples of `python -c pass`.

    python bench/search.py [--times 10] [--runs 60] [--semantic] [--folder DIR]

Run it with the Python that has scarlog installed. Runs are interleaved with the reference, and medians are compared.
`--folder` keeps the repository, and so its vectors, for the next run. It exits 1 if a target is missed.
"""

import argparse
import json
import os
import random
import re
import statistics
import sys
import tempfile
from pathlib import Path

from fixtures import scale

from hooks import SCRIPTS, timed

TARGETS = {"words": 12, "semantic": 45}


def measure(root: Path, runs: int, semantic: bool, env: dict[str, str]) -> bool:
    os.chdir(root)
    search = [SCRIPTS / "scarlog", "search", "--format=json"]
    print(f"building the index: {timed([*search, '--rebuild'], env)[0]:.1f} s")
    if semantic:
        print(
            f"first search with --semantic: {timed([*search, 'first', '--semantic'], env)[0]:.1f} s"
        )
    reference, samples = [], {}
    entries = sorted(root.glob("defects/*.yaml"))
    for entry in random.Random(0).sample(entries, runs):
        fields = {
            key: json.loads(value) for key, value in re.findall(r"(\w+): (.*)", entry.read_text())
        }
        ways = {"words, 7 of them": [fields["title"]], "words, 45 of them": [fields["cause"]]}
        ways["words, --file"] = ["--file", fields["where"].partition(":")[0]]
        if semantic:
            ways["semantic, 7 words"] = [fields["title"], "--semantic"]
        for name, arguments in ways.items():
            reference.append(timed([sys.executable, "-c", "pass"], env)[0])
            seconds, output = timed([*search, *arguments], env)
            assert entry.stem.encode() in output, output
            samples.setdefault(name, []).append(seconds)
    base = statistics.median(reference)
    ratios = {name: statistics.median(values) / base for name, values in samples.items()}
    print(f"python -c pass: {base * 1000:.1f} ms")
    for name, ratio in ratios.items():
        print(f"{name:<20}{ratio:5.1f}x  {ratio * base * 1000:4.0f} ms")
    entries[0].write_bytes(entries[0].read_bytes() + b"# edited\n")
    print(f"first search after an entry is edited: {timed([*search, 'first'], env)[0]:.2f} s")
    return all(ratio <= TARGETS[name.partition(",")[0]] for name, ratio in ratios.items())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--runs", type=int, default=60)
    parser.add_argument("--semantic", action="store_true")
    parser.add_argument("--folder", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        project = (options.folder or Path(home, "project")).resolve()
        model = {
            name: value
            for name, value in os.environ.items()
            if name.startswith(("HF_", "SCARLOG_MODEL", "SSL_"))
        }
        environment = {"PATH": f"{SCRIPTS}:/usr/bin:/bin", "HOME": home, **model}
        if not project.exists():
            scale(project, options.times)
        sys.exit(not measure(project, options.runs, options.semantic, environment))
