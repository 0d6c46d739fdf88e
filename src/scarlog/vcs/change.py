"""The change under review: what the files were, what they are, and the commits in between."""

from functools import cached_property

from scarlog.vcs.history import Commit, commits, merge_base
from scarlog.vcs.patch import Patch
from scarlog.vcs.pending_commit import pending_commit
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import Snapshot, at_revision, differing_paths, staged
from scarlog.vcs.work_tree import WorkTree


class Change:
    """`after` is what gets checked. The earlier state is read only when a check asks for it."""

    def __init__(self, after: Snapshot, base: str = "HEAD", head: str = "") -> None:
        """`head` is the commit that `after` shows. It is empty for the work tree and the index."""
        self.head = head
        self.after = after
        self.repo = after.repo
        self.commits: list[Commit] = []
        self.target: str | None = None  # of a pull request: the tip of the branch that it goes into
        self.title = ""  # of a pull request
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
        changed = differing_paths(self.before, self.after)
        if isinstance(self.after, WorkTree):
            changed.update(self.repo.git_rows("ls-files", "-z", "--modified"))
        return changed

    @property
    def is_staged(self) -> bool:
        return not self.head and not isinstance(self.after, WorkTree)

    @cached_property
    def patch(self) -> Patch:
        sides = [str(self.base)]
        if self.is_staged:
            sides.insert(0, "--cached")
        elif self.head:
            sides.append(self.head)
        return Patch(self.before, self.after, tuple(sides))


def uncommitted(repo: Repo) -> Change:
    return Change(WorkTree(repo))


def to_be_committed(repo: Repo, message: str | None = None) -> Change:
    change = Change(staged(repo))
    if message is not None:
        change.commits = [pending_commit(repo, message, tuple(sorted(change.paths)))]
    return change


def pull_request(repo: Repo, base: str, title: str = "") -> Change:
    start = merge_base(repo, base)
    change = Change(at_revision(repo, "HEAD"), start, "HEAD")
    change.target = repo.commit_id(base)
    change.title = title
    change.commits = commits(repo, "--topo-order", f"{start}..HEAD", f"^{change.target}")
    return change
