"""A commit's subject, split into its labels and its sentence."""

import re
from functools import lru_cache
from typing import NamedTuple

_LONGEST_SUBJECT = 300  # characters; the rest is not read
_MOST_LABELS = 6
_LABEL = re.compile(
    r":[a-z_0-9+-]+:"  # an emoji's short code
    r"|\[[^\]]*\]:?|\([^)]*\):?"  # [SHOP-12], (billing)
    r"|<[^>]*>|【[^】]*】"
    r"|(?:[A-Z][A-Z0-9]+-|(?i:gh-|bpo-|issue #?)|[A-Z]*#)\d+\b[:.,]?"  # SHOP-12, gh-12, #12
    r"|[\w/.-]*\d[:.,]?(?= +(?i:fix))"  # shop-12 or 1234, which in other places could be a word
    r"|[\w./@*+-]+ ?\([^)]*\)!?[:：]"  # fix(billing):
    r"|[\w./@*+`{}$-]+(?:(?:, ?| & )[\w./@*+-]+)*!?(?:：| ?:(?!:|//))"  # billing:, unix,win:
    r"|(?!(?i:fix))[\w./-]+(?: [\w./-]+){1,2}:(?= +(?i:fix))"  # Billing page: fix
    r"|[\w./-]+ [-–—|](?= )"  # billing - fix
    r"|[^\w\s`'\"\[(:#]+"  # an emoji, or a dash between two labels
)
_REFERENCE = re.compile(r"\s*(?:\([#!]\d+\)|\[(?:skip ci|ci skip)\])")


class Subject(NamedTuple):
    labels: tuple[str, ...]  # each ticket, type, component or emoji, in lower case
    sentence: str  # in lower case


@lru_cache(maxsize=1)  # each of several tests of one commit asks
def parse_subject(subject: str) -> Subject:
    rest = subject[:_LONGEST_SUBJECT].strip()
    labels: list[str] = []
    while len(labels) < _MOST_LABELS and (label := _LABEL.match(rest)):
        name = label[0].lower().strip(":：![]<>【】|- ")
        labels.append(name.strip("()") if name.startswith("(") else name)
        rest = rest[label.end() :].lstrip()
    sentence = _REFERENCE.sub("", rest).lower().replace("’", "'")
    return Subject(tuple(labels), sentence.rstrip(". !"))
