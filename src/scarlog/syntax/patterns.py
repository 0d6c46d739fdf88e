"""What one ast-grep pattern matches in one file. ast-grep is an optional extra."""

from __future__ import annotations

import posixpath
import re
import sys
from functools import cache, lru_cache

from scarlog.base.errors import ScarlogError

TYPE_CHECKING = False  # `typing` is slow to import, and a hook comes here
if TYPE_CHECKING:
    from typing import Any

_ENDINGS = {
    "bash": ("sh", "bash"),
    "c": ("c", "h"),
    "cpp": ("cc", "cpp", "cxx", "hh", "hpp"),
    "csharp": ("cs",),
    "elixir": ("ex", "exs"),
    "go": ("go",),
    "java": ("java",),
    "javascript": ("js", "jsx", "mjs", "cjs"),
    "kotlin": ("kt", "kts"),
    "lua": ("lua",),
    "php": ("php",),
    "python": ("py", "pyi"),
    "ruby": ("rb",),
    "rust": ("rs",),
    "scala": ("scala",),
    "swift": ("swift",),
    "tsx": ("tsx",),
    "typescript": ("ts", "mts", "cts"),
}
_LANGUAGES = {ending: name for name, endings in _ENDINGS.items() for ending in endings}

# Standing alone, `a.B($X)` is a conversion in Go and `f($X)` is a declaration in C.
_CALL_CONTEXTS = {
    "c": "void f() {{ v = {}; }}",
    "cpp": "void f() {{ v = {}; }}",
    "go": "func f() {{ v = {} }}",
}
_CALL = "call_expression"
_VARIABLE = r"\$+[A-Z_0-9]*"

HOW_TO_WRITE = "write one whole expression or statement, with `$NAME` and `$$$` for what varies"


class NoAstGrep(ScarlogError):
    def __init__(self) -> None:
        import shlex

        install = f"{shlex.quote(sys.executable)} -m pip install ast-grep-py"
        super().__init__(
            "an `ast` pattern needs ast-grep, from the `ast` extra",
            f"add it to scarlog's environment: `{install}`",
        )


class Match:
    def __init__(self, first_line: int, last_line: int, text: str) -> None:
        self.first_line = first_line  # counted from 1
        self.last_line = last_line
        self.text = text


def has_ast_grep() -> bool:
    from importlib.util import find_spec

    return find_spec("ast_grep_py") is not None


def language_of(path: str) -> str:
    """Empty for a file that ast-grep cannot read."""
    return _LANGUAGES.get(posixpath.splitext(path)[1].removeprefix("."), "")


def is_pattern_in(pattern: str, language: str) -> bool:
    """Raises NoAstGrep."""
    return bool(language) and _query(pattern, language) is not None


def matches_in(pattern: str, text: str, language: str) -> list[Match]:
    """Raises NoAstGrep, unless the text lacks a name that the pattern needs."""
    if not language or not all(name in text for name in _names_in(pattern)):
        return []
    query = _query(pattern, language)
    if query is None:
        return []
    matches = []
    for node in _parsed(text, language).find_all(pattern=query):
        place = node.range()
        matches.append(Match(place.start.line + 1, place.end.line + 1, node.text()))
    return matches


@cache
def _names_in(pattern: str) -> list[str]:
    return re.findall(r"\w+", re.sub(_VARIABLE, " ", pattern))


@cache
def _query(pattern: str, language: str) -> Any:
    """What to ask ast-grep for. None if the pattern is not one in this language."""
    query: Any = pattern
    if _is_ambiguous_call(pattern, language):
        query = {"context": _CALL_CONTEXTS[language].format(pattern), "selector": _CALL}
    try:
        _parsed("", language).find(pattern=query)
    except RuntimeError:
        return None
    return query


def _is_ambiguous_call(pattern: str, language: str) -> bool:
    if language not in _CALL_CONTEXTS:
        return False
    code = re.sub(_VARIABLE, "v", pattern.strip())
    call = _parsed(_CALL_CONTEXTS[language].format(code), language).find(kind=_CALL)
    return call is not None and call.text() == code


@lru_cache(maxsize=8)  # several guards may cover one file
def _parsed(text: str, language: str) -> Any:
    try:
        import ast_grep_py
    except ImportError:
        raise NoAstGrep from None
    # Git's text keeps a byte that is not UTF-8 as a surrogate, which ast-grep refuses.
    return ast_grep_py.SgRoot(text.encode(errors="replace").decode(), language).root()
