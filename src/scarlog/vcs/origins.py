"""When records arrived, and with which changes."""

import os
import re
from collections.abc import Iterator

from scarlog.base.encoding import Decoded, searchable
from scarlog.base.errors import Unreadable
from scarlog.base.layout import INSTRUCTION_LIMIT, YAML_ENDINGS
from scarlog.base.system_text import to_system
from scarlog.vcs.history import PLAIN_DIFF, parse_log
from scarlog.vcs.objects import Blobs
from scarlog.vcs.repo import Repo, split_rows

_LOG = ("log", *PLAIN_DIFF, "--root", "--no-show-signature", "--no-follow")
# An added line of a diff that sets `id:` or `use:`.
_ADDED_ID = r"""(?mx)
    ^\+ (?:.*[\s{,])?            # anything before the key, as in `- {`
    ["']? (?:id|use) ["']? :\s*
    ["']? ([^\s"',}]+)           # the value
"""


def commit_that_added(repo: Repo, path: str) -> tuple[str, str] | None:
    """The commit that brought a file, through any renames, and the path that it had then."""
    start = "HEAD"
    # Not `--follow`, which takes a new entry for a copy of any old one that is much like it.
    while commit := _last_commit_adding(repo, path, start):
        old_path = _renames_in(repo, commit).get(path)
        if old_path is None:
            return commit, path
        start = f"{commit}^"
        path = old_path
    return None


def _last_commit_adding(repo: Repo, path: str, start: str) -> str | None:
    options = ("-1", "--no-renames", "--diff-filter=A", "--format=%H")
    return repo.try_git(*_LOG, *options, start, "--", _literal(path))


def _renames_in(repo: Repo, commit: str) -> dict[str, str]:
    """The old path of each file that the commit moves, by its new path."""
    return {new: old for old, new in _renames(repo, "diff-tree", "-r", "--no-commit-id", commit)}


def new_names(repo: Repo, commit: str) -> dict[str, str]:
    """Where HEAD has each file that has moved since the commit, by its old path."""
    return dict(_renames(repo, "diff", *PLAIN_DIFF, commit, "HEAD", "--"))


def _renames(repo: Repo, command: str, *arguments: str) -> Iterator[tuple[str, str]]:
    """The old and the new path of each file that one of git's diff commands finds moved."""
    options = ("-z", "--diff-filter=R", "--name-status")
    # A partial clone may lack the content that it takes to see a move with an edit.
    output = repo.try_git(command, "-M", *options, *arguments)
    if output is None:
        output = repo.git(command, "-M100%", *options, *arguments)
    fields = split_rows(output)  # status, old path, new path, and so on
    return zip(fields[1::3], fields[2::3], strict=True)


def commits_touching(repo: Repo, head: str, path: str, words: list[str]) -> list[str]:
    """The latest commits that add or remove a line with one of the words, at or below a path."""
    if not words:
        return []
    pattern = "|".join(re.sub(r"[][.^$*+?(){}|\\]", r"\\\g<0>", word) for word in words)
    options = ("--max-count=50", "--no-renames", "--text", "--format=%H", "-s", f"-G{pattern}")
    return (repo.try_git(*_LOG, *options, head, "--", _literal(path)) or "").split()


def _literal(path: str) -> str:
    """A pathspec in which `*` and `[` mean nothing special."""
    return f":(literal){path}"


def parents(repo: Repo, commit: str) -> list[str]:
    """As the commit names them, even where a shallow clone lacks them."""
    headers = repo.git("cat-file", "commit", commit).partition("\n\n")[0]
    return re.findall(r"(?m)^parent (\w+)$", headers)


def day_written(repo: Repo, commit: str) -> str:
    return repo.git(*_LOG, "-1", "-s", "--format=%as", commit, "--").strip()


def days_added(repo: Repo) -> dict[str, str]:
    """The day on which each YAML file was first committed, by its name without the folder."""
    files = [f"*{ending}" for ending in YAML_ENDINGS]
    additions = _changes(repo, "%as", "--diff-filter=A", "--", *files)
    return {path.rpartition("/")[2]: day for path, day in additions}


def last_changed(repo: Repo, folder: str) -> dict[str, float]:
    """When each file below a folder was last committed. One with uncommitted edits is left out."""
    pathspec = _literal(folder)
    times: dict[str, float] = {}
    for path, seconds in _changes(repo, "%ct", "--", pathspec):
        times.setdefault(path, float(seconds))
    edited = (
        repo.try_git("diff", "-z", "--name-only", "--no-relative", "HEAD", "--", pathspec) or ""
    )
    for path in edited.split("\0"):
        times.pop(path, None)
    return times


def _changes(repo: Repo, placeholder: str, *selection: str) -> Iterator[tuple[str, str]]:
    """Each path of each selected commit, newest first, with git's value for the placeholder."""
    options = ("-z", "--no-renames", "--name-only", f"--format=%x00{placeholder}")
    log = repo.try_git(*_LOG, *options, *selection) or ""
    for value, paths in parse_log(log):
        for path in paths:
            yield path, value


def days_written(repo: Repo, folder: str) -> dict[str, str]:
    """The day on which each `id:` first appeared in a folder's files."""
    options = ("-p", "-U0", "--text", "--format=%x00%as")  # an attribute may call the files binary
    log = repo.try_git(*_LOG, *options, "--", _literal(folder)) or ""
    days = {}
    for record in log.split("\0"):  # newest first, so the oldest day stays
        day = record[: len("YYYY-MM-DD")]
        for name in re.findall(_ADDED_ID, record):
            days[name] = day
    return days


def diff_of(repo: Repo, commit: str, paths: list[str]) -> str:
    """Against the first parent."""
    sides = (f"{commit}^", commit)
    return repo.git("diff-tree", *PLAIN_DIFF, "-p", *sides, "--", *map(_literal, paths))


def work_trees(repo: Repo) -> list[str]:
    """The root of each work tree. The longest comes first, since one can lie inside another."""
    listed = re.findall(r"(?m)^worktree (.+)$", repo.git("worktree", "list", "--porcelain"))
    roots = {repo.root}
    roots.update(os.path.normpath(to_system(root)) for root in listed)
    return sorted(roots, key=len, reverse=True)


def text_in_commit(repo: Repo, commit: str, path: str) -> str:
    """One file's text, with LF line ends, without listing the commit's other files.

    Raises Unreadable.
    """
    data = Blobs(repo).read(f"{commit}:{path}", INSTRUCTION_LIMIT)
    return Decoded(searchable(data)).plain


def committed_lines(repo: Repo, path: str) -> list[str]:
    """A file's lines in HEAD. There are none if it cannot be read there."""
    try:
        return text_in_commit(repo, "HEAD", path).split("\n")
    except (Unreadable, OSError):
        return []
