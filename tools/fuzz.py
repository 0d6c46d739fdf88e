"""Fuzz a reader with atheris. It may raise only `Unreadable`, and no input may take long.

pip install atheris
python tools/fuzz.py records -max_total_time=180 -timeout=5
"""

import contextlib
import functools
import importlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["scarlog"]):
    from scarlog.agents.claude.reply import encode_reply
    from scarlog.base.encoding import decode
    from scarlog.base.errors import NewerFormat, Unreadable
    from scarlog.credentials.scan import mask, redact
    from scarlog.hook_main import HANDLERS
    from scarlog.hooks.deadline import set_deadline
    from scarlog.hooks.hook import Hook
    from scarlog.hooks.journal import write_journal
    from scarlog.matching.globs import Globs, PathIndex
    from scarlog.shell.parser import parse
    from scarlog.store.instructions.documents import read_document
    from scarlog.store.instructions.markdown import comments
    from scarlog.store.instructions.passages import headings
    from scarlog.store.records.areas import read_area
    from scarlog.store.records.baseline import read_baseline
    from scarlog.store.records.defects import read_defect, read_mechanism
    from scarlog.store.records.facts import read_facts
    from scarlog.store.records.policy import read_policy
    from scarlog.store.records.settings import read_settings
    from scarlog.store.yaml.dates import read_date
    from scarlog.usage.measure import measure

ROOT = Path(__file__).resolve().parents[1]
PATHS = ["a", "a/b.py", "src/a/[b].ts", "a-b/c", "É/a b.md"]


def records(data):
    text = decode(data, "a.yaml").plain
    for reader in (
        read_defect,
        read_mechanism,
        read_area,
        read_facts,
        read_settings,
        read_baseline,
        read_policy,
    ):
        with contextlib.suppress(Unreadable, NewerFormat):
            reader("a.yaml", text, [])
    with contextlib.suppress(ValueError):
        read_date(text)


def markdown(data):
    text = decode(data, "a.md").plain
    document = read_document(text)
    assert all(
        1 <= passage.line <= passage.end <= text.count("\n") + 1 for passage in document.passages
    )
    headings(text)
    list(comments(text))


def globs(data):
    matcher = Globs(data.decode("utf-8", "ignore").split("\n"))
    matching = {path.lower() for path in PATHS if matcher.matches(path)}
    assert matcher.unscoped or set(PathIndex(PATHS).select(matcher)) == matching


def shell(data):
    text = data.decode("utf-8", "ignore")
    parse(text, "/")
    assert len(mask(text)) == len(text)
    assert redact(text).count("\n") == text.count("\n")


@functools.cache
def scratch_repository():
    """A copy of our own rules and entries, under the scratch home."""
    root = Path.home() / "project"
    for name in ("defects", "rules", "lint", "hooks"):
        shutil.copytree(ROOT / name, root / name)
    subprocess.run(["git", "init", "-q", root], check=True)
    return str(root)


def events(data):
    """The handlers are called directly, since the runner would turn a crash into a notice."""
    try:
        event = json.loads(data.replace(b"/home/dev/project", scratch_repository().encode()))
    except (ValueError, RecursionError):
        return
    if isinstance(event, dict):
        hook = Hook({**event, "cwd": scratch_repository()})
        for handler in HANDLERS.get(hook.name, ()) + HANDLERS.get(f"{hook.name} {hook.tool}", ()):
            module, _, function = handler.partition(":")
            getattr(importlib.import_module(f"scarlog.hooks.{module}"), function)(hook)
        set_deadline(0)
        write_journal(hook)
        encode_reply(hook.reply, hook.name).encode()


def transcripts(data):
    folder = Path.home() / "transcripts" / "-project"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "conversation.jsonl").write_bytes(data)
    json.dumps(measure(None, str(folder.parent), False, "all"))


# Each reader, and the files that seed it.
READERS = {
    "records": (records, ["defects/*.yaml", "rules/*.yaml", "lint/*.yaml"]),
    "markdown": (markdown, ["CLAUDE.md", ".claude/**/*.md", "docs/formats.md"]),
    "shell": (shell, [".ci/run", "hooks/run"]),
    "events": (events, ["tests/data/payloads/*.json"]),
    "transcripts": (transcripts, ["tests/data/transcripts/**/*.jsonl"]),
    "globs": (globs, [".gitignore"]),
}

if __name__ == "__main__":
    reader, patterns = READERS[sys.argv[1]]

    def try_one(data):
        with contextlib.suppress(Unreadable):
            reader(data)

    with tempfile.TemporaryDirectory() as home:
        os.environ.clear()
        os.environ.update(HOME=home, PATH=os.defpath)
        os.mkdir(corpus := os.path.join(home, "corpus"))
        for number, seed in enumerate(path for pattern in patterns for path in ROOT.glob(pattern)):
            Path(corpus, str(number)).write_bytes(seed.read_bytes())
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], try_one)
        atheris.Fuzz()
