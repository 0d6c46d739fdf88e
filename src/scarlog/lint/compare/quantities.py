"""The numbers in a sentence. "At most 40 lines" is an amount, and "step 2" is a name."""

import re
from typing import NamedTuple

from scarlog.lint.compare.vocabulary import HAN_RANGE, term, terms

_SPELT = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = re.compile(
    r"(?<![a-z\d_#/.])(?<![a-z\d]-)(?:v(?=\d))?"
    rf"(\d{{4}}-\d\d-\d\d|\d{{1,3}}(?:[,_]\d{{3}})+|\d+(?:\.\d+)*|(?:{'|'.join(_SPELT)})(?=\s))"
    rf"(\+?)(?=[\s-]?(%|[a-z]+|[{HAN_RANGE}])?)"
)
_SCALES: dict[str, dict[str, float]] = {
    "second": {
        "ms millisecond": 0.001,
        "s sec second 秒": 1,
        "min minute 分": 60,
        "h hr hour": 3600,
        "day 天": 86400,
    },
    "byte": {"byte": 1, "kb kib": 1e3, "mb mib": 1e6, "gb gib": 1e9},
    "percent": {"% percent": 1},
    "character": {"char character column col 字 文": 1},
}
_UNITS = {
    name + ending: (unit, factor)
    for unit, scale in _SCALES.items()
    for names, factor in scale.items()
    for name in names.split()
    for ending in ("", "s" * (len(name) > 1))
}
_VERSIONED = re.compile(
    r"\b(python|node|java|jdk|go|ruby|php|rust|postgres|mysql|react|vue|angular|django|rails|typescript|net|ubuntu)"
    r"(?:\.?js|ql)?(?: version)?[\s:>=≥^~]*$"
)
_MEASURING = re.compile(
    r"(?:\b(?:is|are|be|of|to|at|than|under|over|below|above|most|least|within|exceeds?|max|maximum|min|minimum|limit"
    rf"|budget|port|timeout|length|width|version)|[:=<>≤≥~{HAN_RANGE}はを])[\s\"']*$"
)
_LOWER_BOUND = re.compile(
    r"(?:\b(?:at least|min|minimum)\b|至少|最少|最低)[^\d,;]{0,20}$|[>≥]=? ?$"
)
_UPPER_BOUND = re.compile(
    r"(?:\b(?:at most|up to|max|maximum)\b|最多|最大)[^\d,;]{0,20}$|[<≤]=? ?$"
)


class Quantity(NamedTuple):
    value: str  # in the unit's base, so that a minute is 60 seconds
    unit: str
    bound: int  # -1 for a least amount, 1 for a greatest
    shown: str
    is_version: bool = False

    def agrees(self, other: "Quantity") -> bool:
        short, long = sorted((self.value, other.value), key=len)
        return short == long or (self.is_version and long.startswith(f"{short}."))


def read_numbers(text: str) -> tuple[str, list[Quantity], list[str]]:
    """The lower-case text without its numbers, the amounts, and the numbers that name something."""
    amounts: list[Quantity] = []
    labels: list[str] = []
    kept, position = [], 0
    for found in _NUMBER.finditer(text):
        digits, after, before = (
            found[1],
            found[3] or "",
            text[max(found.start() - 40, 0) : found.start()],
        )
        kept.append(text[position : found.start()])
        position = found.end()
        value = str(_SPELT.index(digits) + 2) if digits in _SPELT else re.sub("[,_]", "", digits)
        bound = -1 if _LOWER_BOUND.search(before) else 1 if _UPPER_BOUND.search(before) else 0
        if product := _VERSIONED.search(before):
            amounts.append(
                Quantity(
                    value, term(product[1]), -1 if found[2] else bound, found[0], is_version=True
                )
            )
        elif digits.count(".") > 1 or (
            "." in digits and before.rstrip().endswith((">=", "==", "^", "@"))
        ):
            amounts.append(Quantity(value, "".join(terms(before)[-1:]), 0, digits, is_version=True))
        elif after in _UNITS and re.fullmatch(r"\d+(?:\.\d+)?", value):
            unit, factor = _UNITS[after]
            position = text.index(after, position) + len(after)
            amounts.append(
                Quantity(
                    f"{float(value) * factor:.12g}", unit, bound, text[found.start() : position]
                )
            )
        elif term(after) and (
            after.endswith("s") or after >= "\u3400" or _MEASURING.search(before)
        ):
            amounts.append(Quantity(value, term(after), bound, digits))
        elif _MEASURING.search(before):
            amounts.append(Quantity(value, "", bound, digits))
        else:
            labels.append(value)
    return " ".join([*kept, text[position:]]), amounts, labels


def disagreement(
    one: tuple[Quantity, ...], other: tuple[Quantity, ...]
) -> tuple[Quantity, Quantity] | None:
    """An amount on each side, of one unit, that the other side does not state."""
    only_one = [a for a in one if not any(a.agrees(b) for b in other)]
    only_other = [b for b in other if not any(b.agrees(a) for a in one)]
    return next(
        (
            (a, b)
            for a in only_one
            for b in only_other
            if a.unit == b.unit and a.bound * b.bound >= 0
        ),
        None,
    )
