"""What the text of a record's field has to say. `new` and `check` judge by the same functions."""

import re
from collections.abc import Iterable

_PLACEHOLDER = re.compile(
    r"(?:todo|tbd|tbc|fixme|wip)\s*(?:[:(.!-].*)?|x{3,}|n/a|\?+|\.{3,}|…|-|placeholder|fill (?:this |me )?in|"
    r"lorem ipsum.*|<(?:why|what|how|where|reason|count|test|text|path|file|cause|fix|mechanism|todo)\b[^<>]*>",
    re.IGNORECASE | re.DOTALL,
)
# Digits that name something and count nothing: dates, times, versions, tickets, status codes, identifiers.
_NOT_A_COUNT = re.compile(
    r"\d{4}-\d\d(?:-\d\d)?|\d+/\d+/\d{2,4}|\d+:\d\d|\d+(?:\.\d+){2,}|#\d+|(?<![a-z0-9])[a-z]++[-_]?\d[\d.]*|"
    r"\b(?:since|in|during|before|after) (?:19|20)\d\d\b(?!-| [a-z]+s\b)|\b(?:version|release|since) \d+\.\d+|"
    r"\b(?:http|status|python|java|node|ios|android|windows|line|port) \d[\d.]*|\bno one (?:knows|can)\b",
    re.IGNORECASE,
)
_COUNT = re.compile(
    r"\d|[一二两三四五六七八九十百千万零][件人回個个名次台条行]|^no \w+s\b|"
    r"\b(?:zero|none|nobody|single|once|twice|both|"
    r"half|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|hundred|thousand|million|"
    r"(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b",
    re.IGNORECASE,
)
_MORE_LINES = re.compile(r":?[\d-]*(?:$|\s+\()")
_EXCUSE = re.compile(
    r"\s*(none|unmeasured)(?:\s*$|\s*[:;,(—–](?!:)|\s+-)(.*)", re.IGNORECASE | re.DOTALL
)


def is_placeholder(text: str) -> bool:
    return _PLACEHOLDER.fullmatch(text.strip()) is not None


def excuse(text: str, word: str) -> str | None:
    """The reason given after `none:` or `unmeasured:`. Empty if there is no real one; None without that word."""
    found = _EXCUSE.match(text)
    if not found or found.group(1).lower() != word:
        return None
    reason = found.group(2).strip()
    return "" if is_placeholder(reason) else reason


def blast_radius_fault(text: str) -> str | None:
    if text.partition(" ")[0].isdecimal():  # the usual case
        return None
    reason = excuse(text, "unmeasured")
    if reason is not None:
        return None if reason else "the blast radius is unmeasured, and does not say why"
    if _COUNT.search(_NOT_A_COUNT.sub(" ", text.strip())):
        return None
    return "the blast radius has no count and no reason for that"


def file_of(place: str) -> str:
    """The path in a place such as `src/total.py:41` or `src/total.py::invoice_total`."""
    return (
        re.split(r"::|:\s*\d|#L\d|\s+\(", place.strip(), maxsplit=1)[0]
        .replace("\\", "/")
        .removeprefix("./")
    )


def places_in(texts: Iterable[str]) -> list[str]:
    """Each place of a `where`, whose texts may list several: `a.py:1, 9 (add, sum), b.py` is two."""
    places: list[str] = []
    for text in texts:
        depth, first = 0, len(places)
        for part in text.split(", "):
            if len(places) > first and (depth > 0 or _MORE_LINES.match(part)):
                places[-1] += f", {part}"
            else:
                places.append(part)
            depth += part.count("(") - part.count(")")
    return places


def files_in(texts: Iterable[str]) -> list[str]:
    """The files and folders that a `where` names, each once."""
    return list(
        dict.fromkeys(filter(None, (file_of(place).rstrip("/") for place in places_in(texts))))
    )
