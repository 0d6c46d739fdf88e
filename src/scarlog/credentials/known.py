"""Which values in the environment, or in a file of settings, are secrets.

Every hook does this, so a regex is compiled only for a value that may be random.
"""

from collections.abc import Iterable, Iterator, Mapping

from scarlog.credentials import names
from scarlog.credentials.assignments import PRIVATE_KEY_NAME, Assignment
from scarlog.credentials.public import is_public_at
from scarlog.credentials.values import PLACEHOLDER_WORDS, looks_random

_SHORTEST = 4
_SHORTEST_DISTINCTIVE = 8
_SHORTEST_RANDOM_RUN = 16
_SHORTEST_PRIVATE_KEY = 60
_LONGEST = 16_000
_FILLER_VARIETY = 2  # as in `xxxx` or `****`

# What points to a secret, or holds it encrypted.
_REFERENCE_STARTS = (
    *("${", "$(", "{{", "<%", "%(", "#{", "!", "op://", "ref+", "vault:", "arn:"),
    *("ENC[", "ENC(", "encrypted:", "$ANSIBLE_VAULT"),
    *("./", "../", "~/"),
)
_DEFAULTS_TEXT = """
true false none null undefined enabled disabled required optional password passwd pass secret
token admin root user guest todo postgres mysql redis mongo minioadmin default string value
"""
_DEFAULTS = frozenset(_DEFAULTS_TEXT.split())
_STAND_IN_WORDS_TEXT = """
test testing dev development local mock demo insecure not change replace here unused
"""
_STAND_IN_WORDS = frozenset(_STAND_IN_WORDS_TEXT.split())
_TO_SPACES = str.maketrans("-_.:,;@!?&=", " " * 11)


class Secret:
    """`name` is that of its variable, or else of its file. It never shows the value."""

    def __init__(self, name: str, value: str) -> None:
        self.name = name
        self.value = value

    @property
    def is_distinctive(self) -> bool:
        """Whether other text could not hold it by chance, as it could `swordfish` or `4711`."""
        value = self.value
        if len(value) < _SHORTEST_DISTINCTIVE:
            return False
        is_word = value.isalpha() and (value[1:].islower() or value.isupper())
        return len(value) >= _SHORTEST_RANDOM_RUN or not (is_word or value.isdigit())

    @property
    def is_random(self) -> bool:
        return looks_random(self.value)


def secrets_in_environment(environment: Mapping[str, str]) -> list[Secret]:
    """Only the names count, and passwords in URLs: any id or digest looks random."""
    assignments = [
        (name, value)
        for name, value in environment.items()
        if len(value) >= _SHORTEST and ("://" in value or names.may_name_a_secret(name))
    ]
    return secrets_among(assignments, "", is_secret_file=False)


def secrets_among(
    assignments: Iterable[Assignment], file_name: str, is_secret_file: bool
) -> list[Secret]:
    """In a file that is meant for secrets, a random value is one whatever its name."""
    secrets = []
    plain_values = set()
    for name, value in assignments:
        if not _SHORTEST <= len(value) <= _LONGEST:
            continue
        found = list(_secret_parts(name, value, is_secret_file))
        secrets += [Secret(name or file_name, part) for part in found]
        if not found:
            plain_values.add(value)
    # A password that is also the user's or the database's name hides nothing.
    return [secret for secret in secrets if secret.value not in plain_values or secret.is_random]


def _secret_parts(name: str, value: str, is_secret_file: bool) -> Iterator[str]:
    if name == PRIVATE_KEY_NAME:
        if len(value) >= _SHORTEST_PRIVATE_KEY:
            yield value
        return
    if value.startswith(_REFERENCE_STARTS) and not (value[0] == "!" and " " not in value):
        return
    kind = names.kind_of_name(name)
    if "://" in value or (";" in value and "=" in value.partition(";")[0]):
        yield from _in_address(value, kind)
    elif _is_secret(name, kind, value, is_secret_file):
        yield value


def _is_secret(name: str, kind: str, value: str, is_secret_file: bool) -> bool:
    if kind == names.PUBLIC or (kind == names.OTHER and not is_secret_file):
        return False
    if kind == names.OTHER or kind == names.RELATED:
        is_secret = _has_random_run(value) or (kind == names.RELATED and _is_long_random(value))
    else:
        # In `secretKey: db-login` or `auth: basic`, words name a secret or a method.
        is_only_words = value.translate(_TO_SPACES).replace(" ", "").isalpha() and value.islower()
        is_secret = kind == names.PASSWORD or name.isupper() or not is_only_words
    if not is_secret or _is_stand_in(value):
        return False
    line = f"{name}={value}"
    return not is_public_at(line, len(name) + 1, len(line))


def _in_address(address: str, kind: str) -> Iterator[str]:
    """The secrets in a URL or a connection string. The rest of it is worth seeing."""
    scheme, _, rest = address.rpartition("://") if "," not in address else address.partition("://")
    login, at, location = rest.partition("?")[0].rpartition("@")
    user, _, password = login.partition(":")
    if scheme and at and password:
        if password != user and "/" not in user and not _is_stand_in(password):
            yield password
            if "%" in password:
                yield _without_percent_escapes(password)
    elif scheme and kind in (names.PASSWORD, names.TOKEN, names.RELATED):  # as a webhook's
        last_part = location.rstrip("/").rpartition("/")[2]
        if "/" in location and _has_random_run(last_part):
            yield last_part
    for field in address.replace("?", ";").replace("&", ";").split(";"):
        name, _, value = field.strip().partition("=")
        if len(value) >= _SHORTEST and "/" not in name:
            field_kind = names.PASSWORD if name.lower() == "pwd" else names.kind_of_name(name)
            if _is_secret(name, field_kind, value, is_secret_file=False):
                yield value


def _without_percent_escapes(text: str) -> str:
    first, *rest = text.encode("utf-8", "replace").split(b"%")
    try:
        decoded = [bytes.fromhex(part[:2].decode()) + part[2:] for part in rest]
        return b"".join([first, *decoded]).decode()
    except ValueError:
        return text


def _is_stand_in(value: str) -> bool:
    """A placeholder, a reference, a setting or a well-known default."""
    lower = value.lower()
    if len(value) < _SHORTEST or lower.rstrip("0123456789!") in _DEFAULTS:
        return True
    if len(set(value)) <= _FILLER_VARIETY or "..." in value or "${" in value:
        return True
    if value[0] + value[-1] in ("<>", "[]", "{}", "%%") or "xxxxx" in lower:
        return True
    if value[0] == "$" and value[1:].isidentifier() and (value.isupper() or value.islower()):
        return True
    is_path = value[0] == "/" or value[1:3] == ":\\" or lower.endswith((".json", ".pem", ".txt"))
    if is_path:
        return "." in value or not _has_random_run(value.replace("/", " "))
    has_word = not _STAND_IN_WORDS.isdisjoint(lower.translate(_TO_SPACES).split())
    if has_word or any(word in lower for word in PLACEHOLDER_WORDS):
        return "EXAMPLE" in value or not _has_random_run(value)
    return False


def _has_random_run(value: str) -> bool:
    if len(value) < _SHORTEST_RANDOM_RUN or value.count("/") > len(value) // 10:
        return False
    for run in value.translate(_TO_SPACES).split():
        is_word = run.isalpha() and (run.islower() or run.isupper())
        if len(run) >= _SHORTEST_RANDOM_RUN and not is_word and looks_random(run):
            return True
    return False


def _is_long_random(value: str) -> bool:
    """Such as a UUID, or a generated password with symbols."""
    return len(value) >= _SHORTEST_RANDOM_RUN and looks_random(value)
