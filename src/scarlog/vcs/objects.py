"""Reading many blobs through one `git cat-file --batch`."""

import subprocess
import weakref
from collections.abc import Container

from scarlog.base.errors import Unreadable
from scarlog.base.files import too_large
from scarlog.base.git_env import git_command, git_environment
from scarlog.base.layout import MIB
from scarlog.base.system_text import bytes_of
from scarlog.vcs.repo import Repo


class MissingObject(Unreadable):
    def __init__(self) -> None:
        remedy = "fetch the missing objects, or run `git fsck`"
        super().__init__("git does not have the file's content", remedy)


class Blobs:
    def __init__(self, repo: Repo, absent: Container[str] = ()) -> None:
        """`absent` are objects that a partial clone lacks. Git would end at each of them."""
        self._repo = repo
        self._absent = absent
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, name: str, limit: int) -> bytes:
        """`name` is an object's id, or `REVISION:PATH`."""
        if name in self._absent:
            raise MissingObject
        if "\n" in name or "\0" in name:
            raise MissingObject  # git reads one name from each line
        process = self._running_process()
        assert process.stdin and process.stdout
        process.stdin.write(bytes_of(f"{name}\n"))
        process.stdin.flush()
        header = process.stdout.readline().split()  # `ID TYPE SIZE`, or `NAME missing`
        if not header:  # git gave up, as it does in a partial clone that may not fetch
            self._end(process)
        if not header or not header[-1].isdigit():
            raise MissingObject
        size = int(header[-1])
        if size > limit:
            self._end(process)  # quicker than reading past the blob
            raise too_large(size, limit)
        return process.stdout.read(size + 1)[:-1]  # git adds a newline

    def has(self, name: str) -> bool:
        try:
            self.read(name, MIB)
        except MissingObject:
            return False
        except Unreadable:  # it is too large
            pass
        return True

    def _end(self, process: subprocess.Popen[bytes]) -> None:
        _stop(process)
        self._process = None

    def _running_process(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            self._process = subprocess.Popen(
                git_command("cat-file", "--batch"),
                cwd=self._repo.root,
                env=git_environment(self._repo.env),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            weakref.finalize(self, _stop, self._process)
        return self._process


def _stop(process: subprocess.Popen[bytes]) -> None:
    with process:
        process.kill()
