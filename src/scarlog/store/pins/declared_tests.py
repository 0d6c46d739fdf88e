"""The tests that a source file declares: pytest, Jest and Vitest, Go, Rust and JUnit."""

import re
from importlib import import_module
from typing import NamedTuple

from scarlog.base.text import one_line
from scarlog.store.pins.languages.declaration import Declaration

SCRIPT_ENDINGS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
# The module of `languages` that reads each ending, and its function. Each is imported when needed.
_READERS = {
    ".py": ("python", "read_python"),
    ".go": ("go", "read_go"),
    ".rs": ("rust", "read_rust"),
    ".java": ("jvm", "read_java"),
    ".kt": ("jvm", "read_kotlin"),
    **dict.fromkeys(SCRIPT_ENDINGS, ("script", "read_script")),
}

_TITLE_PLACEHOLDER = r"%[sdifjop#]|\$\{[^}]*\}|\$[\w.]+"
_MOST_PLACEHOLDERS = 4
_TITLE_SEPARATOR = r"(?: [>›] | ?:: ?| )"
_MOST_NESTED_GROUPS = 6
_MATCHES_NOTHING = "(?!)"

_TEST_FILE = (
    r"(?:^|/)(?:tests?|__tests__|specs?)/"
    r"|(?:^|/)test_"  # test_total.py
    r"|[._-](?:test|spec)\.\w+$"  # total_test.go, total.spec.ts
    r"|(?:Tests?|IT)\.\w+$"  # TotalTest.java
)
_TEST_SUPPORT_FILE = (
    r"(?:^|/)(?:testdata|__(?:snapshots|mocks|fixtures)__)/"
    r"|(?:^|/)(?:conftest|tests?)\.\w+$"
    r"|\.snap$"
)


class DeclaredTests(NamedTuple):
    language: str  # python, script, code, or text for a file that can only be searched
    names: dict[str, int]  # each test's line
    groups: tuple[str, ...] = ()  # script and code: `describe` blocks, classes and modules
    inheriting: tuple[str, ...] = ()  # python: classes that may inherit tests from another file
    text: str = ""  # text: the whole file
    any_off: bool = False  # some test is switched off
    titles: tuple[str, ...] = ()  # code: JUnit's display names

    def has(self, name: str) -> bool:
        name = name.strip()
        unquoted = name.strip("\"'")
        if self.language == "script":
            return self._has_title(unquoted) or self._has_title(name)
        if self.language == "text":
            return all(map(self._has_phrase, re.split(r"::| > ", unquoted)))
        parts = _name_parts(name)
        if self.language == "python":
            return self._has_python_test(parts)
        if any(_ends_with_title(name, title) for title in self.titles):
            return True
        return parts[-1] in self.names or parts[-1] in self.groups

    def _has_phrase(self, phrase: str) -> bool:
        return re.search(rf"(?<!\w){re.escape(phrase.strip())}(?!\w)", self.text) is not None

    def _has_python_test(self, parts: list[str]) -> bool:
        *classes, function = parts
        if "::".join(parts) in self.names or "::".join(classes) in self.inheriting:
            return True
        # A method may be named without its class.
        return not classes and any(known.endswith(f"::{function}") for known in self.names)

    def _has_title(self, name: str) -> bool:
        """Whether the name is a title, alone or after the titles of its groups.

        Runners join them with `>`, `::` or spaces.
        """
        any_group = "|".join(map(_title_pattern, self.groups)) or _MATCHES_NOTHING
        group_titles = rf"(?:(?:{any_group}){_TITLE_SEPARATOR}){{0,{_MOST_NESTED_GROUPS}}}"
        wanted = one_line(name)
        for title in (*self.names, *self.groups):
            found = re.search(rf"(?:^|(?<=[ :])){_title_pattern(title)}$", wanted)
            if found and re.fullmatch(group_titles, wanted[: found.start()]):
                return True
        return False


def _name_parts(name: str) -> list[str]:
    """The name cut at its separators. Parameters and subtests are made at run time, so they go."""
    declared_name = re.split(r"[\[(/]", name, maxsplit=1)[0].strip()
    return re.split(r"::|#|\.|\$", declared_name)


def _ends_with_title(name: str, title: str) -> bool:
    """Whether a pin gives this display name, alone or after its classes."""
    pattern = rf"""(?:^|::|#| [>›] )["']?{re.escape(title)}["']?$"""
    return bool(title) and re.search(pattern, name) is not None


def _title_pattern(title: str) -> str:
    """A title's `%s`, `$name` and `${...}` stand for any text, unless they are all that it has."""
    fixed_parts = re.split(_TITLE_PLACEHOLDER, title)
    placeholders = len(fixed_parts) - 1
    filled_in = _MATCHES_NOTHING
    if "".join(fixed_parts).strip() and placeholders <= _MOST_PLACEHOLDERS:
        filled_in = ".+?".join(map(re.escape, fixed_parts))
    return f"(?:{re.escape(title)}|{filled_in})"


def reader_of(path: str) -> tuple[str, str] | None:
    return _READERS.get("." + path.rpartition(".")[2])


def declarations_in(path: str, text: str) -> list[Declaration] | None:
    """None for a file in another language, or one that cannot be parsed."""
    reader = reader_of(path)
    if reader is None:
        return None
    module, function = reader
    read = getattr(import_module(f"scarlog.store.pins.languages.{module}"), function)
    found: list[Declaration] | None = read(text)
    return found


def declared_tests(path: str, text: str) -> DeclaredTests:
    found = declarations_in(path, text)
    if found is None:
        return DeclaredTests("text", {}, text=text)
    any_off = any(one.off or one.cases_off for one in found)
    if path.endswith(".py"):
        lines = {"::".join(one.names): one.line for one in found}
        inheriting = tuple("::".join(one.names) for one in found if one.inherits)
        return DeclaredTests("python", lines, inheriting=inheriting, any_off=any_off)
    language = "script" if path.endswith(SCRIPT_ENDINGS) else "code"
    lines = {one.names[-1]: one.line for one in found if not one.is_group}
    groups = tuple(one.names[-1] for one in found if one.is_group)
    titles = tuple(one.title for one in found if one.title)
    return DeclaredTests(language, lines, groups, any_off=any_off, titles=titles)


def named_by(path: str, name: str, declarations: list[Declaration]) -> list[Declaration]:
    """Those of a file's declarations that a pin's name stands for."""
    name = name.strip()
    if path.endswith(SCRIPT_ENDINGS):
        spellings = {one_line(name), one_line(name.strip("\"'"))}
        return [one for one in declarations if _is_titled(one, spellings)]
    parts = tuple(_name_parts(name))
    if exact := [one for one in declarations if one.names == parts]:
        return exact
    if titled := [one for one in declarations if _ends_with_title(name, one.title)]:
        return titled
    # The name may give more groups than the file shows, as a Rust path does, or fewer.
    for length in range(len(parts), 0, -1):
        if found := [one for one in declarations if one.names[-length:] == parts[-length:]]:
            return found
    return []


def _is_titled(declaration: Declaration, spellings: set[str]) -> bool:
    *groups, title = map(_title_pattern, declaration.names)
    pattern = "".join(f"(?:{group}{_TITLE_SEPARATOR})?" for group in groups) + title
    return any(re.fullmatch(pattern, spelling) for spelling in spellings)


def is_test_file(path: str) -> bool:
    return re.search(_TEST_FILE, path) is not None


def supports_tests(path: str) -> bool:
    """Whether this is a test, or a fixture, snapshot or set-up file of one."""
    return is_test_file(path) or re.search(_TEST_SUPPORT_FILE, path) is not None
