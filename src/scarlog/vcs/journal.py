"""The commits in which files left their place or gave lines away. Each is read once, and cached."""

import posixpath
from collections import Counter
from typing import NamedTuple

from scarlog.base.cache import Cache
from scarlog.base.files import read_if_present
from scarlog.base.layout import YAML_ENDINGS
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import REGULAR, object_id_of
from scarlog.vcs.steps import RAW_DIFF, ChangedFile, changed_file

MOST_COMMITS = 10_000
_LEAST_BYTES = 100  # that a file loses, and others of its kind gain, when a function moves


class Departure(NamedTuple):
    age: int  # the number of commits after it
    commit: str


class Journal(NamedTuple):
    """By path, and the oldest first."""

    departed: dict[str, list[Departure]]  # it was removed, or mostly emptied into new files
    shrunk: dict[str, list[Departure]]  # it lost less than that, while others grew
    added: dict[str, list[Departure]]  # of YAML files only


_Paths = tuple[tuple[str, ...], ...]  # of one commit, for each field of a Journal


def history_key(repo: Repo, head: str) -> tuple[str, bytes | None]:
    """For caching what the history says. A shallow clone may be deepened under the same HEAD."""
    return head, read_if_present(repo.shallow_file)


def journal(repo: Repo, cache: Cache, head: str) -> Journal:
    def compute() -> Journal:
        options = ("--parents", "--no-merges", f"--max-count={MOST_COMMITS}")
        rows = (repo.try_git("rev-list", *options, head, "--") or "").splitlines()
        by_row = cache.get_many("steps", rows, lambda new: _read_commits(repo, new))
        found = Journal({}, {}, {})
        for age, row in reversed(list(enumerate(rows))):
            for steps, paths in zip(found, by_row[row], strict=False):
                for path in paths:
                    steps.setdefault(path, []).append(Departure(age, row.partition(" ")[0]))
        return found

    return cache.get("journal", history_key(repo, head), compute)


def _read_commits(repo: Repo, rows: list[str]) -> dict[str, _Paths]:
    """Each row is a commit and its parent."""
    changes = _changed_files(repo, rows)
    sizes = _sizes(repo, [files for files in changes.values() if len(files) > 1])
    return {row: _paths_of(changes.get(row.partition(" ")[0], []), sizes) for row in rows}


def _paths_of(files: list[ChangedFile], sizes: dict[str, int]) -> _Paths:
    new_contents = {file.after for file in files}
    added = [file.path for file in files if not file.before]
    gains: Counter[str] = Counter()
    for file in files:
        gains[_ending(file)] += max(sizes.get(file.after, 0) - sizes.get(file.before, 0), 0)
    departed = []
    shrunk = []
    for file in files:
        old, new = sizes.get(file.before, 0), sizes.get(file.after, 0)
        is_emptied = added and 2 * new < old  # it may keep a few lines that import the new file
        if file.before and (not file.after or is_emptied or file.before in new_contents):
            departed.append(file.path)
        elif min(old - new, gains[_ending(file)]) >= _LEAST_BYTES:
            shrunk.append(file.path)
    records = [path for path in added if path.endswith(YAML_ENDINGS)]
    return (tuple(departed), tuple(shrunk), tuple(records)) if departed or shrunk or records else ()


def _ending(file: ChangedFile) -> str:
    return posixpath.splitext(file.path)[1]


def _changed_files(repo: Repo, rows: list[str]) -> dict[str, list[ChangedFile]]:
    question = "".join(f"{row}\n" for row in rows).encode()
    output = repo.try_git("diff-tree", "--stdin", *RAW_DIFF, stdin=question) or ""
    changes: dict[str, list[ChangedFile]] = {}
    files: list[ChangedFile] = []
    fields = iter(output.split("\0")[:-1])
    for field in fields:
        if field.startswith(":"):
            files.append(changed_file(field, next(fields)))
        else:
            files = changes.setdefault(field, [])
    return changes


def _sizes(repo: Repo, changes: list[list[ChangedFile]]) -> dict[str, int]:
    """By a snapshot's entry. Those that a partial clone lacks are left out."""
    entries = {side for files in changes for file in files for side in (file.before, file.after)}
    regular = [entry for entry in entries if entry.startswith(REGULAR)]
    if not regular:
        return {}
    question = "".join(f"{object_id_of(entry)}\n" for entry in regular)
    answer = repo.try_git("cat-file", "--batch-check=%(objectsize)", stdin=question.encode())
    pairs = zip(regular, (answer or "").split("\n"), strict=False)
    return {entry: int(size) for entry, size in pairs if size.isdecimal()}
