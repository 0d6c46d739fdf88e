"""Reading and writing an agent's JSON settings. Some agents allow comments in them."""

import json
import re
from typing import Any

from scarlog.agents.wiring import Wiring
from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable

ClientSettings = dict[str, Any]

# What is never closed counts as text up to the end, or each opener in it would start a new search.
_TEXT_OR_COMMENT = r'(?s)//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\])*"?|/\*.*)'
_NEXT_KEY = re.compile(r'\s*[{,]\s*(?=")')
_COLON = re.compile(r"\s*:\s*")
_KEY = "hooks"


def read_client_settings(wiring: Wiring, file: Decoded | None) -> ClientSettings:
    if not file or not file.text.strip():
        return {}
    text = _without_comments(file.text) if wiring.allows_comments else file.text
    try:
        settings = json.loads(text, object_pairs_hook=_refuse_repeated_keys)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        forbidden = "trailing comma" if wiring.allows_comments else "comment or trailing comma"
        remedy = f"repair it: {wiring.title} cannot read it either, and allows no {forbidden}"
        raise Unreadable(f"not valid JSON: {reason}", remedy, getattr(error, "lineno", 1)) from None
    if not _has_shape_of_settings(wiring, settings):
        remedy = "make it an object, with a list for each hook event"
        raise Unreadable(f"these are not {wiring.title} settings", remedy)
    return dict(settings)


def _without_comments(text: str) -> str:
    """Spaces take their place, so that every position stays."""
    return re.sub(_TEXT_OR_COMMENT, lambda found: found[1] or re.sub(r"\S", " ", found[0]), text)


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        names = [name for name, _ in pairs]
        repeated = [name for name in data if names.count(name) > 1]
        message = f"the key `{repeated[0]}` is repeated, so one of its values is lost"
        raise Unreadable(message, "merge the two")
    return data


def _has_shape_of_settings(wiring: Wiring, data: object) -> bool:
    hooks = data.get(_KEY, {}) if isinstance(data, dict) else None
    if not isinstance(hooks, dict):
        return False
    return all(isinstance(hooks.get(event, []), list) for event in wiring.events)


def comments_in(text: str) -> list[str]:
    return [found[0].strip() for found in re.finditer(_TEXT_OR_COMMENT, text) if not found[1]]


def as_bytes(settings: ClientSettings, file: Decoded | None) -> bytes:
    """With the file's own indent and line ends. In one with comments, only `hooks` is rewritten."""
    file = file or Decoded()
    first_indent = re.search(r'\n([ \t]+)"', file.plain)
    indent = first_indent[1] if first_indent else "  "
    if comments_in(file.plain):
        text = _with_hooks(file.plain, settings.get(_KEY, {}), indent)
    else:
        text = json.dumps(settings, indent=indent, ensure_ascii=False) + "\n"
    # UTF-8 cannot hold a lone surrogate, so that goes back to being a JSON escape.
    text = text.encode("utf-8", "backslashreplace").decode()
    return file.encode(text.replace("\n", file.newline))


def _with_hooks(text: str, hooks: object, indent: str) -> str:
    value = json.dumps(hooks, indent=indent, ensure_ascii=False).replace("\n", f"\n{indent}")
    bare = _without_comments(text)
    decoder = json.JSONDecoder()
    end = 0
    while start_of_key := _NEXT_KEY.match(bare, end):
        key, end = decoder.raw_decode(bare, start_of_key.end())
        colon = _COLON.match(bare, end)
        assert colon  # the text has been parsed
        _, end = decoder.raw_decode(bare, colon.end())
        if key == _KEY:
            return text[: colon.end()] + value + text[end:]
    inside = bare.index("{") + 1
    comma = "," if end else ""
    return f'{text[:inside]}\n{indent}"{_KEY}": {value}{comma}{text[inside:]}'
