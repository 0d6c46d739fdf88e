"""Searching by syntax with ast-grep, which is an optional extra."""

import posixpath
import shlex
import sys
from types import ModuleType

from scarlog.base.errors import ScarlogError

_ENDINGS = {
    "bash": "sh bash",
    "c": "c h",
    "cpp": "cc cpp cxx hh hpp",
    "csharp": "cs",
    "elixir": "ex exs",
    "go": "go",
    "java": "java",
    "javascript": "js jsx mjs cjs",
    "kotlin": "kt kts",
    "lua": "lua",
    "php": "php",
    "python": "py pyi",
    "ruby": "rb",
    "rust": "rs",
    "scala": "scala",
    "swift": "swift",
    "tsx": "tsx",
    "typescript": "ts mts cts",
}
_LANGUAGES = {
    f".{ending}": language for language, endings in _ENDINGS.items() for ending in endings.split()
}


def _library() -> ModuleType:
    try:
        import ast_grep_py
    except ImportError:
        remedy = f"add it to scarlog's environment: `{shlex.quote(sys.executable)} -m pip install ast-grep-py`"
        raise ScarlogError(
            "an `ast` pattern needs ast-grep, from the `ast` extra", remedy
        ) from None
    return ast_grep_py


def syntax_matches(pattern: str, texts: dict[str, str]) -> list[tuple[str, int]]:
    """The path and line of each match. A pattern need not be valid in every language, but it must be in one."""
    library, found = _library(), []
    languages = {path: _LANGUAGES.get(posixpath.splitext(path)[1]) for path in texts}
    usable = {
        name for name in set(languages.values()) if name and _is_valid(library, pattern, name)
    }
    if not usable:
        remedy = "write one whole expression or statement, with `$NAME` and `$$$` for what varies, and check `paths`"
        raise ScarlogError(
            f"`{pattern}` is not a pattern in the language of any file searched", remedy
        )
    for path, text in texts.items():
        if languages[path] in usable:
            nodes = library.SgRoot(text, languages[path]).root().find_all(pattern=pattern)
            found += [(path, node.range().start.line + 1) for node in nodes]
    return found


def _is_valid(library: ModuleType, pattern: str, language: str) -> bool:
    try:
        library.SgRoot("", language).root().find(pattern=pattern)
    except RuntimeError:
        return False
    return True
