"""The one-line pointers that `split` leaves, and the docs and skills that they lead to."""

from scarlog.base.lazy_regex import LazyRegex

MOVED_HEADER = "Paths and links start at the repository's root."
POINTER = LazyRegex(r"(?:Read|Follow) `([^`]+\.md)` when .*|This is in `([^`]+\.md)`\.")


def pointed_to(passage: str) -> str | None:
    found = POINTER.fullmatch(passage.strip())
    return (found[1] or found[2]) if found else None
