"""What the text of a record's field has to say. `new` and `check` judge by the same functions."""

import re
from collections.abc import Iterable

from scarlog.base.lazy_regex import LazyRegex

_PLACEHOLDER = LazyRegex(
    r"(?:todo|tbd|tbc|fixme|wip)\s*(?:[:(.!-].*)?"
    r"|x{3,}|n/a|\?+|\.{3,}|…|-"
    r"|placeholder|fill (?:this |me )?in|lorem ipsum.*"
    r"|<(?:why|what|how|where|reason|count|test|text|path|file|cause|fix|mechanism|todo)\b[^<>]*>",
    re.IGNORECASE | re.DOTALL,
)
# Numbers that name something and count nothing.
_NOT_A_COUNT = (
    r"(?i)\d{4}-\d\d(?:-\d\d)?|\d+/\d+/\d{2,4}"  # a date
    r"|\d+:\d\d"  # a time
    r"|\d+(?:\.\d+){2,}"  # a version
    r"|#\d+"  # a ticket
    r"|(?<![a-z0-9])[a-z]++[-_]?\d[\d.]*"  # an identifier, such as `utf-8` or `v2`
    r"|\b(?:since|in|during|before|after) (?:19|20)\d\d\b(?!-| [a-z]+s\b)"  # not "in 2000 rows"
    r"|\b(?:version|release|since) \d+\.\d+"
    r"|\b(?:http|status|python|java|node|ios|android|windows|line|port) \d[\d.]*"
    r"|\bno one (?:knows|can)\b"
)
_COUNT = (
    r"(?i)\d"
    r"|[一二两三四五六七八九十百千万零][件人回個个名次台条行]"  # a numeral and its counter word
    r"|^no \w+s\b"  # "no users"
    r"|\b(?:zero|none|nobody|single|once|twice|both|half|"
    r"one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|"
    r"dozen|hundred|thousand|million|"
    r"(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
)
_EXCUSE = LazyRegex(
    r"\s*(?P<word>none|unmeasured)"
    r"(?:\s*$|\s*[:;,(—–](?!:)|\s+-)"  # the end, or punctuation
    r"(?P<reason>.*)",
    re.IGNORECASE | re.DOTALL,
)
_AFTER_PATH = LazyRegex(r"::|:\s*\d|#L\d|\s+\(")  # `::name`, `:41`, `#L41` or ` (a remark)`
# As in `:12`, `:12-20` and `#L12-L20`.
LINE_RANGE = r"(?::\s*|#L)(?P<first>\d{1,9})(?:\s*-\s*L?(?P<last>\d{1,9}))?"
_MORE_LINES = r":?[\d-]*(?:$|\s+\()"  # the `9` of `a.py:1, 9`


def is_placeholder(text: str) -> bool:
    return _PLACEHOLDER.fullmatch(text.strip()) is not None


def reason_after(text: str, word: str) -> str | None:
    """The reason given after `word`, which is `none` or `unmeasured`.

    It is empty if there is no real one, and None if the text does not start with that word.
    """
    found = _EXCUSE.match(text)
    if not found or found["word"].lower() != word:
        return None
    reason = found["reason"].strip()
    return "" if is_placeholder(reason) else reason


def blast_radius_fault(text: str) -> str | None:
    if text.partition(" ")[0].isdecimal():  # the usual case
        return None
    reason = reason_after(text, "unmeasured")
    if reason:
        return None
    if reason == "":
        return "the blast radius is unmeasured, and does not say why"
    if re.search(_COUNT, re.sub(_NOT_A_COUNT, " ", text.strip())):
        return None
    return "the blast radius has no count and no reason for that"


def file_of(place: str) -> str:
    """The path in a place such as `src/total.py:41` or `src/total.py::invoice_total`."""
    path: str = _AFTER_PATH.split(place.strip(), maxsplit=1)[0]
    return path.replace("\\", "/").removeprefix("./")


def line_range_in(place: str) -> range:
    """It is empty for a place that gives no line."""
    found = re.search(LINE_RANGE, place)
    if not found:
        return range(0)
    return range(int(found["first"]), int(found["last"] or found["first"]) + 1)


def places_in(texts: Iterable[str]) -> list[str]:
    """Each place of a `where`. One text may list several: `a.py:1, 9 (add, sum), b.py` is two."""
    places: list[str] = []
    for text in texts:
        if ", " not in text:
            places.append(text)
            continue
        open_brackets = 0
        for position, part in enumerate(text.split(", ")):
            continues_place = position > 0 and (open_brackets > 0 or re.match(_MORE_LINES, part))
            if continues_place:
                places[-1] += f", {part}"
            else:
                places.append(part)
            open_brackets += part.count("(") - part.count(")")
    return places


def files_in(texts: Iterable[str]) -> list[str]:
    """The files and folders that a `where` names, each once."""
    paths = [file_of(place).rstrip("/") for place in places_in(texts)]
    return [path for path in dict.fromkeys(paths) if path]
