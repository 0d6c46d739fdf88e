"""Reading what the hooks have done."""

import time
from collections.abc import Iterator

from scarlog.local.log import LogLine, latest_log_lines
from scarlog.local.opening import local_state
from scarlog.vcs.repo import Repo

_POLL_SECONDS = 0.25


def log_lines(repo: Repo, limit: int = 0, routine: bool = False, after: int = 0) -> list[LogLine]:
    """The latest lines, oldest first. `routine` adds the calls that nothing objected to."""
    with local_state(repo) as state:
        return latest_log_lines(state, limit, routine, after)


def follow_log(repo: Repo, limit: int, routine: bool) -> Iterator[LogLine]:
    """The latest lines, and then each new one, without end."""
    last_id = 0
    while True:
        for line in log_lines(repo, limit, routine, after=last_id):
            last_id = line.id or 0
            yield line
        limit = 0
        time.sleep(_POLL_SECONDS)
        if not log_lines(repo, 1, routine=True, after=last_id - 1):
            last_id = 0  # the file was replaced, and its ids start again
