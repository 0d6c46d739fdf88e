"""The frontmatter of an instruction file, read the way Claude Code reads it, accidents included."""

import json
import re
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.model.fields import Value
from scarlog.model.rules import each_pattern
from scarlog.store.yaml.read import Node, parse

# The closing dashes need not start a line: `---` inside a value ends the frontmatter.
_FRONTMATTER = re.compile(r"---[ \t]*\n(.*?)---[ \t]*\n?", re.DOTALL)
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
_SCOPE_LINE = re.compile(r"(?im)^[ \t]*(?:paths?|globs?)[ \t]*:")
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
    found = _FRONTMATTER.match(text)
    if not found:
        return Frontmatter(fault=_misplaced(text))
    source, length = found.group(1), found.end()
    try:
        mapping = _mapping(source)
    except Unreadable as error:
        fault = _always(error.line + 1, "its frontmatter is not valid YAML", _QUOTED_LIST)
        return Frontmatter(length, fault=fault if _SCOPE_LINE.search(source) else None)
    keys = {key: _values(node) for key, node in mapping.items()}
    paths = each_pattern(keys.get("paths", ()))
    if paths:
        return Frontmatter(length, paths, _never_loads(paths), keys)
    if source and not source.endswith("\n") and _SCOPE_LINE.search(text.partition("\n---")[0]):
        cut = _always(
            source.count("\n") + 2,
            "`---` inside a value ends its frontmatter early",
            "remove those dashes",
        )
        return Frontmatter(length, fault=cut, keys=keys)
    return Frontmatter(length, fault=_lost_scope(mapping, source), keys=keys)


def _mapping(source: str) -> dict[str, Node]:
    try:
        root = parse(source, ours=False)
    except (
        Unreadable
    ):  # Claude Code tries again, with tabs as spaces and awkward one-line values in quotes
        source = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs.group()), source)
        root = parse(re.sub(r"(?m)^([A-Za-z_-]+): +(.+)$", _quote_if_awkward, source), ours=False)
    return root.value if isinstance(root.value, dict) else {}


def _quote_if_awkward(line: re.Match[str]) -> str:
    key, value = line.group(1), line.group(2).strip()
    quoted = value[:1] in "\"'" and value.endswith(value[:1])
    awkward = not quoted and re.search(r"[{}\[\]*&#!|>%@`]|: ", value)
    return f"{key}: {json.dumps(value, ensure_ascii=False)}" if awkward else line.group()


def _values(node: Node) -> tuple[Value, ...]:
    items = [item for item in node.items if not item.is_null]
    return tuple(Value(item.value, item.line + 1) for item in items if isinstance(item.value, str))


def _always(line: int, why: str, remedy: str) -> Fault:
    return Fault(line, f"this rule file loads always, because {why}", remedy)


def _misplaced(text: str) -> Fault | None:
    head = "\n".join(text.split("\n", 30)[:30]).partition("```")[0]
    block = re.search(
        r"(?m)^[ \t]*---[ \t]*\n(?:[ \t]*(?:[\w-]+:|- |#).*\n)*?[ \t]*(?i:paths?|globs?):", head
    )
    if block is None:
        return None
    if block.start() == 0 and text.startswith("---"):
        return _always(1, "its frontmatter is never closed", "add a `---` line below the patterns")
    return _always(1, "something comes before its frontmatter", "make `---` the very first line")


def _lost_scope(mapping: dict[str, Node], source: str) -> Fault | None:
    if "alwaysApply" in mapping and str(mapping["alwaysApply"].value).lower() == "true":
        return None
    if "paths" in mapping:
        return _always(
            mapping["paths"].line + 1, "`paths` is empty", "list its patterns, or remove the key"
        )
    for key, node in mapping.items():
        if re.sub(r"[\s_-]", "", key.lower()) in _SCOPE_KEYS and any(
            value.text for value in _values(node)
        ):
            return _always(
                node.line + 1, f"Claude Code does not read `{key}`", f"rename `{key}` to `paths`"
            )
    if hidden := re.search(r"(?m)^[ \t]*paths:", source):
        line = source.count("\n", 0, hidden.start()) + 2
        return _always(line, "`paths` is not a top-level key", _QUOTED_LIST)
    return None


def _never_loads(paths: tuple[Value, ...]) -> Fault | None:
    why, first = "", paths[0]
    if (
        first.text.startswith("[")
        and paths[-1].text.endswith("]")
        and "*" in "".join(value.text for value in paths)
    ):
        why = "its list is not valid YAML, and is read as one pattern with the brackets"
    elif all(
        sum("*" in part for part in value.text.split()) > 1 and "{" not in value.text
        for value in paths
    ):
        why = "its patterns are separated by spaces, and are read as one"
    elif all(value.text.startswith("!") for value in paths):
        why = "all its patterns are negations"
    return (
        Fault(first.line, f"this rule file never loads, because {why}", _QUOTED_LIST)
        if why
        else None
    )
