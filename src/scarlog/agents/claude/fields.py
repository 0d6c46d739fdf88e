"""Fields of Claude Code's JSON. One that is missing, or has another type, is empty."""


def text_at(data: object, key: str) -> str:
    value = data.get(key) if isinstance(data, dict) else None
    return value if isinstance(value, str) else ""
