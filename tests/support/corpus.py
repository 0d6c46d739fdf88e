"""Rebuilding public repositories from the test data. Only their instruction files have content."""

import gzip
from pathlib import Path

from tests.support.scratch import OUTER_ENVIRONMENT, Scratch, shared_data

_SIDE_FILES = {"SOURCE", "LICENSE", "NOTICE", "files.txt.gz"}


def corpus_names():
    """One placeholder where the data is absent, so that the test shows as skipped."""
    folder = Path(OUTER_ENVIRONMENT.get("SCARLOG_DATA", "absent")) / "instructions/repos"
    return sorted(path.name for path in folder.glob("*")) or ["absent"]


def rebuild(name, root):
    source = shared_data("instructions/repos") / name
    rows = [
        line.removeprefix("symlink: ")
        for line in (source / "SOURCE").read_text().splitlines()
        if " -> " in line
    ]
    links = dict(row.split(" -> ") for row in rows)
    tracked = gzip.decompress((source / "files.txt.gz").read_bytes()).decode().splitlines()
    files = {path: b"" for path in tracked if path not in links}
    for path in source.rglob("*"):
        stored = path.relative_to(source)
        if path.is_file() and str(stored) not in _SIDE_FILES:
            parts = ["." + part[4:] if part.startswith("dot-") else part for part in stored.parts]
            files["/".join(parts).removesuffix(".txt")] = path.read_bytes()
    repo = Scratch.create(root).write(files)
    for link, target in links.items():
        (repo / link).parent.mkdir(parents=True, exist_ok=True)
        (repo / link).symlink_to(target)
    repo.git("add", "-A", "-f")
    repo.commit("Start")
    return repo
