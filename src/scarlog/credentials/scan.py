"""Finding and redacting credentials. Whatever scarlog stores or quotes goes through `redact`.

A credential with a known format is certain, and is what checks and guards refuse. One that is
known only by where it stands is likely, and is kept out of all that scarlog itself writes.

Hooks use this module too. A pattern is compiled only for text that holds its prefix.
"""

import re

from scarlog.credentials.kinds import KINDS, PRIVATE_KEY, URL_PASSWORD
from scarlog.credentials.places import Found, find_by_place
from scarlog.credentials.public import is_public_at
from scarlog.credentials.values import PLACEHOLDER_WORDS, looks_random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from scarlog.credentials.known import Secret

REDACTED = "[REDACTED "

_WORD_START = (
    r"(?:(?<![A-Za-z0-9])"
    r"|(?<=\\[nrt])"  # after an escape such as `\n`
    r"|(?<=%3[AD])"  # after a URL's `:` or `=`
    r"|(?<=\dm))"  # after a colour code
)
_WORD_END = r"(?![A-Za-z0-9])"
_SHORTEST_CREDENTIAL = 20

_PLACEHOLDER_PASSWORD = r"(?i)passw|secret|^(?:pass|test|admin|user|postgres)"
_JOINED_WORDS = r"[a-z]{1,12}(?:[._-][a-z]{1,12}){3,}"  # such as `put-the-token-here`
_SAMPLE_JWT = ".eyJzdWIiOiIxMjM0NTY3ODkw"  # the subject "1234567890", as in every tutorial
# Filler such as `0000` has at most this many different characters.
_FILLER_VARIETY_IN_KEY_LINE = 12
_FILLER_VARIETY_IN_TAIL = 3
_TAIL_LENGTH = 16

_SHORTEST_REPEATED_VALUE = 6
_MOST_REPEATED_VALUES = 50

_VARIABLE_HINTS = ("PASS", "SECRET", "TOKEN", "KEY")
_VARIABLE_ASSIGNMENT = r"(?<!\w)[A-Z][A-Z0-9_]{2,90}+=\S{8,500}"


def find_credentials(text: str) -> list[Found]:
    """Those with a known format."""
    hint_text = _text_to_search_for_hints(text)
    if not hint_text:
        return []
    found = []
    for kind, hints, pattern in KINDS:
        if kind == URL_PASSWORD and "://" not in hint_text:
            continue
        for hint in hints:
            if hint in hint_text:
                found += _find_kind(text, kind, pattern)
                break
    return _merged(found)


def _text_to_search_for_hints(text: str) -> str:
    """The text's long words: a credential is one, and most text has few."""
    # The hints for a private key and for AWS's secret access key may be in short words.
    if "PRIVATE KEY" in text or "ccess" in text or "CCESS" in text:
        return text
    return " ".join([word for word in text.split() if len(word) >= _SHORTEST_CREDENTIAL])


def _find_kind(text: str, kind: str, pattern: str) -> list[Found]:
    regex = f"{_WORD_START}(?:{pattern})"
    if kind not in (PRIVATE_KEY, URL_PASSWORD):
        regex += _WORD_END
    found = []
    for match in re.finditer(regex, text):
        secret_group = match.re.groups  # the pattern's one group, or 0 for the whole match
        start, end = match.span(secret_group)
        if not _is_placeholder(kind, match[secret_group]) and not is_public_at(text, start, end):
            found.append((start, end, kind))
    return found


def _is_placeholder(kind: str, value: str) -> bool:
    if kind == PRIVATE_KEY:  # it is long enough to spell a placeholder word by chance
        key_lines = re.findall(r"[A-Za-z0-9+/]{40,}", value)
        return all(len(set(line)) <= _FILLER_VARIETY_IN_KEY_LINE for line in key_lines)
    if kind == URL_PASSWORD and re.search(_PLACEHOLDER_PASSWORD, value):
        return True
    for word in PLACEHOLDER_WORDS:
        if word in value or word.upper() in value or word.title() in value:
            return True
    if len(set(value[-_TAIL_LENGTH:])) <= _FILLER_VARIETY_IN_TAIL:
        return True
    return _SAMPLE_JWT in value or re.fullmatch(_JOINED_WORDS, value) is not None


def find_likely_credentials(text: str, is_command: bool = False, command: str = "") -> list[Found]:
    """Those with a known format, and those that their place gives away, wherever they recur.

    `command` is the one that printed the text.
    """
    return add_found_by_place(text, find_credentials(text), is_command, command)


def add_found_by_place(
    text: str, known: list[Found], is_command: bool = False, command: str = ""
) -> list[Found]:
    """`find_likely_credentials`, for a caller that has those with a known format already."""
    placed = find_by_place(text, is_command)
    if not placed and not command:
        return known
    kinds_by_value = {}
    for start, end, kind in reversed(placed):  # so that the first place gives the kind
        kinds_by_value[text[start:end]] = kind
    for start, end, kind in find_by_place(command, is_command=True):
        kinds_by_value[command[start:end]] = kind
    placed += _find_repeats(text, kinds_by_value)
    return _merged(known + _not_ending_in(known, placed))


def _find_repeats(text: str, kinds_by_value: dict[str, str]) -> list[Found]:
    """Every occurrence of the values, except of those that could be ordinary text."""
    found = []
    for value, kind in list(kinds_by_value.items())[:_MOST_REPEATED_VALUES]:
        is_plain_word = value.isalpha() and value.islower()
        if len(value) < _SHORTEST_REPEATED_VALUE or is_plain_word:
            continue
        for match in re.finditer(re.escape(value), text):
            found.append((match.start(), match.end(), kind))
    return found


def _not_ending_in(known: list[Found], placed: list[Found]) -> list[Found]:
    """A format names the kind better, so a place counts only if its value ends outside one."""
    if not placed:
        return []
    covered: set[int] = set()
    for start, end, _ in known:
        covered.update(range(start, end))
    return [(start, end, kind) for start, end, kind in placed if end - 1 not in covered]


def find_in_output(text: str, known: "Sequence[Secret]" = ()) -> list[Found]:
    """Known values, known formats, and random values of variables such as DB_PASSWORD.

    `env` and `grep` print such variables. The agent has to see the code that it works on, so the
    other places do not count here.
    """
    found = _find_known(text, known) + find_credentials(text)
    if "=" in text and any(hint in text for hint in _VARIABLE_HINTS):
        for match in re.finditer(_VARIABLE_ASSIGNMENT, text):
            assignment = match[0]
            for start, end, kind in find_by_place(assignment):
                if looks_random(assignment[start:end]):
                    found.append((match.start() + start, match.start() + end, kind))
    return _merged(found)


def find_random_known(text: str, known: "Sequence[Secret]") -> list[Found]:
    """Of the known values, those that the text cannot hold by chance."""
    names = {name for _, _, name in _find_known(text, known)}
    # `is_random` compiles regexes, so it is asked only of values that are there.
    present = [secret for secret in known if secret.name in names]
    return _merged(_find_known(text, [secret for secret in present if secret.is_random]))


def _find_known(text: str, known: "Sequence[Secret]") -> list[Found]:
    if not known:
        return []
    from scarlog.credentials.occurrences import find_known

    return find_known(text, known)


def _merged(found: list[Found]) -> list[Found]:
    """In the order of the text. Those that overlap become one, of the first one's kind."""
    merged: list[Found] = []
    for start, end, kind in sorted(found, key=lambda span: span[0]):
        if merged:
            last_start, last_end, last_kind = merged[-1]
            if start < last_end:
                merged[-1] = (last_start, max(end, last_end), last_kind)
                continue
        merged.append((start, end, kind))
    return merged


def redact(text: str, printed_by: str = "") -> str:
    """The text with each credential replaced by its kind. Lines keep their numbers.

    Redact before you shorten the text, or derive a name from it. `printed_by` is the command whose
    output it is.
    """
    return _replace(text, find_likely_credentials(text, command=printed_by), _redaction)


def redact_command(command: str) -> str:
    """A command line holds no prose, so even a plain word after `--password` is taken out."""
    return _replace(command, find_likely_credentials(command, is_command=True), _redaction)


def redact_known(text: str, known: "Sequence[Secret]") -> str:
    """The text with each of these values replaced by its name."""
    return _replace(text, _merged(_find_known(text, known)), _redaction)


def redact_data(data: object, known: "Sequence[Secret]" = ()) -> object:
    """A tool's result in the same shape, without its credentials."""
    if isinstance(data, dict):
        return {key: redact_data(value, known) for key, value in data.items()}
    if isinstance(data, list):
        return [redact_data(value, known) for value in data]
    if isinstance(data, str):
        return _replace(data, find_in_output(data, known), _redaction)
    return data


def mask(text: str) -> str:
    """The text with each credential's letters and digits crossed out.

    It has the same size, and parses the same.
    """
    return _replace(text, find_likely_credentials(text), _crossed_out)


def mask_certain(text: str) -> str:
    """Like `mask` for the known formats alone, which suits a committed record.

    Text that only may be a credential, such as an example under `blocks`, has to stay readable.
    """
    return _replace(text, find_credentials(text), _crossed_out)


def _redaction(kind: str, value: str) -> str:
    return f"{REDACTED}{kind}]" + "\n" * value.count("\n")


def _crossed_out(kind: str, value: str) -> str:
    return re.sub(r"(?<!\\)[^\W_]", "x", value)  # an escape such as `\n` keeps its letter


def _replace(text: str, found: list[Found], replacement: "Callable[[str, str], str]") -> str:
    if not found:
        return text
    parts = []
    position = 0
    for start, end, kind in found:
        parts.append(text[position:start])
        parts.append(replacement(kind, text[start:end]))
        position = end
    parts.append(text[position:])
    return "".join(parts)
