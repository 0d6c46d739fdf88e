"""Turning a test's title into the pattern that selects it."""

import re

from scarlog.prove.runners.interface import PinnedTest

_REGEX_SIGN = r"[\\^$.*+?()\[\]{}|/]"


def escaped(title: str) -> str:
    """`re.escape` writes escapes that JavaScript's Unicode mode refuses."""
    return re.sub(_REGEX_SIGN, r"\\\g<0>", title)


def pattern_for(titles: list[str]) -> str:
    """A regex for any of the titles, or for every test if there is no title."""
    return "|".join(map(escaped, titles)) or "."


def title_parts(name: str) -> list[str]:
    return [_unquoted(part.strip()) for part in re.split(r" [>›] |::", _unquoted(name.strip()))]


def _unquoted(text: str) -> str:
    """Only a pair around all of it goes: the last quote of `reads "1,5"` is part of the title."""
    quoted = re.fullmatch(r""""([^"]*)"|'([^']*)'""", text)
    return quoted[0][1:-1] if quoted else text


def own_title(test: PinnedTest) -> str:
    """Without those of its groups, which a pin may join to it with mere spaces."""
    titles = [one.names[-1] for one in test.declarations]
    last_part = title_parts(test.name)[-1]
    endings = []
    for title in titles:
        # A title may itself hold what looks like a separator, as in `1 > 0`.
        if f" {last_part}".endswith(f" {title}") or test.name.endswith((f" {title}", f":{title}")):
            endings.append(title)
    if test.name in titles:
        return test.name
    return max(endings, key=len, default=last_part)
