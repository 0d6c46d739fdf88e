"""Reading one revision of another repository, without checking it out."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from scarlog.base.errors import ScarlogError
from scarlog.base.git_env import environment_for_other_repo
from scarlog.base.system_text import text_of
from scarlog.base.text import first_line
from scarlog.vcs.repo import open_repo, refuse_other_owner, run_git
from scarlog.vcs.snapshot import Snapshot, at_revision

# Without `--origin`, the setting `clone.defaultRemoteName` would name the remote.
_CLONE_OPTIONS = ("--quiet", "--no-checkout", "--origin=origin")


@contextmanager
def fetched(url: str, revision: str) -> Iterator[tuple[Snapshot, str]]:
    """The files of a branch, tag or commit, and the commit's id."""
    # Not through GitPython, which cannot take the variables of a git hook out of the environment.
    env = {
        **environment_for_other_repo(),
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh",
    }
    with tempfile.TemporaryDirectory(prefix="scarlog-", ignore_cleanup_errors=True) as folder:
        done = run_git(folder, env, "clone", *_CLONE_OPTIONS, "--", url, ".")
        if done.returncode:
            refuse_other_owner(done)
            reason = first_line(text_of(done.stderr).strip())
            raise ScarlogError(f"the library cannot be fetched: {reason}", "check `library.source`")
        repo = open_repo(folder)
        commit = repo.commit_id(f"origin/{revision}") or repo.commit_id(revision)
        if commit is None:
            raise ScarlogError(
                f"the library has no revision `{revision}`",
                "set `library.rev` to a tag or a commit",
            )
        yield at_revision(repo, commit), commit
