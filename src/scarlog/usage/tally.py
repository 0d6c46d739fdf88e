"""What is counted while transcripts stream past."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from scarlog.base.text import shorten
from scarlog.credentials.scan import redact, redact_command
from scarlog.usage.days import Day

LARGE_CONTEXT = 300_000
TOKEN_KINDS = ("input", "output", "cache_creation", "cache_read")

_MOST_TEXTS = 30_000
_LENGTH_SHOWN = 200
_LENGTH_KEPT = 1000


def excerpt(text: str, is_command: bool = False) -> str:
    """The text's start, without credentials."""
    redacted = redact_command(text) if is_command else redact(text)
    return shorten(redacted, _LENGTH_SHOWN)


@dataclass(slots=True)
class Spending:
    """The four kinds of token, and the number of messages that used them."""

    input: int = 0
    output: int = 0
    cache_creation: int = 0
    cache_read: int = 0
    messages: int = 0

    @property
    def total(self) -> int:
        return self.input + self.output + self.cache_creation + self.cache_read

    def tokens(self) -> dict[str, int]:
        return {kind: getattr(self, kind) for kind in TOKEN_KINDS}

    def add(self, other: "Spending") -> None:
        self.input += other.input
        self.output += other.output
        self.cache_creation += other.cache_creation
        self.cache_read += other.cache_read
        self.messages += other.messages


@dataclass(slots=True)
class ConversationTotals:
    folder: str
    title: str = ""
    peak: int = 0  # the most tokens that one request held


@dataclass(slots=True)
class Repeats:
    """One command, or one correction."""

    text: str
    times: int = 0
    failures: int = 0
    streak: int = 0  # the most runs in a row with no other call between them


class TextCounts:
    """Past a limit it forgets the rarer half, so a count can then be low but never high."""

    def __init__(self, are_commands: bool = False) -> None:
        self._are_commands = are_commands
        self._by_hash: dict[int, Repeats] = {}

    def add(self, text: str) -> Repeats:
        key = hash(text)
        repeats = self._by_hash.get(key)
        if repeats is None:
            if len(self._by_hash) >= _MOST_TEXTS:
                self._forget_rarer_half()
            # Redacting is slow, so it waits until a text is shown, unless the text has to be cut.
            if len(text) > _LENGTH_KEPT:
                text = excerpt(text, self._are_commands)
            repeats = Repeats(text)
            self._by_hash[key] = repeats
        repeats.times += 1
        return repeats

    def _forget_rarer_half(self) -> None:
        rarest_first = sorted(self._by_hash.items(), key=lambda item: item[1].times)
        self._by_hash = dict(rarest_first[_MOST_TEXTS // 2 :])

    def all(self) -> list[Repeats]:
        return list(self._by_hash.values())


class Tally:
    """Counts by day cover all that was read, for the weekly summaries.

    Texts and breaches cover only the days from `since`.
    """

    def __init__(self, since: str) -> None:
        self.since = since
        self.files = 0
        # By day, conversation and model.
        self.spent: dict[tuple[Day, str, str], Spending] = defaultdict(Spending)
        self.events: Counter[tuple[Day, str]] = Counter()  # by day and kind
        self.breaches: Counter[tuple[str, str]] = Counter()  # by rule, and `broken` or `blocked`
        self.conversations: dict[str, ConversationTotals] = {}
        self.commands = TextCounts(are_commands=True)
        self.corrections = TextCounts()
        self.skipped: Counter[str] = Counter()  # lines, by file
        self.notes: list[str] = []
