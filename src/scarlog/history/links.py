"""Linking commits: files to their later names, and fixes to those that redo or revert them."""

import re
from collections.abc import Iterator

from scarlog.history.records import Link, Noted
from scarlog.history.traces import unpacked

RECENT_DAYS = 30
_DAY = 86_400
_LEAST_SHARE = 0.2  # of the lines that the one wrote, or that the other replaced


def with_todays_names(commits: list[Noted]) -> list[Noted]:
    """`commits` are oldest first, and so is the result."""
    today: dict[str, str] = {}
    renamed = []
    for commit in reversed(commits):
        if not today.keys().isdisjoint(commit.files + commit.tests):
            files = tuple(today.get(path, path) for path in commit.files)
            tests = tuple(today.get(path, path) for path in commit.tests)
            commit = commit._replace(files=files, tests=tests)
        renamed.append(commit)
        if commit.renames:
            today.update({old: today.get(new, new) for old, new in commit.renames})
    return renamed[::-1]


def refixes(fixes: list[Noted]) -> Iterator[Link]:
    """Each fix that changes lines of a recent one, with the one that wrote most of them."""
    writers: dict[str, dict[int, Noted]] = {}
    for fix in fixes:
        earlier: list[Noted] = []
        for path, wrote, replaced in zip(fix.files, fix.wrote, fix.replaced, strict=True):
            by_line = writers.setdefault(path, {})
            earlier += [by_line.pop(line) for line in unpacked(replaced) if line in by_line]
            by_line.update(dict.fromkeys(unpacked(wrote), fix))
        recent = [one.id for one in earlier if fix.time - one.time <= RECENT_DAYS * _DAY]
        if not recent:
            continue
        main = max(recent, key=recent.count)
        written = next(one.wrote for one in earlier if one.id == main)
        # Two large fixes may have a line in common by chance.
        if recent.count(main) >= _LEAST_SHARE * min(_count(written), _count(fix.replaced)):
            yield Link(fix.id, main, fix.day)


def _count(checksums: tuple[bytes, ...]) -> int:
    return len(unpacked(b"".join(checksums)))


def reverts(commits: list[Noted]) -> Iterator[Link]:
    """A squash or a rebase changes a hash, so a fix is also known by its subject and its number."""
    wanted = {name for commit in commits for name in commit.reverts}
    lengths = {len(name) for name in wanted if re.fullmatch("[0-9a-f]+", name)}
    fixes: dict[str, str] = {}
    for commit in commits if wanted else ():
        for fix in dict.fromkeys(fixes[name] for name in commit.reverts if name in fixes):
            yield Link(commit.id, fix, commit.day)
        if commit.files:
            title, mark, number = commit.subject.rpartition(" (#")
            names = [commit.subject, *(commit.id[:length] for length in lengths)]
            names += [title, f"#{number.rstrip(')')}"] if mark else []
            fixes.update(dict.fromkeys(wanted.intersection(names), commit.id))
