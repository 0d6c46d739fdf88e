"""The tests that a source file declares: pytest, Jest and Vitest, Go, Rust and JUnit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.text import one_line

_SCRIPT_ENDINGS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
_STRING = (
    r'"(?:\\.|[^"\\\n])*+"'  # in double quotes
    r"|'(?:\\.|[^'\\\n])*+'"  # in single quotes
    r"|`(?:\\.|[^`\\])*+`"  # in backticks, which may span lines
)
_STRING_OR_COMMENT = re.compile(rf"(?P<string>{_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_ARGUMENTS = r"\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)"  # up to three levels of parentheses
_SCRIPT_TEST = re.compile(
    r"\b[xf]?(?P<kind>describe|suite|context|it|test|specify)"
    rf"(?:\s*\.\w+(?:<[^()]*>)?(?:{_ARGUMENTS}|`[^`]*`)?)*?"  # such as `.only` or `.each<T>(rows)`
    rf"\s*\(\s*(?P<name>{_STRING})"
)
_SCRIPT_GROUP_KINDS = ("describe", "suite", "context")
_DECLARATIONS = {
    ".go": r"(?m)^func\s+(?:\([^)]*\)\s*)?(?P<name>(?:Test|Fuzz|Example|Benchmark)\w*)",
    ".rs": (
        r"#\[[\w:]*(?:test|case|quickcheck)\w*[^\n]*?\]"  # such as `#[test]` or `#[tokio::test]`
        r"(?:\s*#\[[^\n]*\])*"  # any further attributes
        r"\s*(?:pub\S*\s+)?(?:async\s+)?fn\s+(?P<name>\w+)"
    ),
    ".java": r"\bvoid\s+(?P<name>\w+)\s*\(|@TestFactory[^(]*?(?P<factory>\w+)\s*\(",
    ".kt": r"\bfun\s+(?P<name>\w+|`[^`]+`)\s*\(",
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


def _title_pattern(title: str) -> str:
    """A title's `%s`, `$name` and `${...}` stand for any text, unless they are all that it has."""
    fixed_parts = re.split(_TITLE_PLACEHOLDER, title)
    placeholders = len(fixed_parts) - 1
    filled_in = _MATCHES_NOTHING
    if "".join(fixed_parts).strip() and placeholders <= _MOST_PLACEHOLDERS:
        filled_in = ".+?".join(map(re.escape, fixed_parts))
    return f"(?:{re.escape(title)}|{filled_in})"


def declared_tests(path: str, text: str) -> DeclaredTests:
    ending = "." + path.rpartition(".")[2]
    if ending == ".py":
        return _python_tests(text)
    if ending in _SCRIPT_ENDINGS:
        return _script_tests(_without_comments(text))
    if ending in _DECLARATIONS:
        return _code_tests(_without_comments(text), _DECLARATIONS[ending])
    return DeclaredTests("text", {}, text=text)


def _python_tests(text: str) -> DeclaredTests:
    from scarlog.store.pins.python_names import read_python_names  # imports `ast`

    found = read_python_names(text)
    if found is None:
        return DeclaredTests("text", {}, text=text)
    return DeclaredTests("python", found.lines, inheriting=tuple(found.inheriting))


def _script_tests(code: str) -> DeclaredTests:
    names = {}
    groups = []
    for found, line in _matches_with_lines(_SCRIPT_TEST, code):
        unquoted = found["name"][1:-1]
        title = one_line(re.sub(r"\\(.)", r"\1", unquoted))
        if found["kind"] in _SCRIPT_GROUP_KINDS:
            groups.append(title)
        else:
            names[title] = line
    return DeclaredTests("script", names, tuple(groups))


def _code_tests(code: str, declaration: str) -> DeclaredTests:
    names = {}
    for found, line in _matches_with_lines(re.compile(declaration), code):
        name = found["name"] or found["factory"]
        names[name.strip("`")] = line
    groups = re.findall(r"\b(?:class|mod)\s+(\w+)", code)
    return DeclaredTests("code", names, tuple(groups))


def _without_comments(code: str) -> str:
    """Lines keep their numbers, and a `//` inside a string stays."""

    def replacement(found: re.Match[str]) -> str:
        return found["string"] or "\n" * found[0].count("\n")

    return _STRING_OR_COMMENT.sub(replacement, code)


def _matches_with_lines(pattern: re.Pattern[str], text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each match, with the line on which it ends."""
    line = 1
    position = 0
    for found in pattern.finditer(text):
        line += text.count("\n", position, found.end())
        position = found.end()
        yield found, line


def is_test_file(path: str) -> bool:
    return re.search(_TEST_FILE, path) is not None


def supports_tests(path: str) -> bool:
    """Whether this is a test, or a fixture, snapshot or set-up file of one."""
    return is_test_file(path) or re.search(_TEST_SUPPORT_FILE, path) is not None
