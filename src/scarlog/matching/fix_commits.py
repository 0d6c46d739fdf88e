"""Which commits are fixes."""

import re
from collections.abc import Iterable

from scarlog.base.layout import Layout
from scarlog.base.timed_regex import search

_NEVER_A_FIX = re.compile(
    r'(?:fixup|squash|amend)! |[Rr]evert\b|Reapply "|Merge (?!commit from fork)'
)
_DOCS = re.compile(
    r"^(?:docs?|documentation)/"
    r"|(?:^|/)docs?/.*\.(?:txt|html|png|jpe?g|gif|svg|webp|pdf)$"
    r"|\.(?:md|mdx|mdc|markdown|rst|adoc|asciidoc)$"
    r"|(?:^|/)(?:readme|license|licence|notice|authors|contributors|"
    r"changelog|changes|copying|news|notes)(?:\.txt)?$",
    re.IGNORECASE,
)


def is_made_from_others(subject: str) -> bool:
    """Whether git wrote this subject, for a merge, a revert or a `fixup!`."""
    return _NEVER_A_FIX.match(subject) is not None


def says_fix(subject: str, pattern: str) -> bool:
    """`pattern` is the team's `fix_pattern`. Without one, the usual wording of a fix counts."""
    if is_made_from_others(subject):
        return False
    if not pattern:
        from scarlog.matching.fix_wording import has_fix_wording  # compiles many patterns

        return has_fix_wording(subject)
    return search(pattern, subject, re.IGNORECASE) is not None


def code_paths(layout: Layout, paths: Iterable[str]) -> list[str]:
    """The paths that are neither docs nor scarlog's own records."""
    return [path for path in paths if not _DOCS.search(path) and not layout.is_record(path)]
