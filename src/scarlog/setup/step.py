"""What the commands that install or remove something report."""

from typing import NamedTuple

from scarlog.base.encoding import Decoded
from scarlog.render.backups import back_up
from scarlog.vcs.repo import Repo


class Step(NamedTuple):
    """`done` is False for something that was skipped, or that the user has to finish."""

    text: str
    done: bool = True
    failed: bool = False  # the command could not do what it was asked to


def back_up_edits(repo: Repo, path: str, file: Decoded | None, edited: list[str]) -> list[Step]:
    """Back the file up if edited lines are about to go from it, and say so."""
    if not file or not edited:
        return []
    return [Step(back_up(repo, path, file, edited).text, done=False)]


def left_for_outside(what: str, place: str) -> Step:
    text = f"{what}: {place} is read-only. Run `scarlog init` again outside the sandbox"
    return Step(text, done=False)
