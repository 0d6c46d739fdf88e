"""Searching many files by syntax."""

from scarlog.base.errors import ScarlogError
from scarlog.syntax.patterns import (
    HOW_TO_WRITE,
    NoAstGrep,
    has_ast_grep,
    is_pattern_in,
    language_of,
    matches_in,
)


def syntax_matches(pattern: str, texts: dict[str, str]) -> list[tuple[str, int]]:
    """The path and line of each match.

    The pattern need not be valid in the language of every file, but it must be in one.
    """
    if not has_ast_grep():
        raise NoAstGrep
    if not any(is_pattern_in(pattern, language) for language in set(map(language_of, texts))):
        raise ScarlogError(
            f"`{pattern}` is not a pattern in the language of any file searched",
            f"{HOW_TO_WRITE}, and check `paths`",
        )
    found = []
    for path, text in texts.items():
        for match in matches_in(pattern, text, language_of(path)):
            found.append((path, match.first_line))
    return found
