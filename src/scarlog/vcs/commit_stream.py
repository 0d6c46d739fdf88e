"""Reading a long history in batches. Nothing here fetches."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.vcs.edits import Files, Side, sides_in
from scarlog.vcs.history import PLAIN_DIFF, Commit
from scarlog.vcs.repo import Repo

_LONGEST_MESSAGE = 8000  # characters; the rest is not read
_LOG = ("log", "--stdin", "--no-walk=unsorted", "-z", "--raw", "--no-abbrev", *PLAIN_DIFF)
_FORMAT = ("--no-show-signature", "--no-notes", "--encoding=UTF-8", "--format=%x00%H %at %as%n%B")


class Node(NamedTuple):
    """A commit's place in the history."""

    id: str
    time: int  # when it was committed
    parents: list[str]


class ReadCommit(NamedTuple):
    commit: Commit
    time: int  # when it was written
    day: str
    files: Files  # a rename is a removal and an addition
    renames: dict[str, str]  # the old path, by the new one


def nodes_between(repo: Repo, head: str, other: str | None = None) -> list[Node] | None:
    """The commits that `head` has and `other` lacks, parents first. None if either is gone."""
    revisions = [head, f"^{other}"] if other else [head]
    options = ("--topo-order", "--reverse", "--parents", "--timestamp")
    output = repo.try_git("rev-list", *options, *revisions, "--")
    if output is None:
        return None
    rows = map(str.split, output.splitlines())
    return [Node(commit_id, int(time), parents) for time, commit_id, *parents in rows]


def read_commits(repo: Repo, ids: list[str]) -> Iterator[ReadCommit]:
    """It yields nothing if a partial clone lacks their folders."""
    question = "".join(f"{commit_id}\n" for commit_id in ids).encode()
    for renames in ("-M", "-M100%"):  # the second needs no file's content
        output = repo.try_git(*_LOG, *_FORMAT, renames, "--", stdin=question) if ids else ""
        if output is not None:
            # No path is empty, so two NULs in a row can only be the start of a commit.
            yield from map(_parsed, f"\0{output}".split("\0\0")[1:])
            return


def _parsed(record: str) -> ReadCommit:
    text, *rest = record.rstrip("\0").split("\0")
    header, _, message = text.partition("\n")
    commit_id, time, day = header.split(" ")
    files: Files = {}
    renames = {}
    fields = iter(rest)
    for row in fields:
        before, after = sides_in(row)
        path = next(fields)
        if row.rpartition(" ")[2].startswith("R"):
            new_path = next(fields)
            renames[new_path] = path
            files[path] = (before, Side())
            files[new_path] = (Side(), after)
        else:
            files[path] = (before, after)
    commit = Commit(commit_id, message[:_LONGEST_MESSAGE], tuple(files))
    return ReadCommit(commit, int(time or 0), day, files, renames)


def promised_packs(repo: Repo) -> list[str]:
    """A partial clone has some, and gets another with each fetch."""
    folder = os.path.join(repo.common_dir, "objects", "pack")
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return sorted(name for name in names if name.endswith(".promisor"))


def absent_objects(repo: Repo, head: str, other: str | None) -> set[str]:
    if not promised_packs(repo):
        return set()
    revisions = [head, f"^{other}^@"] if other else [head]
    output = repo.try_git("rev-list", "--objects", "--quiet", "--missing=print", *revisions, "--")
    return {line[1:] for line in (output or "").splitlines() if line.startswith("?")}
