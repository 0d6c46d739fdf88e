"""Where a text holds known secrets: whole or cut short, plain or in a common encoding."""

import binascii
import json
from collections.abc import Iterator, Sequence

from scarlog.credentials.known import Secret

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scarlog.credentials.places import Found

_SHORTEST_PART = 12
_SHORTEST_ENCODED = 8
_SHORTEST_KEY_LINE = 40
_BASE64_GROUP = 3  # bytes
_URL_SAFE = frozenset(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")
_BETWEEN_NAME_AND_VALUE = " \t\"'\\]:=>"
_LONGEST_NAME = 100


def find_known(text: str, secrets: Sequence[Secret]) -> "list[Found]":
    """Each occurrence has the secret's name as its kind. They may overlap."""
    if not secrets or not text:
        return []
    # White space is left out, since `base64`, `xxd -p` and terminals wrap long lines.
    packed = "".join(text.split())
    in_packed = []
    found = []
    for secret in secrets:
        if secret.is_distinctive:
            in_packed += [(*span, secret.name) for span in _spans_of(secret.value, packed)]
        else:
            found += _beside_its_name(text, secret)
    if in_packed:
        positions = [position for position, char in enumerate(text) if not char.isspace()]
        found += [
            (positions[start], positions[end - 1] + 1, name) for start, end, name in in_packed
        ]
    return found


def _spans_of(value: str, packed: str) -> Iterator[tuple[int, int]]:
    plain = "".join(value.split())
    # Less than half could be what many values share, such as the header of a JSON Web Token.
    length = min(max(len(plain) // 2, _SHORTEST_PART), len(plain))
    if len(packed) < length:
        return
    for start in _starts(packed, plain[:length]):
        yield start, start + _shared_length(plain, packed[start : start + len(plain)])
    for start in _starts(packed, plain[-length:]):
        end = start + length
        before = packed[max(end - len(plain), 0) : end]
        yield end - _shared_length(plain[::-1], before[::-1]), end
    key_lines = {line for line in value.split() if len(line) >= _SHORTEST_KEY_LINE}
    for spelling in (_encodings(value) | key_lines) - {plain}:
        for start in _starts(packed, spelling):
            yield start, start + len(spelling)


def _shared_length(first: str, second: str) -> int:
    """That of the start which they have in common."""
    for position, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return position
    return min(len(first), len(second))


def _encodings(value: str) -> set[str]:
    data = value.encode("utf-8", "replace")
    spellings = [value[::-1], value.upper(), value.lower(), data.hex(), data.hex().upper()]
    for offset in range(_BASE64_GROUP):
        encoded = _base64_inside(data, offset)
        spellings += [encoded, encoded.replace("+", "-").replace("/", "_")]
    if not value.isalnum() or not value.isascii():
        in_json = json.dumps(value)[1:-1]
        in_url = "".join([chr(byte) if byte in _URL_SAFE else f"%{byte:02X}" for byte in data])
        spellings += [in_json, in_json.replace("/", "\\/"), repr(value)[1:-1]]
        spellings += [in_url, in_url.replace("%20", "+"), in_url.replace("%2F", "/")]
    packed = {"".join(spelling.split()) for spelling in spellings}
    return {spelling for spelling in packed if len(spelling) >= _SHORTEST_ENCODED}


def _base64_inside(data: bytes, offset: int) -> str:
    """The characters that depend on the data alone, where it starts `offset` bytes into a group."""
    encoded = binascii.b2a_base64(bytes(offset) + data).decode()
    first = -(-offset * 4 // _BASE64_GROUP)
    return encoded[first : (offset + len(data)) * 4 // _BASE64_GROUP]


def _beside_its_name(text: str, secret: Secret) -> "list[Found]":
    """A value such as `swordfish` counts after its name, and as the password in a URL."""
    found = []
    for start in _starts(text, secret.value):
        end = start + len(secret.value)
        before = text[max(start - _LONGEST_NAME, 0) : start]
        name = before.rstrip(_BETWEEN_NAME_AND_VALUE)
        separator = before[len(name) :]
        is_assigned = name.endswith(secret.name) and ("=" in separator or ":" in separator)
        is_in_url = separator == ":" and text.startswith("@", end)
        if is_in_url or (is_assigned and not text[end : end + 1].isalnum()):
            found.append((start, end, secret.name))
    return found


def _starts(text: str, part: str) -> Iterator[int]:
    start = text.find(part) if part else -1
    while start >= 0:
        yield start
        start = text.find(part, start + len(part))
