"""Fields of an agent's JSON. One that is missing, or has another type, is empty."""

import json


def text_at(data: object, key: str) -> str:
    value = data.get(key) if isinstance(data, dict) else None
    return value if isinstance(value, str) else ""


def mapping_in(value: object) -> dict[str, object]:
    """Some agents send an object as JSON in a text. Anything else counts as an empty one."""
    if isinstance(value, str) and value.startswith("{"):
        try:
            value = json.loads(value, strict=False)
        except (ValueError, RecursionError):
            return {}
    return value if isinstance(value, dict) else {}
