"""The tests that a source file declares: pytest, Jest and Vitest, Go, Rust and JUnit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.text import one_line

_SCRIPT_ENDINGS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
_STRING = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`(?:\\.|[^`\\])*+`"""
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_ARGUMENTS = r"\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)"
_SCRIPT_TEST = re.compile(
    rf"\b[xf]?(?P<kind>describe|suite|context|it|test|specify)(?:\s*\.\w+(?:<[^()]*>)?(?:{_ARGUMENTS}|`[^`]*`)?)*?"
    rf"\s*\(\s*(?P<name>{_STRING})"
)
_DECLARATIONS = {
    ".go": r"(?m)^func\s+(?:\([^)]*\)\s*)?(?P<name>(?:Test|Fuzz|Example|Benchmark)\w*)",
    ".rs": r"#\[[\w:]*(?:test|case|quickcheck)\w*[^\n]*?\](?:\s*#\[[^\n]*\])*\s*(?:pub\S*\s+)?(?:async\s+)?"
    r"fn\s+(?P<name>\w+)",
    ".java": r"\bvoid\s+(?P<name>\w+)\s*\(|@TestFactory[^(]*?(?P<other>\w+)\s*\(",
    ".kt": r"\bfun\s+(?P<name>\w+|`[^`]+`)\s*\(",
}


class DeclaredTests(NamedTuple):
    language: str  # python, script, code, or text for a file that can only be searched
    names: dict[str, int]  # each test's line
    # Python: classes that inherit from elsewhere. Scripts and code: the names of groups. Text: the whole text.
    groups: tuple[str, ...] = ()

    def has(self, name: str) -> bool:
        name = name.strip()
        if self.language == "script":
            return self._has_title(name.strip("\"'")) or self._has_title(name)
        if self.language == "text":
            return all(
                re.search(rf"(?<!\w){re.escape(part.strip())}(?!\w)", self.groups[0])
                for part in re.split(r"::| > ", name.strip("\"'"))
            )
        # Parameters and subtests are made at run time.
        parts = re.split(r"::|#|\.|\$", re.split(r"[\[(/]", name, maxsplit=1)[0].strip())
        if self.language == "python":
            return (
                "::".join(parts) in self.names
                or "::".join(parts[:-1]) in self.groups
                or self._is_method(parts)
            )
        return parts[-1] in self.names or parts[-1] in self.groups

    def _is_method(self, parts: list[str]) -> bool:
        return len(parts) == 1 and any(known.endswith(f"::{parts[0]}") for known in self.names)

    def _has_title(self, name: str) -> bool:
        """The title alone, or after those of its groups, joined by `>`, `::` or spaces as runners print them."""
        group = "|".join(map(_title_pattern, self.groups)) or "(?!)"
        wanted = one_line(name)
        for title in (*self.names, *self.groups):
            if found := re.search(rf"(?:^|(?<=[ :])){_title_pattern(title)}$", wanted):
                before = wanted[: found.start()]
                if re.fullmatch(rf"(?:(?:{group})(?: [>›] | ?:: ?| )){{0,6}}", before):
                    return True
        return False


def _title_pattern(title: str) -> str:
    """A title's `%s`, `$name` and `${...}` stand for any text, unless they are all that it has."""
    fixed = re.split(r"%[sdifjop#]|\$\{[^}]*\}|\$[\w.]+", title)
    holes = (
        ".+?".join(map(re.escape, fixed))
        if any(part.strip() for part in fixed) and len(fixed) < 6
        else "(?!)"
    )
    return f"(?:{re.escape(title)}|{holes})"


def declared_tests(path: str, text: str) -> DeclaredTests:
    ending = "." + path.rpartition(".")[2]
    if ending == ".py" and (tests := _python(text)):
        return tests
    if ending not in _DECLARATIONS and ending not in _SCRIPT_ENDINGS:
        return DeclaredTests("text", {}, (text,))
    code = _STRING_OR_COMMENT.sub(
        lambda found: found.group(1) or "\n" * found.group().count("\n"), text
    )
    if ending in _SCRIPT_ENDINGS:
        names, groups = {}, []
        for found, line in _with_lines(_SCRIPT_TEST, code):
            title = one_line(re.sub(r"\\(.)", r"\1", found.group("name")[1:-1]))
            if found.group("kind") in ("describe", "suite", "context"):
                groups.append(title)
            else:
                names[title] = line
        return DeclaredTests("script", names, tuple(groups))
    matches = _with_lines(re.compile(_DECLARATIONS[ending]), code)
    names = {found.group(found.lastgroup or 0).strip("`"): line for found, line in matches}
    return DeclaredTests("code", names, tuple(re.findall(r"\b(?:class|mod)\s+(\w+)", code)))


def _with_lines(pattern: re.Pattern[str], text: str) -> Iterator[tuple[re.Match[str], int]]:
    line, position = 1, 0
    for found in pattern.finditer(text):
        line += text.count("\n", position, found.end())
        position = found.end()
        yield found, line


def _python(text: str) -> DeclaredTests | None:
    """None for a file that this Python cannot parse, which may be written for a newer one."""
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    names: dict[str, int] = {}
    inheriting: list[str] = []

    def collect(parent: ast.AST, prefix: str) -> None:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                names[prefix + node.name] = node.lineno
            elif isinstance(node, ast.Assign):
                targets = [target.id for target in node.targets if isinstance(target, ast.Name)]
                names.update(
                    {
                        prefix + name: node.lineno
                        for name in targets
                        if name.lower().startswith("test")
                    }
                )
            elif isinstance(node, ast.stmt | ast.ExceptHandler):
                collect(node, prefix)
            if isinstance(node, ast.ClassDef):
                for base in map(ast.unparse, node.bases):
                    own = {
                        name[len(base) :]: line
                        for name, line in names.items()
                        if name.startswith(f"{base}::")
                    }
                    names.update({prefix + node.name + rest: line for rest, line in own.items()})
                    if base in inheriting or not (
                        base in names or base.endswith(("TestCase", "object"))
                    ):
                        inheriting.append(prefix + node.name)
                collect(node, f"{prefix}{node.name}::")

    collect(module, "")
    return DeclaredTests("python", names, tuple(inheriting))


def is_test_file(path: str) -> bool:
    pattern = r"(?:^|/)(?:tests?|__tests__|specs?)/|(?:^|/)test_|[._-](?:test|spec)\.\w+$|(?:Tests?|IT)\.\w+$"
    return re.search(pattern, path) is not None


def supports_tests(path: str) -> bool:
    """Whether this is a test, or a fixture, snapshot or set-up file of one."""
    helpers = r"(?:^|/)(?:testdata|__(?:snapshots|mocks|fixtures)__)/|(?:^|/)(?:conftest|tests?)\.\w+$|\.snap$"
    return is_test_file(path) or re.search(helpers, path) is not None
