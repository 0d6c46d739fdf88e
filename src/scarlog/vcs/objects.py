"""Reading many blobs through one `git cat-file --batch`."""

import subprocess
import weakref

from scarlog.base.errors import Unreadable
from scarlog.base.files import too_large
from scarlog.base.git_env import git_program
from scarlog.vcs.repo import Repo


class Blobs:
    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, object_id: str, limit: int) -> bytes:
        if self._process is None:
            pipe = subprocess.PIPE
            command = [git_program(), "cat-file", "--batch"]
            self._process = subprocess.Popen(
                command, cwd=self._repo.root, env=self._repo.env, stdin=pipe, stdout=pipe
            )
            weakref.finalize(self, _stop, self._process)
        process = self._process
        assert process.stdin and process.stdout
        process.stdin.write(f"{object_id}\n".encode())
        process.stdin.flush()
        header = process.stdout.readline().split()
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
        return process.stdout.read(size + 1)[:-1]


def _stop(process: subprocess.Popen[bytes]) -> None:
    with process:
        process.kill()
