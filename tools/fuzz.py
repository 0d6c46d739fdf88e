"""Fuzz one of our readers with atheris. Only `Unreadable` may come out of it, and no input may take long.

pip install atheris
python tools/fuzz.py records -max_total_time=180 -timeout=5
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["scarlog"]):
    from scarlog.core.dates import read_date
    from scarlog.core.encoding import decode
    from scarlog.core.errors import Unreadable
    from scarlog.core.globs import Globs, PathIndex
    from scarlog.store.areas import read_area
    from scarlog.store.baseline import read_baseline
    from scarlog.store.defects import read_defect, read_mechanism
    from scarlog.store.facts import read_facts
    from scarlog.store.fields import NewerFormat
    from scarlog.store.markdown import comments, headings, read_document
    from scarlog.store.settings import read_settings

ROOT = Path(__file__).resolve().parents[1]
PATHS = ["a", "a/b.py", "src/a/[b].ts", "a-b/c", "É/a b.md"]


def records(data):
    text = decode(data).plain
    for reader in (read_defect, read_mechanism, read_area, read_facts, read_settings, read_baseline):
        with contextlib.suppress(Unreadable, NewerFormat):
            reader("a.yaml", text, [])
    with contextlib.suppress(ValueError):
        read_date(text)


def markdown(data):
    text = decode(data).plain
    document = read_document(text)
    assert all(1 <= passage.line <= passage.end <= text.count("\n") + 1 for passage in document.passages)
    headings(text)
    list(comments(text))


def globs(data):
    matcher = Globs(data.decode("utf-8", "ignore").split("\n"))
    matching = {path.lower() for path in PATHS if matcher.matches(path)}
    assert matcher.unscoped or set(PathIndex(PATHS).select(matcher)) == matching


# Each reader, and the files that seed it.
READERS = {
    "records": (records, ["defects/*.yaml", "rules/*.yaml", "lint/*.yaml"]),
    "markdown": (markdown, ["CLAUDE.md", ".claude/**/*.md", "docs/formats.md"]),
    "globs": (globs, [".gitignore"]),
}

if __name__ == "__main__":
    reader, patterns = READERS[sys.argv[1]]

    def try_one(data):
        with contextlib.suppress(Unreadable):
            reader(data)

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(path for pattern in patterns for path in ROOT.glob(pattern)):
            Path(corpus, str(number)).write_bytes(seed.read_bytes())
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], try_one)
        atheris.Fuzz()
