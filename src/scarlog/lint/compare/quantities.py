"""The numbers in a sentence. "At most 40 lines" is an amount, and "step 2" is a name."""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from scarlog.lint.compare.vocabulary import FIRST_HAN, HAN_RANGE, term, terms

_AT_LEAST = -1
_UNBOUNDED = 0
_AT_MOST = 1

_LOOK_BEHIND = 40  # characters before a number that can say what it is

_SPELT = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELT_VALUES = {word: str(value) for value, word in enumerate(_SPELT, start=2)}
_NUMBER = re.compile(
    r"(?<![a-z\d_#/.])(?<![a-z\d]-)(?:v(?=\d))?"  # not inside a name, a path or a ticket number
    r"(?P<digits>\d{4}-\d\d-\d\d"  # a date
    r"|\d{1,3}(?:[,_]\d{3})+"  # 1,000
    r"|\d+(?:\.\d+)*"
    rf"|(?:{'|'.join(_SPELT)})(?=\s))"
    r"(?P<plus>\+?)"
    rf"(?=[\s-]?(?P<next_word>%|[a-z]+|[{HAN_RANGE}])?)"
)
# For each base unit: the names of its multiples, and their factors.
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

# These are searched for in the text before a number.
_VERSIONED = re.compile(
    r"\b(python|node|java|jdk|go|ruby|php|rust|postgres|mysql|react|vue|angular|django|rails"
    r"|typescript|net|ubuntu)"
    r"(?:\.?js|ql)?(?: version)?[\s:>=≥^~]*$"
)
_MEASURING = re.compile(
    r"(?:\b(?:is|are|be|of|to|at|than|under|over|below|above|most|least|within|exceeds?"
    r"|max|maximum|min|minimum|limit|budget|port|timeout|length|width|version)"
    rf"|[:=<>≤≥~{HAN_RANGE}はを])[\s\"']*$"
)
_LOWER_BOUND = re.compile(
    r"(?:\b(?:at least|min|minimum)\b|至少|最少|最低)[^\d,;]{0,20}$|[>≥]=? ?$"
)
_UPPER_BOUND = re.compile(
    r"(?:\b(?:at most|up to|max|maximum)\b|最多|最大)[^\d,;]{0,20}$|[<≤]=? ?$"
)


def _units_by_name() -> dict[str, tuple[str, float]]:
    units = {}
    for base_unit, scale in _SCALES.items():
        for names, factor in scale.items():
            for name in names.split():
                units[name] = (base_unit, factor)
                if len(name) > 1:
                    units[f"{name}s"] = (base_unit, factor)
    return units


_UNITS = _units_by_name()


class Quantity(NamedTuple):
    value: str  # in the base unit, so that a minute is 60 seconds
    unit: str  # for a version: what it is the version of
    bound: int
    shown: str
    is_version: bool = False

    def agrees(self, other: "Quantity") -> bool:
        short, long = sorted((self.value, other.value), key=len)
        return short == long or (self.is_version and long.startswith(f"{short}."))

    def has_opposite_bound(self, other: "Quantity") -> bool:
        return {self.bound, other.bound} == {_AT_LEAST, _AT_MOST}


def read_numbers(text: str) -> tuple[str, list[Quantity], list[str]]:
    """The lower-case text without its numbers, the amounts, and the numbers that name something."""
    amounts = []
    labels = []
    kept = []
    position = 0
    for number in _NUMBER.finditer(text):
        kept.append(text[position : number.start()])
        position = number.end()
        if amount := _read_amount(number):
            amounts.append(amount)
            # A known unit is taken out with its number.
            position = max(position, number.start() + len(amount.shown))
        else:
            labels.append(_value_of(number["digits"]))
    kept.append(text[position:])
    return " ".join(kept), amounts, labels


def _read_amount(number: re.Match[str]) -> Quantity | None:
    text = number.string
    before = text[max(number.start() - _LOOK_BEHIND, 0) : number.start()]
    digits = number["digits"]
    next_word = number["next_word"] or ""
    value = _value_of(digits)
    bound = _bound_in(before)
    if versioned := _VERSIONED.search(before):
        if number["plus"]:
            bound = _AT_LEAST
        return Quantity(value, term(versioned[1]), bound, number[0], is_version=True)
    if _looks_like_version(digits, before):
        earlier_terms = terms(before)
        package = earlier_terms[-1] if earlier_terms else ""
        return Quantity(value, package, _UNBOUNDED, digits, is_version=True)
    if next_word in _UNITS and re.fullmatch(r"\d+(?:\.\d+)?", value):
        base_unit, factor = _UNITS[next_word]
        shown = text[number.start() : number.end("next_word")]
        return Quantity(f"{float(value) * factor:.12g}", base_unit, bound, shown)
    unit = term(next_word)
    is_counted = next_word.endswith("s") or next_word >= FIRST_HAN
    if (unit and is_counted) or _MEASURING.search(before):
        return Quantity(value, unit, bound, digits)
    return None


def _value_of(digits: str) -> str:
    return _SPELT_VALUES.get(digits) or re.sub("[,_]", "", digits)


def _bound_in(before: str) -> int:
    if _LOWER_BOUND.search(before):
        return _AT_LEAST
    if _UPPER_BOUND.search(before):
        return _AT_MOST
    return _UNBOUNDED


def _looks_like_version(digits: str, before: str) -> bool:
    if digits.count(".") > 1:
        return True
    return "." in digits and before.rstrip().endswith((">=", "==", "^", "@"))


def disagreement(
    one: Sequence[Quantity], other: Sequence[Quantity]
) -> tuple[Quantity, Quantity] | None:
    """An amount on each side, of one unit, that the other side does not state."""
    for a, b in product(_missing_from(other, one), _missing_from(one, other)):
        if a.unit == b.unit and not a.has_opposite_bound(b):
            return a, b
    return None


def _missing_from(stated: Sequence[Quantity], amounts: Sequence[Quantity]) -> list[Quantity]:
    return [amount for amount in amounts if not any(map(amount.agrees, stated))]
