"""Editing a manager's configuration as text, so that the team's formatting stays."""

import json
import textwrap
import tomllib
from itertools import islice
from typing import Any

from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.files import read_limited
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.base.marked_blocks import HASH
from scarlog.base.text import lines_of, without_lines
from scarlog.setup.step import Step
from scarlog.store.foreign_json import read_json
from scarlog.store.project import Project
from scarlog.store.writing import real_path
from scarlog.store.yaml.foreign import read_foreign

JSON_ENDINGS = (".json", ".jsonc")
TOML_ENDING = ".toml"
_MOST_PIECES = 1_000_000  # nested aliases can make a few lines stand for billions of values


def load_config(project: Project, path: str) -> Decoded:
    """From the disk: the project's snapshot does not see what an earlier step has saved."""
    real = real_path(project, path)
    return decode(read_limited(project.repo.on_disk(real), INSTRUCTION_LIMIT), real)


def parse(path: str, text: str) -> dict[str, Any]:
    if path.endswith(JSON_ENDINGS):
        data = read_json(text)
    elif path.endswith(TOML_ENDING):
        try:
            data = tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError):
            raise Unreadable("it is not valid TOML") from None
    else:
        data = read_foreign(text) or {}
    if not isinstance(data, dict):
        raise Unreadable("it is not a set of keys and values")
    return _with_aliases_expanded(data)


def _with_aliases_expanded(data: dict[str, Any]) -> dict[str, Any]:
    """A copy in which a change to one part leaves all others as they are."""
    try:
        pieces = islice(json.JSONEncoder(default=str).iterencode(data), _MOST_PIECES)
        return dict(json.loads("".join(pieces)))
    except (TypeError, ValueError, RecursionError):
        raise Unreadable("it refers to itself, or is far too large") from None


def value_at(data: Any, *keys: str) -> Any:
    """None if there is none."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def verify(path: str, text: str, expected: dict[str, Any]) -> None:
    """An anchor or an inline table can give added lines another meaning."""
    try:
        is_as_expected = parse(path, text) == expected
    except Unreadable:
        is_as_expected = False
    if not is_as_expected:
        raise Unreadable("the way it is written leaves no safe place for our lines")


def marked(text: str, column: int = 0) -> str:
    """yamllint wants the closing comment indented like the line above it."""
    last_line = text.splitlines()[-1]
    indent = last_line[: -len(last_line.lstrip())]
    return textwrap.indent(f"{HASH.begin}\n{text}{indent}{HASH.end}\n", " " * column)


def inserted(text: str, line: int | None, addition: str) -> str:
    """With the addition before that line, or at the end, in the text's own line ends."""
    file = Decoded(text)
    lines = file.whole_lines()
    lines.insert(len(lines) if line is None else line, addition.replace("\n", file.newline))
    return "".join(lines)


def lines_in_blocks(text: str) -> set[int]:
    """The lines of our blocks, with their markers, counted from 0."""
    lines = [line.strip() for line in lines_of(text)]
    markers = [index for index, line in enumerate(lines) if line in HASH]
    if [lines[index] for index in markers] != list(HASH) * (len(markers) // 2):
        raise Unreadable("our markers in it are not in pairs")
    inside: set[int] = set()
    for begin, end in zip(markers[::2], markers[1::2], strict=True):
        inside.update(range(begin, end + 1))
    return inside


def without_blocks(text: str) -> str:
    return without_lines(text, lines_in_blocks(text))


def folded(key: str, parts: list[str], step: int = 2) -> str:
    """One long line of YAML as several short ones, which linters accept."""
    return f"{key}: >-\n" + "".join(f"{' ' * step}{part}\n" for part in parts)


def ask_to_add(manager: str, place: str, why: str, lines: str) -> Step:
    return Step(
        f"{place} was left alone, because {why}. For the gate to outlast the next install of "
        f"{manager} and to reach other clones, add:\n"
        + textwrap.indent(lines.rstrip(), "        "),
        done=False,
    )


def ask_to_remove(path: str, error: ScarlogError | None = None) -> Step:
    why = f" ({error.message})" if error else ""
    return Step(f"{path} still runs scarlog{why}: remove that by hand", done=False)
