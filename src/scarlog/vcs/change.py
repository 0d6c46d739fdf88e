"""The change under review: what the files were, what they are, and the commits in between."""

import re
from functools import cached_property

from scarlog.vcs.history import PLAIN_DIFF, Commit, commits, merge_base, pending_commit
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import Snapshot, at_revision, staged
from scarlog.vcs.work_tree import WorkTree


class Change:
    """`after` is what gets checked. The earlier state is read only when a check asks for it."""

    def __init__(self, after: Snapshot, base: str = "HEAD") -> None:
        self.after = after
        self.repo = after.repo
        self.commits: list[Commit] = []
        self._base = base

    @cached_property
    def base(self) -> str | None:
        return self.repo.commit_id(self._base)

    @cached_property
    def before(self) -> Snapshot:
        return at_revision(self.repo, self.base)

    @cached_property
    def paths(self) -> set[str]:
        """Every path that is added, changed or removed."""
        old, new = self.before.entries, self.after.entries
        changed = {path for path in old.keys() | new.keys() if old.get(path) != new.get(path)}
        if isinstance(self.after, WorkTree):
            changed.update(self.repo.git("ls-files", "-z", "--modified").split("\0")[:-1])
        return changed


def uncommitted(repo: Repo) -> Change:
    return Change(WorkTree(repo))


def to_be_committed(repo: Repo, message: str | None = None) -> Change:
    change = Change(staged(repo))
    if message is not None:
        change.commits = [pending_commit(repo, message, tuple(sorted(change.paths)))]
    return change


def pull_request(repo: Repo, base: str) -> Change:
    start = merge_base(repo, base)
    change = Change(at_revision(repo, "HEAD"), start)
    change.commits = commits(repo, f"{start}..HEAD", f"^{repo.commit_id(base)}")
    return change


def added_lines(change: Change, path: str) -> dict[int, str]:
    """The lines that the change adds to one file, by line number. Empty for a binary file."""
    if path not in change.after:
        return {}
    if path not in change.before:
        data = change.after.read(path)
        return {} if b"\0" in data else dict(enumerate(data.decode("utf-8", "replace").split("\n"), 1))
    if isinstance(change.after, WorkTree):
        sides = [str(change.base), "--", f":(literal){path}"]
    else:
        sides = [change.before.entries[path][7:], change.after.entries[path][7:]]
    added, number = {}, 0
    for line in change.repo.git("diff", *PLAIN_DIFF, "-U0", "--inter-hunk-context=0", *sides).split("\n"):
        if hunk := re.match(r"@@ -\S+ \+(\d+)", line):
            number = int(hunk.group(1))
        elif number and line.startswith("+"):
            added[number] = line[1:]
            number += 1
    return added
