"""Writing YAML that every reader gives back as the same text."""

import io
import re
from collections.abc import Mapping
from datetime import date
from typing import Any
from unicodedata import east_asian_width

from scarlog.base.errors import ScarlogError
from scarlog.base.lazy_regex import LazyRegex
from scarlog.credentials.scan import redact

_WIDTH = 80  # of yamllint and of Prettier
_ALLOW_LONG_LINES = "# yamllint disable rule:line-length"
_MEANS_MORE_IN_BRACKETS = r"[,\[\]{}?:]"
# Text that holds nothing that YAML gives a meaning to.
_PLAIN = LazyRegex(
    r"(?:[^\W\d_]"  # it starts with a letter,
    r"|\d[\d,]* [^\W\d]"  # or with a count and a word,
    r"|\d{4}-\d\d-\d\d-)"  # or with the date of an entry's id
    r"(?:[^:#]|:(?=\S)|(?<=\S)#)*"  # there is no `: ` and no ` #`
    r"(?<! )"  # and no space at the end
)
_SEVERAL_LINES = r"\S.*(?:\n+.*\S)+\n?"
_SURROGATE = "[\ud800-\udfff]"  # how Python holds a byte of an argument that is not UTF-8
_UNLIMITED_WIDTH = 2**30
_KEYWORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def document(data: Mapping[str, Any]) -> str:
    """A whole file."""
    return with_document_start(dump(data))


def with_document_start(text: str) -> str:
    """yamllint asks for the dashes."""
    return text if re.search(r"(?m)^---", text) else f"---\n{text}"


def dump(data: Mapping[str, Any] | list[Any], indent: int = 2) -> str:
    """Block-style YAML that Prettier leaves as it is, and in which yamllint finds nothing.

    A long value is folded. A tuple becomes a list in brackets, if that fits on its line.
    `indent` is where the dashes of a list will stand in their file.
    """
    from ruamel.yaml import YAML

    yaml = YAML()
    yaml.width = _UNLIMITED_WIDTH
    yaml.indent(mapping=2, sequence=4, offset=2)
    stream = io.StringIO()
    yaml.dump(_styled(data, indent=indent if isinstance(data, list) else 0, column=0), stream)
    text = stream.getvalue()
    if any(map(_is_too_long, text.splitlines())):
        first_indent = text.removesuffix(text.lstrip(" "))
        return f"{first_indent}{_ALLOW_LONG_LINES}\n{text}"
    return text


def _is_too_long(line: str) -> bool:
    """yamllint allows a line that is one long word. A trace or a table cannot be folded."""
    return len(line) > _WIDTH and " " in line.lstrip(" ").removeprefix("- ")


def _styled(data: Any, indent: int, column: int) -> Any:
    """The data in the ruamel.yaml types that choose how each part is written.

    It starts at `column` on its key's or dash's line, or at `indent` on the lines below.
    """
    if isinstance(data, Mapping):
        styled = {}
        for key, value in data.items():
            styled[key] = _styled(value, indent + 2, column=indent + len(f"{key}: "))
        return styled
    if isinstance(data, tuple) and (in_brackets := _in_brackets(data, column)) is not None:
        return in_brackets
    if isinstance(data, list | tuple):
        return [_styled(item, indent + 2, column=indent + 2) for item in data]
    if isinstance(data, int | date):
        return data
    return _styled_text(redact(data), indent, column)


def _in_brackets(texts: tuple[str, ...], column: int) -> Any:
    """None if the list does not fit on its line."""
    from ruamel.yaml.comments import CommentedSeq

    items = CommentedSeq()
    for text in map(redact, texts):
        items.append(
            _quoted(text) if re.search(_MEANS_MORE_IN_BRACKETS, text) else _on_one_line(text)
        )
    items.fa.set_flow_style()
    width = sum(_width_of(item) + len(", ") for item in items)
    return items if column + width <= _WIDTH else None


def _styled_text(text: str, indent: int, column: int) -> Any:
    from ruamel.yaml.scalarstring import LiteralScalarString

    one_line = _on_one_line(text)
    if _fits_literal_block(text):
        return LiteralScalarString(text)
    can_fold = text.isprintable() and text == text.strip()
    if can_fold and column + _width_of(one_line) > _WIDTH:
        return _folded(text, _WIDTH - indent)
    return one_line


def _on_one_line(text: str) -> Any:
    if re.search(_SURROGATE, text):
        raise ScarlogError(f"the text {text!a} is not valid UTF-8", "pass it as UTF-8")
    if text.isprintable() and _PLAIN.fullmatch(text) and text.lower() not in _KEYWORDS:
        return text
    return _quoted(text)


def _quoted(text: str) -> Any:
    """In the quotes that Prettier chooses."""
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString, SingleQuotedScalarString

    if '"' in text and text.isprintable():
        return SingleQuotedScalarString(text)
    return DoubleQuotedScalarString(text)


def _width_of(styled: str) -> int:
    """At most. Prettier counts a wide character as two."""
    width = len(styled) + sum(east_asian_width(char) in "WF" for char in styled)
    if type(styled) is str:
        return width
    return width + len('""') + styled.count("\\") + styled.count("'")


def _folded(text: str, width: int) -> Any:
    """After `>-`, where no character needs an escape. A line can end only at a single space."""
    from ruamel.yaml.scalarstring import FoldedScalarString

    breaks = []
    line_start = 0
    position = 0
    for word in re.split(r"(?<! ) (?! )", text):
        if position > line_start and _width_of(text[line_start : position + len(word)]) > width:
            breaks.append(position - 1)
            line_start = position
        position += len(word) + 1
    folded = FoldedScalarString(text)
    folded.fold_pos = breaks
    return folded


def _fits_literal_block(text: str) -> bool:
    """Whether the text can stand after `|`, with no escapes and no space at a line's end."""
    if not re.fullmatch(_SEVERAL_LINES, text):
        return False
    return text.replace("\n", "").isprintable() and " \n" not in text
