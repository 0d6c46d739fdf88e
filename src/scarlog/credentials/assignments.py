"""The names and values in a file of settings: dotenv, shell, INI, TOML, YAML, JSON, netrc, PEM.

The formats are read loosely, since only the values matter, and a broken file holds secrets too.
"""

import json
from collections.abc import Iterator
from itertools import pairwise

Assignment = tuple[str, str]  # the name is empty for a value that stands alone

PRIVATE_KEY_NAME = "private key"
_LINE_STARTS = ("export ", "set ", "declare -x ", "- ", "$env:")
_PGPASS_FIELDS = 5
_DEEPEST_JSON = 32


def assignments_in(text: str, file_name: str) -> list[Assignment]:
    if file_name.endswith("netrc"):
        pairs = pairwise(text.split())
        return [(word, value.strip('"')) for word, value in pairs if word == "password"]
    if file_name == ".pgpass":
        rows = [line.split(":", _PGPASS_FIELDS - 1) for line in text.splitlines()]
        return [("password", row[-1]) for row in rows if len(row) == _PGPASS_FIELDS]
    if text.lstrip().startswith(("{", "[")):
        try:
            return list(_in_json(json.loads(text), "", depth=0))
        except (ValueError, RecursionError):  # an INI file, or JSON with comments
            pass
    return list(_in_lines(text))


def _in_json(data: object, name: str, depth: int) -> Iterator[Assignment]:
    if isinstance(data, str):
        yield (PRIVATE_KEY_NAME if "PRIVATE KEY-----" in data else name), _without_armour(data)
    elif isinstance(data, dict) and depth < _DEEPEST_JSON:
        for key, value in data.items():
            yield from _in_json(value, key, depth + 1)
    elif isinstance(data, list) and depth < _DEEPEST_JSON:
        for value in data:
            yield from _in_json(value, name, depth + 1)


def _in_lines(text: str) -> Iterator[Assignment]:
    lines = iter(text.splitlines())
    for line in lines:
        if "-----BEGIN " in line:
            block = _pem_block(line, lines)
            if "PRIVATE KEY" in line:
                yield PRIVATE_KEY_NAME, _without_armour(block)
        elif assignment := _in_line(line):
            yield assignment


def _pem_block(first_line: str, lines: Iterator[str]) -> str:
    """Takes the rest of the block from `lines`."""
    block = [first_line.replace("\\n", "\n")]
    if "-----END " in first_line:
        return block[0]
    for line in lines:
        block.append(line.strip())
        if "-----END " in line:
            break
    return "\n".join(block)


def _without_armour(text: str) -> str:
    if "-----BEGIN " not in text:
        return text
    if "PRIVATE KEY" not in text:  # a certificate or a public key
        return ""
    body = text.partition("-----BEGIN ")[2].partition("-----")[2]
    return body.partition("-----END ")[0].strip()


def _in_line(line: str) -> Assignment | None:
    """A line that is commented out counts: people keep their other keys that way."""
    line = line.strip()
    is_comment = line.startswith(("#", ";"))
    line = line.lstrip("#; ")
    for start in _LINE_STARTS:
        line = line.removeprefix(start)
    name, equals, value = line.partition("=")
    if ": " in name or (not equals and line.endswith(":")):
        name, _, value = line.partition(": ")
    elif "://" in name or not value.strip("="):  # a URL, or base64 with its padding
        is_lone_value = not is_comment and " " not in line and not name.isupper()
        return ("", _unquoted(line)) if is_lone_value else None
    name = name.strip(" \t\"'").rpartition(":")[2]  # npm puts a registry before the name
    if " " in name or (is_comment and not equals):
        return None
    return name, _unquoted(value.strip())


def _unquoted(value: str) -> str:
    quote = value[:1]
    if quote and quote in "\"'`":
        inside = value[1:].replace(f"\\{quote}", "\0").partition(quote)[0]
        return inside.replace("\0", quote)
    return value.partition(" #")[0].rstrip()
