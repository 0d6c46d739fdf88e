"""Writing YAML that every reader gives back as the same text."""

import io
import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from scarlog.base.errors import ScarlogError
from scarlog.credentials.scan import redact

# Text that holds nothing that YAML gives a meaning to.
_PLAIN = re.compile(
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


def dump(data: Mapping[str, Any] | list[Any]) -> str:
    """Block-style YAML, with each value on one line unless it has line ends.

    A tuple becomes a list in brackets.
    """
    from ruamel.yaml import YAML

    yaml = YAML()
    yaml.width = _UNLIMITED_WIDTH
    yaml.indent(mapping=2, sequence=4, offset=2)
    stream = io.StringIO()
    yaml.dump(_styled(data), stream)
    return stream.getvalue()


def _styled(data: Any) -> Any:
    """The data in the ruamel.yaml types that choose how each part is written."""
    from ruamel.yaml.comments import CommentedSeq

    if isinstance(data, Mapping):
        return {key: _styled(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        items = CommentedSeq(map(_styled, data))
        if isinstance(data, tuple):
            items.fa.set_flow_style()
        return items
    if isinstance(data, int | date):
        return data
    return _styled_text(redact(data))


def _styled_text(text: str) -> Any:
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

    if re.search(_SURROGATE, text):
        raise ScarlogError(f"the text {text!a} is not valid UTF-8", "pass it as UTF-8")
    if text.isprintable() and _PLAIN.fullmatch(text) and text.lower() not in _KEYWORDS:
        return text
    if _fits_literal_block(text):
        return LiteralScalarString(text)
    return DoubleQuotedScalarString(text)


def _fits_literal_block(text: str) -> bool:
    """Whether the text can stand after `|`, with no escapes and no space at a line's end."""
    if not re.fullmatch(_SEVERAL_LINES, text):
        return False
    return text.replace("\n", "").isprintable() and " \n" not in text
