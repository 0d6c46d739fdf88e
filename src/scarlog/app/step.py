"""What the commands that install or remove something report."""

from typing import NamedTuple


class Step(NamedTuple):
    """`done` is False for something that was skipped, or that the user has to finish."""

    text: str
    done: bool = True
    failed: bool = False  # the command could not do what it was asked to
