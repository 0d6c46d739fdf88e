"""Finding the commit that a version of a file comes from, while git is merging it."""

import os
import re

from scarlog.base.files import read_if_present
from scarlog.base.system_text import bytes_of, text_of
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import Snapshot, at_revision

_MOST_COMMITS = 20_000  # the newest; it bounds the time in a long history
_MERGED_HEAD = "GITHEAD_"  # `git merge` sets this variable, with a commit id after it
# Files in git's folder that name commits to which no ref or reflog may lead.
_UNREFERENCED = (
    "FETCH_HEAD",
    "rebase-merge/autostash",
    "rebase-apply/autostash",
)


def commit_with_file(repo: Repo, path: str, data: bytes) -> str | None:
    """A commit in which the file has these bytes: a side of the merge, or one that wrote them."""
    blob = repo.git("hash-object", "--stdin", stdin=data).strip()
    heads = [name.removeprefix(_MERGED_HEAD) for name in repo.env if name.startswith(_MERGED_HEAD)]
    for head in ("HEAD", *heads):
        if repo.try_git("rev-parse", "--quiet", "--verify", f"{head}:{path}") == blob:
            return head

    limit = f"--max-count={_MOST_COMMITS}"
    starts = ("--all", "--reflog", "MERGE_AUTOSTASH", *heads, *_unreferenced_commits(repo))
    commits = repo.git("rev-list", limit, "--ignore-missing", *starts, "--")
    # Only trees are read, so a partial clone fetches no blobs. `-m`, as a stash is a merge.
    options = ("--stdin", "-r", "-m", "--root", "--no-renames")
    changes = repo.git("diff-tree", *options, "--", path, stdin=bytes_of(commits))
    # A commit's id has a line of its own, above `:MODE MODE OLD NEW STATUS<tab>PATH`.
    writers = re.findall(rf"(?m)^(\w+)\n:\d+ \d+ \w+ {blob} ", changes)
    return writers[0] if writers else None


def _unreferenced_commits(repo: Repo) -> list[str]:
    commits = []
    for name in _UNREFERENCED:
        text = text_of(read_if_present(os.path.join(repo.git_dir, name)) or b"")
        commits += re.findall(r"(?m)^[0-9a-f]{40,64}", text)
    return commits


def with_stashed_files(repo: Repo, commit: str) -> Snapshot:
    """The files of a commit. `git stash -u` keeps the untracked ones in a third parent."""
    entries = at_revision(repo, commit).entries
    third_parent = repo.commit_id(f"{commit}^3")
    if third_parent and not repo.commit_id(f"{third_parent}^"):  # an octopus's has a history
        entries = at_revision(repo, third_parent).entries | entries
    return Snapshot(repo, entries)
