"""The commits that wrote the lines of a file."""

import re

from scarlog.vcs.history import Commit, commits
from scarlog.vcs.repo import Repo

_MOST_COMMITS = 700  # their ids have to fit on a command line
_SEARCHED_LENGTH = 40  # of the line; its end is what later edits change most


def commit_that_wrote(repo: Repo, line: str, paths: list[str]) -> Commit | None:
    """The oldest commit that added the line's start to one of these files.

    Blame would name whoever last moved or reformatted the line.
    """
    start = line.strip().lstrip("-*+ ")[:_SEARCHED_LENGTH]
    places = [f":(literal){path}" for path in paths]
    found = repo.offline.try_git("log", "--format=%H", "--no-textconv", f"-S{start}", "--", *places)
    if not start or not found:
        return None
    return commits(repo, "--max-count=1", found.split()[-1])[0]


def files_changed_with_lines(repo: Repo, path: str, most_files: int) -> list[tuple[str, ...]]:
    """For each line of a file, what the commit that last changed it changed.

    Nothing for an uncommitted line, and for a commit of more than `most_files`.
    """
    blame = repo.offline.try_git("blame", "--porcelain", "--", path) or ""
    ids = re.findall(r"(?m)^([0-9a-f]{40,64}) \d+ \d+", blame)
    committed = sorted({commit for commit in ids if commit.strip("0")})[:_MOST_COMMITS]
    paths = {}
    for commit in commits(repo.offline, "--no-walk", *committed) if committed else ():
        if len(commit.paths) <= most_files and commit.parent:
            paths[commit.id] = commit.paths
    return [paths.get(commit, ()) for commit in ids]
