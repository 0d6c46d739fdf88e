"""What is counted while transcripts stream past."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from scarlog.base.text import shorten
from scarlog.credentials.scan import redact, redact_command

LARGE_CONTEXT = 300_000
_MOST_TEXTS = 30_000
_TEXT_LENGTH = 200


def quoted(text: str, is_command: bool = False) -> str:
    return shorten(redact_command(text) if is_command else redact(text), _TEXT_LENGTH)


@dataclass(slots=True)
class Conversation:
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


class Texts:
    """Counts by text. Past a limit it forgets the rarer half, so a count can then be low but never high."""

    def __init__(self, are_commands: bool = False) -> None:
        self._are_commands = are_commands
        self._known: dict[int, Repeats] = {}

    def note(self, text: str) -> Repeats:
        key = hash(text)
        found = self._known.get(key)
        if found is None:
            if len(self._known) >= _MOST_TEXTS:
                ranked = sorted(self._known.items(), key=lambda item: item[1].times)
                self._known = dict(ranked[_MOST_TEXTS // 2 :])
            # Redacting is slow, so it waits until a text is shown, unless the text is too long to keep.
            kept = text if len(text) <= 5 * _TEXT_LENGTH else quoted(text, self._are_commands)
            found = self._known[key] = Repeats(kept)
        found.times += 1
        return found

    def all(self) -> list[Repeats]:
        return list(self._known.values())


@dataclass
class Tally:
    """Counts by day cover all that was read, for the weekly summaries. Texts cover the days from `since`."""

    since: str
    # By day, conversation and model: the four kinds of token, and the messages.
    spent: dict[tuple[str, str, str], list[int]] = field(
        default_factory=lambda: defaultdict(lambda: [0] * 5)
    )
    events: Counter[tuple[str, str]] = field(default_factory=Counter)  # by day and kind
    breaches: Counter[tuple[str, str]] = field(
        default_factory=Counter
    )  # by rule, and `broken` or `blocked`
    conversations: dict[str, Conversation] = field(default_factory=dict)
    commands: Texts = field(default_factory=lambda: Texts(are_commands=True))
    corrections: Texts = field(default_factory=Texts)
    skipped: Counter[str] = field(default_factory=Counter)  # lines, by file
    notes: list[str] = field(default_factory=list)
    files: int = 0
