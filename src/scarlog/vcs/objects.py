"""Reading many blobs through one `git cat-file --batch`."""

import subprocess
import weakref

from scarlog.base.errors import Unreadable
from scarlog.base.files import too_large
from scarlog.base.git_env import git_command, git_environment
from scarlog.vcs.repo import Repo


class Blobs:
    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, object_id: str, limit: int) -> bytes:
        process = self._running_process()
        assert process.stdin and process.stdout
        process.stdin.write(f"{object_id}\n".encode())
        process.stdin.flush()
        header = process.stdout.readline().split()  # `ID TYPE SIZE`, or `ID missing`
        if len(header) != 3:
            raise Unreadable(
                "git does not have the file's content",
                "fetch the missing objects, or run `git fsck`",
            )
        size = int(header[2])
        if size > limit:
            _stop(process)  # quicker than reading past the blob
            self._process = None
            raise too_large(size, limit)
        return process.stdout.read(size + 1)[:-1]  # git adds a newline

    def _running_process(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            self._process = subprocess.Popen(
                git_command("cat-file", "--batch"),
                cwd=self._repo.root,
                env=git_environment(self._repo.env),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
            weakref.finalize(self, _stop, self._process)
        return self._process


def _stop(process: subprocess.Popen[bytes]) -> None:
    with process:
        process.kill()
