"""When records arrived, and with which changes."""

import os
import re
from collections.abc import Iterator

from scarlog.base.encoding import Decoded, searchable
from scarlog.base.errors import Unreadable
from scarlog.base.layout import INSTRUCTION_LIMIT, YAML_ENDINGS
from scarlog.base.system_text import to_system
from scarlog.vcs.history import PLAIN_DIFF
from scarlog.vcs.objects import Blobs
from scarlog.vcs.repo import Repo

_LOG = ("log", *PLAIN_DIFF, "--root", "--no-show-signature", "--no-follow")


def arrival(repo: Repo, path: str) -> tuple[str, str] | None:
    """The commit that brought a file, through any renames, and the path that it had then."""
    start = "HEAD"
    # Not `--follow`, which takes a new entry for a copy of any old one that is much like it.
    while commit := repo.ask(
        *_LOG,
        "-1",
        "--no-renames",
        "--diff-filter=A",
        "--format=%H",
        start,
        "--",
        f":(literal){path}",
    ):
        moves = repo.git(
            "diff-tree",
            "-r",
            "-z",
            "-M",
            "--diff-filter=R",
            "--no-commit-id",
            "--name-status",
            commit,
        )
        parts = moves.split("\0")
        earlier = dict(zip(parts[2::3], parts[1::3], strict=False)).get(path)
        if earlier is None:
            return commit, path
        start, path = f"{commit}^", earlier
    return None


def parents(repo: Repo, commit: str) -> list[str]:
    """As the commit names them, even where a shallow clone lacks them."""
    return re.findall(
        r"(?m)^parent (\w+)$", repo.git("cat-file", "commit", commit).partition("\n\n")[0]
    )


def days_added(repo: Repo) -> dict[str, str]:
    """The day on which each YAML file was first committed, by its name without the folder."""
    files = [f"*{ending}" for ending in YAML_ENDINGS]
    return {
        path.rpartition("/")[2]: day
        for path, day in _changes(repo, "%as", "--diff-filter=A", "--", *files)
    }


def last_changed(repo: Repo, folder: str) -> dict[str, float]:
    """When each file below a folder was last committed. A file with changes that are not committed is left out."""
    pathspec = f":(literal){folder}"
    times: dict[str, float] = {}
    for path, seconds in _changes(repo, "%ct", "--", pathspec):
        times.setdefault(path, float(seconds))
    edited = (
        repo.ask("diff", "-z", "--name-only", "--no-relative", "HEAD", "--", pathspec) or ""
    ).split("\0")
    return {path: seconds for path, seconds in times.items() if path not in edited}


def _changes(repo: Repo, placeholder: str, *selection: str) -> Iterator[tuple[str, str]]:
    """Each path of each selected commit, the newest first, with what `git log` prints for the placeholder."""
    log = repo.ask(
        *_LOG, "-z", "--no-renames", "--name-only", f"--format=%x00{placeholder}", *selection
    )
    for record in f"\0{log or ''}".split("\0\0")[1:]:
        value, *paths = record.split("\0")
        for path in filter(None, paths):
            yield path.removeprefix("\n"), value


def days_written(repo: Repo, folder: str) -> dict[str, str]:
    """The day on which each `id:` first appeared in a folder's files."""
    log = repo.ask(*_LOG, "-p", "-U0", "--format=%x00%as", "--", f":(literal){folder}") or ""
    added = re.compile(r"""(?m)^\+(?:.*[\s{,])?["']?(?:id|use)["']?:\s*["']?([^\s"',}]+)""")
    return {name: record[:10] for record in log.split("\0") for name in added.findall(record)}


def diff_of(repo: Repo, commit: str, paths: list[str]) -> str:
    names = [f":(literal){path}" for path in paths]
    return repo.git(
        "diff-tree", *PLAIN_DIFF, "-p", "--root", "--no-commit-id", commit, "--", *names
    )


def work_trees(repo: Repo) -> list[str]:
    """The root of each work tree of the repository. The longest comes first, since one can lie inside another."""
    listed = re.findall(r"(?m)^worktree (.+)$", repo.git("worktree", "list", "--porcelain"))
    return sorted(
        {repo.root, *(os.path.normpath(to_system(root)) for root in listed)}, key=len, reverse=True
    )


def text_in_commit(repo: Repo, commit: str, path: str) -> str:
    """One file's text, with LF line ends, without listing the commit's other files. Raises Unreadable."""
    return Decoded(searchable(Blobs(repo).read(f"{commit}:{path}", INSTRUCTION_LIMIT))).plain


def committed_lines(repo: Repo, path: str) -> list[str]:
    """A file's lines in HEAD. There are none if it cannot be read there."""
    try:
        return text_in_commit(repo, "HEAD", path).split("\n")
    except (Unreadable, OSError):
        return []
