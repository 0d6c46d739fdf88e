"""The time limit on one run of a hook."""

import signal


class PastDeadline(BaseException):
    """Not an Exception, so that no handler catches it."""


def _give_up(*_: object) -> None:
    raise PastDeadline


def set_deadline(seconds: float) -> None:
    """0 lifts it. Windows has no such timer, and there the agent's own time-out is the deadline."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, _give_up)
        signal.setitimer(signal.ITIMER_REAL, seconds)
