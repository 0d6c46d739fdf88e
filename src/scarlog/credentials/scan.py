"""Finding and redacting credentials in text. Whatever scarlog stores or quotes goes through `redact`.

A credential with a known format is certain, and is what checks and guards refuse. One that is known only by where
it stands is likely, and is kept out of all that scarlog itself writes.

Hooks use this module too. A pattern is compiled only for text that holds its prefix.
"""

import re

from scarlog.credentials.kinds import KINDS
from scarlog.credentials.places import Found, find_by_place, looks_random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

REDACTED = "[REDACTED "
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%3[AD])|(?<=\dm))"  # also after `\n`, `%3D` or a colour code
_END = r"(?![A-Za-z0-9])"
_STAND_INS = (
    "example",
    "sample",
    "placeholder",
    "redacted",
    "changeme",
    "dummy",
    "your",
    "xxxxx",
    "fake",
)
_SAMPLE_JWT = ".eyJzdWIiOiIxMjM0NTY3ODkw"  # the subject "1234567890", as in every tutorial
_SHORTEST = 20

_SHORTEST_REPEAT, _MOST_REPEATED = 6, 50


def find_credentials(text: str) -> list[Found]:
    """Those with a known format."""
    found: list[Found] = []
    # A credential is a long word, and most text has few. Two kinds are announced by words of their own.
    long_words = " ".join([word for word in text.split() if len(word) >= _SHORTEST])
    if "PRIVATE KEY" in text or "ccess" in text or "CCESS" in text:
        long_words = text
    for kind, hints, pattern in KINDS if long_words else ():
        for hint in hints:
            if hint in long_words and (hint != "@" or "://" in long_words):
                end = "" if hint in ("@", "PRIVATE KEY") else _END
                for match in re.finditer(f"{_START}(?:{pattern}){end}", text):
                    if not _is_placeholder(kind, match.group(match.re.groups)):
                        found.append((*match.span(match.re.groups), kind))
                break
    return _merged(found)


def find_likely_credentials(text: str, is_command: bool = False, command: str = "") -> list[Found]:
    """Also those that their place gives away, wherever they come again. `command` is the one that printed the text."""
    return with_placed(text, find_credentials(text), is_command, command)


def with_placed(
    text: str, known: list[Found], is_command: bool = False, command: str = ""
) -> list[Found]:
    """`find_likely_credentials`, for a caller that has those with a known format already."""
    placed = find_by_place(text, is_command)
    kinds = {text[start:end]: kind for start, end, kind in reversed(placed)}
    kinds |= {
        command[start:end]: kind for start, end, kind in find_by_place(command, is_command=True)
    }
    for value, kind in list(kinds.items())[:_MOST_REPEATED]:
        if len(value) >= _SHORTEST_REPEAT and not (value.isalpha() and value.islower()):
            placed += [(*match.span(), kind) for match in re.finditer(re.escape(value), text)]
    # A format names the kind better, unless the place shows that the value goes on past it.
    inside = (
        {position for start, end, _ in known for position in range(start, end)} if placed else set()
    )
    return _merged(known + [span for span in placed if span[1] - 1 not in inside])


def find_in_output(text: str) -> list[Found]:
    """Those with a known format, and random values of variables such as DB_PASSWORD, which `env` and `grep` print.

    The agent has to see the code that it works on, so the other places do not count here.
    """
    found = find_credentials(text)
    if "=" in text and any(hint in text for hint in ("PASS", "SECRET", "TOKEN", "KEY")):
        for match in re.finditer(r"(?<!\w)[A-Z][A-Z0-9_]{2,90}+=\S{8,500}", text):
            for start, end, kind in find_by_place(match[0]):
                if looks_random(match[0][start:end]):
                    found.append((match.start() + start, match.start() + end, kind))
    return _merged(found)


def _merged(found: list[Found]) -> list[Found]:
    merged: list[Found] = []
    for start, stop, kind in sorted(found, key=lambda span: span[0]):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(stop, merged[-1][1]), merged[-1][2])
        else:
            merged.append((start, stop, kind))
    return merged


def _is_placeholder(kind: str, value: str) -> bool:
    if kind == "private key":  # long enough to spell a word by chance
        return not any(len(set(run)) > 12 for run in re.findall(r"[A-Za-z0-9+/]{40,}", value))
    if kind == "password in a URL" and re.search(
        r"(?i)passw|secret|^(?:pass|test|admin|user|postgres)", value
    ):
        return True
    if any(word in value or word.upper() in value or word.title() in value for word in _STAND_INS):
        return True
    words_alone = re.fullmatch(r"[a-z]{1,12}(?:[._-][a-z]{1,12}){3,}", value)
    return len(set(value[-16:])) <= 3 or _SAMPLE_JWT in value or words_alone is not None


def redact(text: str, printed_by: str = "") -> str:
    """The text with each credential replaced by its kind. Lines keep their numbers.

    Redact before you shorten the text, or derive a name from it. `printed_by` is the command whose output it is.
    """
    return _replace(text, find_likely_credentials(text, command=printed_by), _mark)


def redact_command(command: str) -> str:
    """A command line holds no prose, so even a plain word after `--password` is taken out."""
    return _replace(command, find_likely_credentials(command, is_command=True), _mark)


def mask(text: str) -> str:
    """The text with each credential's letters and digits crossed out. It has the same size, and parses the same."""
    return _replace(text, find_likely_credentials(text), _crossed_out)


def mask_certain(text: str) -> str:
    """For a committed record. What only may be a credential, such as an example under `blocks`, has to be read."""
    return _replace(text, find_credentials(text), _crossed_out)


def _mark(kind: str, value: str) -> str:
    return f"{REDACTED}{kind}]" + "\n" * value.count("\n")


def _crossed_out(kind: str, value: str) -> str:
    return re.sub(r"(?<!\\)[^\W_]", "x", value)


def _replace(text: str, found: list[Found], stand_in: "Callable[[str, str], str]") -> str:
    parts, position = [], 0
    for start, end, kind in found:
        parts += [text[position:start], stand_in(kind, text[start:end])]
        position = end
    return "".join([*parts, text[position:]]) if parts else text


def redact_data(data: object) -> object:
    """A tool's result in the same shape, without its credentials."""
    if isinstance(data, dict):
        return {key: redact_data(value) for key, value in data.items()}
    if isinstance(data, list):
        return [redact_data(value) for value in data]
    return _replace(data, find_in_output(data), _mark) if isinstance(data, str) else data
