"""What the lock records of each file of the library. Formatting the copy does not change it."""

import re

from scarlog.base.digests import digest
from scarlog.base.errors import Unreadable
from scarlog.store.instructions.wording import wording
from scarlog.store.yaml.read import parse
from scarlog.store.yaml.values import values_of


def content_digest(name: str, text: str) -> str:
    if name.endswith(".md"):
        return wording(text)
    try:
        values = values_of(parse(text))
    except Unreadable:
        return digest(text)
    return digest(values, *re.findall(r"\w+", text))  # the words are for the comments


def is_as_pinned(name: str, text: str, pinned: str | None) -> bool:
    """A lock may also hold the digest of the bytes."""
    return pinned == digest(text) or pinned == content_digest(name, text)
