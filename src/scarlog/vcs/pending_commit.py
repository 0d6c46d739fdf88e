"""The commit that is being made, as git's commit-msg hook sees it."""

import os
import re

from scarlog.vcs.history import PLAIN_DIFF, Commit, commits
from scarlog.vcs.repo import Repo

# `git commit --verbose` puts the diff below this line.
_SCISSORS_LINE = r"(?m)^\S+ -{24} >8 -{24}$"
_NO_EDITOR = ":"  # git gives its hooks this GIT_EDITOR when it has opened none


def pending_commit(repo: Repo, message: str, paths: tuple[str, ...]) -> Commit:
    """`message` is the raw text that git hands to the hook, and `paths` are what is staged."""
    message = re.split(_SCISSORS_LINE, message)[0]
    if _strips_comments(repo):
        mark = _comment_mark(repo)
        message = "\n".join(line for line in message.split("\n") if not line.startswith(mark))
    is_merge = os.path.exists(os.path.join(repo.git_dir, "MERGE_HEAD"))
    return Commit("", message, paths, is_merge, ("--cached",), repo.commit_id("HEAD"))


def message_file(repo: Repo) -> str:
    """`git merge` has a file of its own, and leaves that of the last `git commit` as it was."""
    usual = repo.git_path("COMMIT_EDITMSG")
    existing = filter(os.path.exists, (usual, repo.git_path("MERGE_MSG")))
    return max(existing, key=os.path.getmtime, default=usual)


def _strips_comments(repo: Repo) -> bool:
    """By default git strips them only from a message that was edited, so `-m '#12 Add'` stays."""
    cleanup = repo.try_git("config", "commit.cleanup") or "default"
    if cleanup == "default":
        return repo.env.get("GIT_EDITOR") != _NO_EDITOR
    return cleanup == "strip"


def _comment_mark(repo: Repo) -> str:
    settings = repo.try_git("config", "--get-regexp", r"^core\.comment(char|string)$")
    if not settings:
        return "#"
    return settings.split()[-1].replace("auto", "#")


def is_in_commit(repo: Repo) -> bool:
    """Whether one of git's commit hooks has started us."""
    return "GIT_INDEX_FILE" in repo.env


def with_amended(repo: Repo, pending: Commit) -> Commit:
    """The commit with HEAD's changes too, if `git commit --amend` is known to be replacing HEAD.

    Git does not tell its hooks, so the flag is read from its command line. That takes Linux's
    /proc. Elsewhere an amend is judged as a new commit on top of HEAD.
    """
    if not is_in_commit(repo) or b"--amend" not in _commit_command_line():
        return pending
    [head] = commits(repo, "-1", "HEAD")
    sides = ("--cached", head.sides[0])
    paths = repo.git_rows("diff", *PLAIN_DIFF, "-z", "--name-only", "--no-renames", *sides, "--")
    return Commit("", pending.message, tuple(paths), head.is_merge, sides, head.parent)


def _commit_command_line() -> list[bytes]:
    """That of the nearest `git commit` among the processes above us."""
    process_id = os.getppid()
    try:
        while True:
            with open(f"/proc/{process_id}/cmdline", "rb") as stream:
                program, *arguments = stream.read().split(b"\0")
            if os.path.basename(program) == b"git" and b"commit" in arguments:
                return arguments
            with open(f"/proc/{process_id}/status", "rb") as stream:
                process_id = int(re.findall(rb"(?m)^PPid:\s*(\d+)", stream.read())[0])
    except OSError:  # the first process has no parent, and other systems have no /proc
        return []
