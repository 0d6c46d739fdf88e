"""What another tool's YAML file says, apart from all that a formatter may change."""

import re

from scarlog.base.errors import Unreadable


def meaning_of(text: str) -> list[str]:
    """Its structure and values, and then its comments. Raises Unreadable."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        events = list(YAML(typ="safe", pure=True).parse(text))
    except YAMLError:
        raise Unreadable("it is not valid YAML") from None
    parts = []
    for event in events:
        parts.append(getattr(event, "value", f"<{type(event).__name__}>"))
    for comment in re.findall(r"(?<!\S)#(.*)", text):
        parts.append(comment.strip())
    return parts
