"""The folders of one work tree, and where scarlog's local state lives in them."""

import os

from scarlog.base.system_text import to_system


class GitFolders:
    def __init__(self, root: str, git_dir: str, common_dir: str) -> None:
        self.root = root
        self.git_dir = git_dir  # this work tree's own
        self.common_dir = common_dir  # shared by linked work trees

    @property
    def head_log(self) -> str:
        """A file that changes with each commit, checkout and pull. Only its stamp means anything.

        A reftable repository keeps its reflogs in tables, and lists those anew for each update.
        """
        tables = os.path.join(self.git_dir, "reftable", "tables.list")
        if os.path.exists(tables):
            return tables
        return os.path.join(self.git_dir, "logs", "HEAD")

    def local(self, *names: str) -> str:
        """A path in the local state that all work trees of the repository share."""
        return os.path.join(self.common_dir, "scarlog", *names)

    def private(self, *names: str) -> str:
        """A path in the local state of this work tree alone."""
        return os.path.join(self.git_dir, "scarlog", *names)

    def on_disk(self, path: str) -> str:
        """Where a path from the root is, in the system's spelling."""
        return os.path.join(self.root, *to_system(path).split("/"))
