"""Looking up a dotted key in a TOML, JSON or YAML file, for a fact that names one."""

import json
import re
from typing import Any

from scarlog.base.errors import Unreadable
from scarlog.base.layout import YAML_ENDINGS
from scarlog.base.text import did_you_mean
from scarlog.store.yaml.read import parse


def value_at_key(path: str, text: str, key: str) -> str:
    """The value as text. The items of a list are joined by commas."""
    value = _follow_key(_parse_data(path, text), key)
    items = value if isinstance(value, list) else [value]
    texts = []
    for item in items:
        if item is None or isinstance(item, dict | list):
            raise Unreadable(f"`{key}` is not a single value", "name one of the keys below it")
        texts.append(str(item).lower() if isinstance(item, bool) else str(item))
    return ", ".join(texts)


def _parse_data(path: str, text: str) -> Any:
    """Numbers stay as they were typed: `3.10` is not 3.1."""
    import tomllib

    try:
        if path.endswith(".toml"):
            return tomllib.loads(text, parse_float=str)
        if path.endswith(".json"):
            return json.loads(text, parse_float=str, parse_int=str)
    except (ValueError, RecursionError) as error:
        remedy = "repair it, or find the value with a `regex`"
        raise Unreadable(f"it cannot be parsed ({error})", remedy) from None
    if not path.endswith(YAML_ENDINGS):
        remedy = "find the value with a `regex`"
        raise Unreadable("`key` works in TOML, JSON and YAML alone", remedy)
    return parse(text, ours=False).plain


def _follow_key(data: Any, key: str) -> Any:
    """A number picks from a list, as in `a.0` or `a[0]`. A key may itself hold dots."""
    parts = re.sub(r"\[(\d+)\]", r".\1", key).split(".")
    while parts:
        children = _children_by_key(data)
        for length in range(1, len(parts) + 1):
            name = ".".join(parts[:length])
            if name in children:
                break
        else:
            remedy = did_you_mean(parts[0], children, "correct the key")
            raise Unreadable(f"it has no key `{key}`", remedy)
        data = children[name]
        parts = parts[length:]
    return data


def _children_by_key(data: Any) -> dict[str, Any]:
    if isinstance(data, dict):
        return data
    if isinstance(data, list):
        return {str(index): item for index, item in enumerate(data)}
    return {}
