"""A new rule's id: a few words that say what it is about."""

import re
from collections.abc import Container
from itertools import count

from scarlog.base.text import slug
from scarlog.matching.words import words
from scarlog.store.records.areas import RULE_ID

_MAX_LENGTH = 40
_MAX_WORDS = 5
_FILLERS = """
a an the this that these those it its them their your our you we so do is are be of to in on at by
for from with into as via and or then any all each every instead first ever just only please sure
"""
# What follows one of these is a detail.
_DETAIL = re.compile(r"(?i)[(;]|\s[-—–]\s|,\s|\s(?:when|if|unless|so that|such as|which|e\.g\.)\s")
_FOLDERS = re.compile(r"(?:[\w.@-]+/)+(?=\w)")


def new_rule_id(never: str, always: str, taken: Container[str]) -> str:
    """From what it asks for, or else from what it forbids. `taken` is in lower case."""
    asked = _key_words(always)
    forbidden = _key_words(never)
    choices = [asked, ["no", *forbidden], [*asked[:3], "not", *forbidden[:3]]]
    names = [_joined(choice) for choice in choices if len(choice) > 1]
    names = names or [_joined(asked) or "rule"]
    for name in names:
        if name not in taken:
            return name
    numbered = (f"{names[0]}-{number}" for number in count(2))
    return next(name for name in numbered if name not in taken)


def _key_words(clause: str) -> list[str]:
    main = _FOLDERS.sub("", _DETAIL.split(clause, maxsplit=1)[0])
    # A word in another script stays as it is, since nothing of it would be left in ASCII.
    found = [slug(word) or word for word in words(main)]
    fillers = _FILLERS.split()
    return [word for word in found if RULE_ID.fullmatch(word) and word not in fillers][:_MAX_WORDS]


def _joined(parts: list[str]) -> str:
    while len(parts) > 1 and len("-".join(parts)) > _MAX_LENGTH:
        parts = parts[:-1]
    return "-".join(parts)[:_MAX_LENGTH]
