"""The frontmatter of an instruction file, read as Claude Code reads it, quirks included."""

import json
import re
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.lazy_regex import LazyRegex
from scarlog.model.fields import Value, texts_of
from scarlog.model.rules import each_pattern
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.values import values_of

# The closing dashes need not start a line: `---` inside a value ends the frontmatter.
_FRONTMATTER = LazyRegex(r"---[ \t]*\n(.*?)---[ \t]*\n?", re.DOTALL)
# Keys that are meant as a scope: other tools' names for it, and misspellings of `paths`.
_SCOPE_KEYS = {
    "paths",
    "path",
    "globs",
    "glob",
    "applyto",
    "appliesto",
    "files",
    "patterns",
    "pahts",
    "paht",
    "pathes",
}
_SCOPE_LINE = LazyRegex(r"(?im)^[ \t]*(?:paths?|globs?)[ \t]*:")
_SCOPED_FRONTMATTER = (
    r"(?m)^[ \t]*---[ \t]*\n"
    r"(?:[ \t]*(?:[\w-]+:|- |#).*\n)*?"  # keys, list items and comments
    r"[ \t]*(?i:paths?|globs?):"
)
_SEARCHED_LINES = 30  # for frontmatter that is not at the very start
_ONE_LINE_FIELD = r"(?m)^(?P<key>[A-Za-z_-]+): +(?P<value>.+)$"
_YAML_SYNTAX = r"[{}\[\]*&#!|>%@`]|: "
_QUOTED_LIST = 'write `paths:` and then one quoted pattern a line, as in `  - "src/**"`'


class Fault(NamedTuple):
    """Why a file that was meant to have a scope loads always, or never."""

    line: int
    message: str
    help: str


class Frontmatter(NamedTuple):
    length: int = 0  # in characters
    paths: tuple[Value, ...] = ()
    fault: Fault | None = None
    # Every top-level key with its values, for the files of other agents.
    keys: dict[str, tuple[Value, ...]] | None = None


def read_frontmatter(text: str) -> Frontmatter:
    """The YAML starts on the file's second line, so 1 is added to each of the parser's lines."""
    found = _FRONTMATTER.match(text)
    if not found:
        return Frontmatter(fault=_misplaced_fault(text))
    source = found[1]
    length = found.end()
    try:
        mapping = _parse_mapping(source)
    except Unreadable as error:
        if not _SCOPE_LINE.search(source):
            return Frontmatter(length)
        fault = _loads_always(error.line + 1, "its frontmatter is not valid YAML", _QUOTED_LIST)
        return Frontmatter(length, fault=fault)

    keys = {key: _values(node) for key, node in mapping.items()}
    paths = each_pattern(keys.get("paths", ()))
    if paths:
        return Frontmatter(length, paths, _never_loads_fault(paths), keys)
    scope_fault = _early_end_fault(text, source) or _lost_scope_fault(mapping, source)
    return Frontmatter(length, fault=scope_fault, keys=keys)


def frontmatter_values(text: str) -> str:
    """What the frontmatter says. Its source, if that is not valid YAML."""
    found = _FRONTMATTER.match(text)
    source = found[1] if found else ""
    try:
        mapping = _parse_mapping(source)
    except Unreadable:
        return source
    return values_of(Node(mapping, 1, 1))


def _parse_mapping(source: str) -> dict[str, Node]:
    try:
        root = parse(source, ours=False)
    except Unreadable:
        # Claude Code tries again, with tabs as spaces and one-line values quoted where needed.
        source = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), source)
        source = re.sub(_ONE_LINE_FIELD, _quote_if_needed, source)
        root = parse(source, ours=False)
    return root.value if isinstance(root.value, dict) else {}


def _quote_if_needed(field: re.Match[str]) -> str:
    value = field["value"].strip()
    is_quoted = value.startswith(('"', "'")) and value.endswith(value[0])
    if is_quoted or not re.search(_YAML_SYNTAX, value):
        return field[0]
    return f"{field['key']}: {json.dumps(value, ensure_ascii=False)}"


def _values(node: Node) -> tuple[Value, ...]:
    values = []
    for item in node.items:
        if isinstance(item.value, str) and not item.is_null:
            values.append(Value(item.value, item.line + 1))
    return tuple(values)


def _loads_always(line: int, why: str, remedy: str) -> Fault:
    return Fault(line, f"this rule file loads always, because {why}", remedy)


def _file_line(source: str, position: int) -> int:
    """The line of the file for a position in the frontmatter's YAML."""
    return source.count("\n", 0, position) + 2


def _misplaced_fault(text: str) -> Fault | None:
    """For a file in which Claude Code finds no frontmatter."""
    first_lines = text.split("\n", _SEARCHED_LINES)[:_SEARCHED_LINES]
    before_code = "\n".join(first_lines).partition("```")[0]
    found = re.search(_SCOPED_FRONTMATTER, before_code)
    if found is None:
        return None
    if found.start() == 0 and text.startswith("---"):
        remedy = "add a `---` line below the patterns"
        return _loads_always(1, "its frontmatter is never closed", remedy)
    remedy = "make `---` the very first line"
    return _loads_always(1, "something comes before its frontmatter", remedy)


def _early_end_fault(text: str, source: str) -> Fault | None:
    if not source or source.endswith("\n"):
        return None
    intended_frontmatter = text.partition("\n---")[0]
    if not _SCOPE_LINE.search(intended_frontmatter):
        return None
    why = "`---` inside a value ends its frontmatter early"
    return _loads_always(_file_line(source, len(source)), why, "remove those dashes")


def _lost_scope_fault(mapping: dict[str, Node], source: str) -> Fault | None:
    if "alwaysApply" in mapping and str(mapping["alwaysApply"].value).lower() == "true":
        return None
    if "paths" in mapping:
        remedy = "list its patterns, or remove the key"
        return _loads_always(mapping["paths"].line + 1, "`paths` is empty", remedy)
    for key, node in mapping.items():
        is_scope_key = re.sub(r"[\s_-]", "", key.lower()) in _SCOPE_KEYS
        if is_scope_key and any(texts_of(_values(node))):
            why = f"Claude Code does not read `{key}`"
            return _loads_always(node.line + 1, why, f"rename `{key}` to `paths`")
    if nested := re.search(r"(?m)^[ \t]*paths:", source):
        line = _file_line(source, nested.start())
        return _loads_always(line, "`paths` is not a top-level key", _QUOTED_LIST)
    return None


def _never_loads_fault(paths: tuple[Value, ...]) -> Fault | None:
    patterns = texts_of(paths)
    joined = "".join(patterns)
    if patterns[0].startswith("[") and patterns[-1].endswith("]") and "*" in joined:
        why = "its list is not valid YAML, and is read as one pattern with the brackets"
    elif all(map(_is_several_globs, patterns)):
        why = "its patterns are separated by spaces, and are read as one"
    elif all(pattern.startswith("!") for pattern in patterns):
        why = "all its patterns are negations"
    else:
        return None
    return Fault(paths[0].line, f"this rule file never loads, because {why}", _QUOTED_LIST)


def _is_several_globs(pattern: str) -> bool:
    """As in `src/** tests/**`."""
    globs = [word for word in pattern.split() if "*" in word]
    return len(globs) > 1 and "{" not in pattern
