"""Fuzz a reader with atheris. It may raise only `Unreadable`, and no input may take long.

pip install atheris
python tools/fuzz.py records -max_total_time=180 -timeout=5
"""

import contextlib
import os
import sys
import tempfile
from pathlib import Path

import atheris


def main():
    from fuzz_readers import READERS, ROOT

    from scarlog.base.errors import Unreadable

    if len(sys.argv) < 2 or sys.argv[1] not in READERS:
        sys.exit(f"name a reader: {', '.join(READERS)}")
    reader = READERS[sys.argv[1]]
    seeds = [seed.encode() for seed in reader.seeds]
    for pattern in reader.seed_files:
        seeds += [path.read_bytes() for path in ROOT.glob(pattern)]

    def try_one(data):
        with contextlib.suppress(Unreadable):
            reader.read(data)

    with tempfile.TemporaryDirectory() as home:
        os.environ.clear()
        os.environ.update(HOME=home, PATH=os.defpath)
        corpus = Path(home, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], str(corpus), *sys.argv[2:]], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    # Around the whole run, since scarlog imports most modules only when it needs them.
    with atheris.instrument_imports(include=["scarlog"]):
        main()
