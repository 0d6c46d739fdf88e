"""Running a regex that a user wrote. One such as `(a+)+$` can take years, so each run has a time limit.

Hooks use this module too, so it imports next to nothing.
"""

import re
import sys

from scarlog.base.errors import Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # `signal` builds its enums at each start

_SECONDS = 0.5
_CHARACTERS_A_SECOND = 1_000_000
_REHEARSAL = (
    "import marshal, re, sys; pattern, flags, texts = marshal.load(sys.stdin.buffer); "
    "[list(re.finditer(pattern, text, flags)) for text in texts]"
)


class TooSlow(Unreadable):
    def __init__(self, pattern: str) -> None:
        remedy = "remove repetition that nests or overlaps, as in `(a+)+` or `.*.*`"
        super().__init__(f"the regex `{pattern[:80]}` takes too long, and was stopped", remedy)


def search(pattern: str, text: str, flags: int = 0) -> re.Match[str] | None:
    """`re.search`, but it raises TooSlow in place of hanging."""
    return next((found for _, found in find_all(pattern, [text], flags)), None)


def find_all(pattern: str, texts: list[str], flags: int = 0) -> list[tuple[int, re.Match[str]]]:
    """Every match in every text, with that text's index. Raises TooSlow.

    The limit is on processor time and grows with the input, so neither a busy machine nor a large change trips it.
    """
    regex = re.compile(pattern, flags)
    seconds = _SECONDS + sum(map(len, texts)) / _CHARACTERS_A_SECOND

    def run() -> list[tuple[int, re.Match[str]]]:
        return [
            (n, found)
            for n, text in enumerate(texts)
            if regex.search(text)
            for found in regex.finditer(text)
        ]

    def stop(*_: object) -> None:
        raise TooSlow(pattern)

    try:
        earlier = signal.signal(signal.SIGVTALRM, stop)
    except (AttributeError, ValueError):  # Windows, or not the main thread
        _rehearse(pattern, flags, texts, seconds)
        return run()
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        return run()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


def _rehearse(pattern: str, flags: int, texts: list[str], seconds: float) -> None:
    """Without a signal, a search cannot be interrupted. A child process, which can be, tries it first."""
    import marshal
    import subprocess

    job = marshal.dumps((pattern, int(flags), texts))
    try:
        subprocess.run(
            [sys.executable, "-IS", "-c", _REHEARSAL],
            input=job,
            capture_output=True,
            timeout=seconds + 2,
        )
    except subprocess.TimeoutExpired:
        raise TooSlow(pattern) from None


def required_text(pattern: str) -> str:
    """Text that every match holds, in lower case, or nothing. Testing for it is far cheaper than compiling."""
    runs = [""]
    for operation, value in sys.modules["re._parser"].parse(pattern):
        if str(operation) == "LITERAL" and value < 128:
            runs[-1] += chr(value).lower()
        else:
            runs.append("")
    return max(runs, key=len)
