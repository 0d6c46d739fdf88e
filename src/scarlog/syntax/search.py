"""Searching by syntax with ast-grep, which is an optional extra."""

import posixpath
import shlex
import sys
from types import ModuleType

from scarlog.base.errors import ScarlogError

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


def syntax_matches(pattern: str, texts: dict[str, str]) -> list[tuple[str, int]]:
    """The path and line of each match.

    The pattern need not be valid in the language of every file, but it must be in one.
    """
    ast_grep = _import_ast_grep()
    languages = {path: _language_of(path) for path in texts}
    usable = set()
    for language in set(languages.values()):
        if language and _is_valid(ast_grep, pattern, language):
            usable.add(language)
    if not usable:
        raise ScarlogError(
            f"`{pattern}` is not a pattern in the language of any file searched",
            "write one whole expression or statement, with `$NAME` and `$$$` for what varies, "
            "and check `paths`",
        )
    found = []
    for path, text in texts.items():
        if languages[path] in usable:
            root = ast_grep.SgRoot(text, languages[path]).root()
            for node in root.find_all(pattern=pattern):
                found.append((path, node.range().start.line + 1))
    return found


def _import_ast_grep() -> ModuleType:
    try:
        import ast_grep_py
    except ImportError:
        install = f"{shlex.quote(sys.executable)} -m pip install ast-grep-py"
        raise ScarlogError(
            "an `ast` pattern needs ast-grep, from the `ast` extra",
            f"add it to scarlog's environment: `{install}`",
        ) from None
    return ast_grep_py


def _language_of(path: str) -> str | None:
    ending = posixpath.splitext(path)[1].removeprefix(".")
    for language, endings in _ENDINGS.items():
        if ending in endings:
            return language
    return None


def _is_valid(ast_grep: ModuleType, pattern: str, language: str) -> bool:
    try:
        ast_grep.SgRoot("", language).root().find(pattern=pattern)
    except RuntimeError:
        return False
    return True
