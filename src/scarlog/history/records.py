"""What the history holds, as plain data. Its texts are redacted, and have no control codes."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

MOST_FIXES = 3000  # the latest, among which repeats are looked for
MOST_REPEATS = 100

Meaning = Callable[[list[str]], list[list[float]]]  # from texts to the cosine of each two
Progress = Callable[[str, int, int], None]  # what is being done, how many are done, and of how many


class Noted(NamedTuple):
    """One commit that matters: a fix, a revert, or one that renames files or adds entries."""

    id: str
    rank: int  # later than its parents', and otherwise the time at which it was committed
    time: int
    day: str
    subject: str
    files: tuple[str, ...] = ()  # the shipped files of a fix, and empty for any other commit
    tests: tuple[str, ...] = ()
    wrote: tuple[bytes, ...] = ()  # for each of `files`, checksums of the lines that it added
    replaced: tuple[bytes, ...] = ()  # and of those that it removed
    renames: tuple[tuple[str, str], ...] = ()  # from and to
    entries: tuple[str, ...] = ()  # the ids of those that it adds
    reverts: tuple[str, ...] = ()  # hashes, subjects or numbers such as `#12`
    errors: tuple[str, ...] = ()  # that its message quotes


class Details(NamedTuple):
    """What only repeats and search need of a fix."""

    body: str
    functions: tuple[tuple[str, ...], ...]  # for each of its files
    names: bytes  # checksums of the words in the lines that it changed
    topics: dict[str, str]  # of its subject: how each is written, by its stems
    words: tuple[str, ...]  # the stems at the start of its body


class OldFix(NamedTuple):
    commit: str
    day: str
    subject: str
    files: tuple[str, ...]  # by today's names
    tests: tuple[str, ...]
    time: int
    entries: tuple[str, ...]
    errors: tuple[str, ...]


class Repeat(NamedTuple):
    topic: str
    commits: tuple[str, ...]  # the latest first
    files: tuple[str, ...]  # the main one first
    function: str  # that most of them change, if there is one


class Link(NamedTuple):
    """A commit that changes or reverts an earlier fix."""

    commit: str
    of: str
    day: str


class History(NamedTuple):
    """Of one HEAD. Each list has the latest first, and `repeats` the best."""

    head: str = ""
    commits: int = 0  # without merges
    fixes: Sequence[OldFix] = ()
    repeats: Sequence[Repeat] = ()
    refixes: Sequence[Link] = ()
    reverts: Sequence[Link] = ()
    entry_times: Mapping[str, int] = {}  # when each entry was committed, by its id
    gaps: Sequence[str] = ()  # what this clone lacks
