"""Writing YAML that every reader gives back as the same text."""

import io
import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from scarlog.base.errors import ScarlogError
from scarlog.credentials.scan import redact

# Starts with a letter, or with a count and a word, and holds nothing that YAML gives a meaning to.
_PLAIN = re.compile(
    r"(?:[^\W\d_]|\d[\d,]* [^\W\d]|\d{4}-\d\d-\d\d-)(?:[^:#]|:(?=\S)|(?<=\S)#)*(?<! )"
)
_KEYWORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def dump(data: Mapping[str, Any] | list[Any]) -> str:
    """Block-style YAML, each value on one line unless it has line ends. A tuple becomes a list in brackets."""
    from ruamel.yaml import YAML

    yaml = YAML()
    yaml.width = 2**30
    yaml.indent(mapping=2, sequence=4, offset=2)
    stream = io.StringIO()
    yaml.dump(_styled(data), stream)
    return stream.getvalue()


def _styled(data: Any) -> Any:
    from ruamel.yaml.comments import CommentedSeq
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

    if isinstance(data, Mapping):
        return {key: _styled(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        items = CommentedSeq(map(_styled, data))
        if isinstance(data, tuple):
            items.fa.set_flow_style()
        return items
    if isinstance(data, int | date):
        return data
    data = redact(data)
    if re.search("[\ud800-\udfff]", data):
        raise ScarlogError(f"the text {data!a} is not valid UTF-8", "pass it as UTF-8")
    if data.isprintable() and _PLAIN.fullmatch(data) and data.lower() not in _KEYWORDS:
        return data
    if (
        re.fullmatch(r"\S.*(?:\n+.*\S)+\n?", data)
        and data.replace("\n", "").isprintable()
        and " \n" not in data
    ):
        return LiteralScalarString(data)
    return DoubleQuotedScalarString(data)
