"""The time limit on one run of a hook."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # `signal` builds its enums at each start


class PastDeadline(BaseException):
    """Not an Exception, so that no handler catches it."""


def _give_up(*_: object) -> None:
    raise PastDeadline


def set_deadline(seconds: float) -> None:
    """0 lifts it. Where there is no such timer, Claude Code's own time-out is the deadline."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, _give_up)
        signal.setitimer(signal.ITIMER_REAL, seconds)
