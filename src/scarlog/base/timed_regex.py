"""Running a regex that a user wrote. One such as `(a+)+$` can take years, so each run is timed."""

import re
import signal
from itertools import compress

from scarlog.base.errors import Unreadable

# A match, and the index of the text that it is in.
IndexedMatch = tuple[int, re.Match[str]]

_PLAIN_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_- "
_BASE_SECONDS = 0.5
_CHARACTERS_A_SECOND = 1_000_000
# To `re`, `{e}` and `{i<3}` are plain text. To the `regex` package they ask for a fuzzy match.
_FUZZY_BRACE = r"(\\.)|\{(?=[\d<=]*[deis])"


class TooSlow(Unreadable):
    def __init__(self, pattern: str) -> None:
        super().__init__(
            f"the regex `{pattern[:80]}` takes too long, and was stopped",
            "remove repetition that nests or overlaps, as in `(a+)+` or `.*.*`",
        )


def search(pattern: str, text: str, flags: int = 0) -> re.Match[str] | None:
    """`re.search`, but it raises TooSlow in place of hanging."""
    for _, match in find_all(pattern, [text], flags):
        return match
    return None


def find_all(pattern: str, texts: list[str], flags: int = 0) -> list[IndexedMatch]:
    """Every match in every text. Raises TooSlow.

    Only a signal can stop `re`. Where there is none, the `regex` package takes its place.
    """

    def stop(*_: object) -> None:
        raise TooSlow(pattern)

    if not flags & (re.IGNORECASE | re.VERBOSE):
        start = _literal_start(pattern)
        if not any(start in text for text in texts):  # compiling takes longer than most searches
            return []
    compiled = re.compile(pattern, flags)
    try:
        earlier_handler = signal.signal(signal.SIGVTALRM, stop)
    except (AttributeError, ValueError):  # on Windows, and off the main thread
        return find_all_with_regex_package(pattern, texts, flags)
    matches: list[IndexedMatch] = []
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, _time_limit(texts))
        # `search` is quicker than `finditer` on the many texts with no match.
        for index in compress(range(len(texts)), map(compiled.search, texts)):
            matches += [(index, match) for match in compiled.finditer(texts[index])]
        return matches
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier_handler)


def _literal_start(pattern: str) -> str:
    """Text that every match holds. It may be empty."""
    if "|" in pattern:
        return ""
    pattern = pattern.removeprefix("^").removeprefix("\\b")
    rest = pattern.lstrip(_PLAIN_CHARACTERS)
    start = pattern[: len(pattern) - len(rest)]
    return start[:-1] if rest.startswith(("?", "*", "{", "(?#")) else start


def find_all_with_regex_package(
    pattern: str, texts: list[str], flags: int = 0
) -> list[IndexedMatch]:
    """Like `find_all`. The package is slow to import, and quick on very long texts."""
    import time
    from typing import Any

    import regex

    escaped = re.sub(_FUZZY_BRACE, lambda found: found[1] or r"\{", pattern)
    compiled: Any = regex.compile(escaped, flags)  # its matches have the interface of `re`'s
    deadline = time.process_time() + _time_limit(texts)
    matches: list[IndexedMatch] = []
    try:
        for index, text in enumerate(texts):
            seconds_left = max(deadline - time.process_time(), 0)
            for match in compiled.finditer(text, timeout=seconds_left):
                matches.append((index, match))
    except TimeoutError:
        raise TooSlow(pattern) from None
    return matches


def _time_limit(texts: list[str]) -> float:
    """It is processor time and grows with the input, so a busy machine does not trip it."""
    return _BASE_SECONDS + sum(map(len, texts)) / _CHARACTERS_A_SECOND
