"""Where our lines go in a configuration of pre-commit or prek, and how they come out again."""

import re
from typing import Any

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.base.marked_blocks import HASH
from scarlog.base.text import lines_of
from scarlog.setup.gates.managers import framework_entry
from scarlog.setup.gates.managers.config_text import inserted, marked, without_blocks
from scarlog.setup.gates.managers.framework_entry import INSTALL_TYPES
from scarlog.store.yaml.foreign import keys_under

_WAS_EMPTY = "  # scarlog: was []"
_ADDED = "  # scarlog: added "


def with_yaml_lines(text: str, item: dict[str, Any], settings: dict[str, list[str]]) -> str:
    """Our item goes last, so that it judges the files as formatters leave them."""
    keys = keys_under(Decoded(text).plain)
    repos = keys.get("repos")
    lines = lines_of(text)
    if repos and repos.item_column is not None:
        column = repos.item_column
    elif repos and "[]" in lines[repos.line]:
        column = repos.column + 2
        lines[repos.line] = lines[repos.line].replace(" []", _WAS_EMPTY, 1)
    else:
        raise Unreadable("its `repos` is not a list with one `- repo:` for each item")
    text = inserted("".join(lines), repos.end, marked(framework_entry.yaml_item(item), column))
    if not settings:
        return text
    # They go above `repos`, so that the team can still add an item at the end of the file.
    line = max((key.end for key in keys.values() if key.line < repos.line), default=repos.line)
    while lines[line].strip() == HASH.end:  # that of a block in the team's list of hook types
        line += 1
    return inserted(text, line, marked(framework_entry.yaml_settings(settings), repos.column))


def with_toml_lines(
    text: str, item: dict[str, Any], settings: dict[str, list[str]], table: tuple[str, ...]
) -> str:
    text = inserted(text, None, marked(framework_entry.toml_item(item, table)))
    if not settings:
        return text
    lines = [line.partition("#")[0].strip() for line in lines_of(text)]
    addition = framework_entry.toml_settings(settings)
    header = f"[{'.'.join(table)}]"
    if not table:
        after_schema = 1 if text.startswith("#:schema") else 0
        return inserted(text, after_schema, marked(addition))
    if header in lines:
        return inserted(text, lines.index(header) + 1, marked(addition))
    return inserted(text, None, marked(f"{header}\n{addition}"))


def with_install_types(text: str, hooks: list[str], is_toml: bool) -> str:
    """Add to the team's own list of the hooks that a plain `install` sets up."""
    plain = Decoded(text).plain
    if is_toml:
        found = re.search(rf"""(?m)^\s*{INSTALL_TYPES}\s*=\s*\[[^\]]*["']""", plain)
        before = plain[: found.end()].split("\n") if found else []
        place = (len(before) - 1, len(before[-1])) if before else None
        words = "".join(f', "{hook}"' for hook in hooks)
    else:
        key = keys_under(plain).get(INSTALL_TYPES)
        place = key.last_item_end if key else None
        if key and place and key.item_column is not None:
            items = "".join(f"- {hook}\n" for hook in hooks)
            return inserted(text, place[0] + 1, marked(items, key.item_column))
        words = "".join(f", {hook}" for hook in hooks)
    if place is None:
        raise Unreadable(f"its `{INSTALL_TYPES}` is not a list of hooks")
    number, column = place
    lines = Decoded(text).whole_lines()
    line = lines[number].rstrip("\r\n")
    line_end = lines[number][len(line) :]
    lines[number] = f"{line[:column]}{words}{line[column:]}{_ADDED}{' '.join(hooks)}{line_end}"
    return "".join(lines)


def without_our_lines(text: str) -> str:
    text = without_blocks(text)
    for note in re.finditer(rf" +{_ADDED.lstrip()}([a-z -]+)", text):
        text = text.replace(note[0], "", 1)
        for hook in note[1].split():
            in_the_list = rf"""({INSTALL_TYPES}\s*[:=][^\]]*?),\s*["']?{hook}["']?"""
            text = re.sub(in_the_list, r"\1", text, count=1)
    has_other_repos = re.search(r"(?m)^[^#\n]*\brepo:", text)
    return re.sub(f" +{re.escape(_WAS_EMPTY.lstrip())}", "" if has_other_repos else " []", text)
