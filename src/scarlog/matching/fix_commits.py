"""Which commits are fixes."""

import re
from collections.abc import Iterable

from scarlog.base.layout import Layout
from scarlog.base.timed_regex import search

_NEVER_A_FIX = re.compile(r"(?:fixup|squash|amend)! |Revert\b|Reapply \"|Merge ")
_DOCS = re.compile(
    r"^(?:docs?|documentation)/"
    r"|(?:^|/)docs?/.*\.(?:txt|html|png|jpe?g|gif|svg|webp|pdf)$"
    r"|\.(?:md|mdx|mdc|markdown|rst|adoc|asciidoc)$"
    r"|(?:^|/)(?:readme|license|licence|notice|authors|contributors|"
    r"changelog|changes|copying|news|notes)(?:\.txt)?$",
    re.IGNORECASE,
)


def says_fix(subject: str, pattern: str) -> bool:
    if _NEVER_A_FIX.match(subject):
        return False
    return search(pattern, subject, re.IGNORECASE) is not None


def code_paths(layout: Layout, paths: Iterable[str]) -> list[str]:
    """The paths that are neither docs nor scarlog's own records."""
    return [path for path in paths if not _DOCS.search(path) and not layout.is_record(path)]
