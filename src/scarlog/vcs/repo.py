"""Finding a repository and running git in it.

These are the queries behind `check`, which runs on every commit, so they call git directly:
importing GitPython takes longer than the rest of a small check.
"""

import os
import re
import subprocess
from collections.abc import Callable, Iterable
from typing import TypeVar

from scarlog.base.digests import digest
from scarlog.base.errors import ScarlogError
from scarlog.base.files import remove_file, write_atomic
from scarlog.base.git_env import environment_for_other_repo, git_command, git_environment
from scarlog.base.git_folders import GitFolders
from scarlog.base.layout import folders_above
from scarlog.base.private_files import close_to_others
from scarlog.base.read_only import ReadOnly, is_read_only
from scarlog.base.system_text import as_git_path, bytes_of, text_of, to_system
from scarlog.base.text import listing
from scarlog.vcs.known_trees import remember_work_tree
from scarlog.vcs.spare_state import keep_locally

T = TypeVar("T")

_INSTALL_GIT = "install git 2.31 or newer"
_BACKUP_DIGEST_LENGTH = 8


def run_git(
    folder: str, env: dict[str, str], *args: str, stdin: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    try:
        command = git_command(*map(to_system, args))
        env = git_environment(env)
        return subprocess.run(command, cwd=folder, env=env, input=stdin, capture_output=True)
    except FileNotFoundError:
        raise ScarlogError("git is not installed, or is not on PATH", _INSTALL_GIT) from None


def _error_message(done: subprocess.CompletedProcess[bytes]) -> str:
    return text_of(done.stderr).strip().removeprefix("fatal: ")


def refuse_other_owner(done: subprocess.CompletedProcess[bytes]) -> None:
    """Raises if git failed because another user owns the repository, as in a container's mount."""
    advice = re.search(r"git config --global --add safe\.directory (.+)", text_of(done.stderr))
    if advice:
        raise ScarlogError(
            f"git refuses to read {advice[1]}, because another user owns it",
            f"if you trust that user, run `{advice[0]}`",
        )


def split_rows(output: str) -> list[str]:
    """With `-z`, git ends each row with a NUL."""
    return output.split("\0")[:-1]


class Repo(GitFolders):
    def __init__(self, root: str, git_dir: str, common_dir: str, env: dict[str, str]) -> None:
        super().__init__(root, git_dir, common_dir)
        self.env = env  # git gets it through `git_environment`

    def with_variables(self, **variables: str) -> "Repo":
        return Repo(self.root, self.git_dir, self.common_dir, {**self.env, **variables})

    @property
    def offline(self) -> "Repo":
        """In a partial clone, git then fails on an object that it would otherwise fetch."""
        return self.with_variables(GIT_NO_LAZY_FETCH="1", GIT_ALLOW_PROTOCOL="none")

    @property
    def main_root(self) -> str | None:
        """For a linked work tree, the root of the main one."""
        if self.git_dir == self.common_dir:
            return None
        return os.path.dirname(self.common_dir)

    @property
    def shallow_file(self) -> str:
        """Where a shallow clone lists the commits whose parents it lacks."""
        return os.path.join(self.common_dir, "shallow")

    def git(self, *args: str, stdin: bytes = b"") -> str:
        done = run_git(self.root, self.env, *args, stdin=stdin)
        if done.returncode:
            remedy = "see what `git status` says of this repository"
            while args[0] == "-c":  # settings come before the command's name
                args = args[2:]
            raise ScarlogError(f"`git {args[0]}` failed: {_error_message(done)}", remedy)
        return text_of(done.stdout)

    def git_rows(self, *args: str) -> list[str]:
        """The output of a command that is given `-z`."""
        return split_rows(self.git(*args))

    def git_during(self, args: tuple[str, ...], work: Callable[[], T]) -> tuple[str, T]:
        """Git's output, and the result of other work that is done while git runs."""
        with subprocess.Popen(
            git_command(*args),
            cwd=self.root,
            env=git_environment(self.env),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as process:
            result = work()
            output, _ = process.communicate()
        if process.returncode:
            return self.git(*args), result  # run again, to raise with git's message
        return text_of(output), result

    def try_git(self, *args: str, stdin: bytes = b"") -> str | None:
        """The output without its last newline, or None where git answers no by its exit code."""
        done = run_git(self.root, self.env, *args, stdin=stdin)
        return None if done.returncode else text_of(done.stdout).removesuffix("\n")

    def commit_id(self, revision: str) -> str | None:
        return self.try_git(
            "rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        )

    def ignored(self, paths: list[str]) -> set[str]:
        """Those of the paths that git ignores, whether or not they exist.

        A tracked path is never ignored.
        """
        if not paths:
            return set()
        question = bytes_of("".join(f"./{path}\0" for path in paths))
        done = run_git(self.root, self.env, "check-ignore", "-z", "--stdin", stdin=question)
        has_failed = done.returncode > 1  # 1 means that none is ignored
        if has_failed and len(paths) > 1:
            # One path beyond a symlink fails the whole call, so ask about each.
            return {path for path in paths if self.ignored([path])}
        return {path.removeprefix("./") for path in split_rows(text_of(done.stdout))}

    def path_from_root(self, typed: str) -> str | None:
        """A path of the system's as a path from the root, or None if it lies outside.

        The root itself is the empty path.
        """
        folder, name = os.path.split(os.path.abspath(typed))
        place = os.path.join(os.path.realpath(folder), name)
        if not (place + os.sep).startswith(os.path.join(self.root, "")):
            return None
        return as_git_path(place[len(self.root) + 1 :])

    def refuse_broken_link(self, path: str) -> None:
        """A write through one would leave a stray file wherever it points."""
        for name in (*folders_above(path), path):
            place = self.on_disk(name)
            if os.path.islink(place) and not os.path.exists(place):
                message = f"{name} is a link to {os.readlink(place)!r}, which does not exist"
                remedy = "repair or remove the link, or create what it points to"
                raise ScarlogError(message, remedy)

    def refuse_read_only(self, paths: Iterable[str]) -> None:
        """Before the first of several writes, so that none is made without the others."""
        if found := [path for path in paths if is_read_only(self.on_disk(path))]:
            raise ReadOnly(f"nothing was written, because {listing(found)} cannot be")

    def write(self, real: str, data: bytes, executable: bool = False) -> bool:
        """Write a file of the work tree atomically. Returns False if it has these bytes."""
        return write_atomic(self.on_disk(real), data, executable, scratch=self.private())

    def remove(self, real: str) -> None:
        """Remove a file of the work tree, and the folders that this leaves empty."""
        remove_file(self.on_disk(real), self.root)

    def back_up(self, path: str, data: bytes) -> str:
        """Keep a copy of what is about to be overwritten, and return its place."""
        folder = digest(text_of(data))[:_BACKUP_DIGEST_LENGTH]
        name = to_system(path.rpartition("/")[2])
        return keep_locally(self, ("backups", folder, name), data)

    def git_path(self, name: str) -> str:
        """Where git keeps one of its own files, such as `index` or `hooks/pre-commit`."""
        output = self.git("rev-parse", "--path-format=absolute", "--git-path", name)
        return to_system(output.removesuffix("\n"))


def open_repo(start: str | os.PathLike[str] = ".") -> Repo:
    """The repository that holds the folder `start`."""
    folder = os.path.realpath(start)
    if not os.path.isdir(folder):
        raise ScarlogError(f"{folder} is not a folder", "name a folder inside a git repository")
    # In a git hook, the inherited variables say which index is being committed.
    env = dict(os.environ) if folder == os.path.realpath(".") else environment_for_other_repo()
    repo = _find_repo(folder, env)
    if "GIT_DIR" in env:
        repo = _with_true_root(repo)
    for state in {repo.local(), repo.private()}:
        close_to_others(state)
    if repo.main_root:
        remember_work_tree(repo, repo.root)
    return repo


def _find_repo(folder: str, env: dict[str, str]) -> Repo:
    questions = ("--show-toplevel", "--git-dir", "--git-common-dir")
    done = run_git(folder, env, "rev-parse", "--path-format=absolute", *questions)
    if done.returncode:
        refuse_other_owner(done)
        raise _cannot_open(folder, _error_message(done))
    answers = os.fsdecode(done.stdout).removesuffix("\n").split("\n")
    if len(answers) != len(questions):  # git before 2.31 prints `--path-format` back
        raise ScarlogError("this git is too old", _INSTALL_GIT)
    root, git_dir, common_dir = map(os.path.normpath, answers)
    # These may be relative to `folder`, and from now on git runs in the root.
    places = {"GIT_WORK_TREE": root, "GIT_DIR": git_dir, "GIT_COMMON_DIR": common_dir}
    absolute = {name: place for name, place in places.items() if name in env}
    return Repo(root, git_dir, common_dir, env | absolute)


def _cannot_open(folder: str, reason: str) -> ScarlogError:
    message = f"{folder} is not in a git work tree: {reason}"
    if "not a git repository (or any" in reason:
        return ScarlogError(message, "run scarlog inside one, or `git init`")
    if "must be run in a work tree" in reason:
        return ScarlogError(message, "run scarlog in a folder where the files are checked out")
    remedy = "repair what git names, until `git status` works here"
    return ScarlogError(f"git cannot open a repository in {folder}: {reason}", remedy)


def _with_true_root(repo: Repo) -> Repo:
    """Given GIT_DIR alone, git takes the current folder for the root.

    That is what the hooks of a linked work tree get, and a hook may have changed to a sub-folder.
    """
    if "GIT_WORK_TREE" in repo.env or os.path.exists(repo.on_disk(".git")):
        return repo
    try:
        around = _find_repo(repo.root, environment_for_other_repo())
    except ScarlogError:
        return repo
    if around.git_dir != repo.git_dir:
        return repo
    return Repo(around.root, repo.git_dir, repo.common_dir, repo.env)


def repo_in(folders: GitFolders) -> Repo:
    """For a hook. It may run inside `git commit`, whose variables are not meant for it."""
    return Repo(folders.root, folders.git_dir, folders.common_dir, environment_for_other_repo())
