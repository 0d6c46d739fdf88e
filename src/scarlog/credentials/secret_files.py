"""The secrets that a file on disk holds."""

import os
import stat

from scarlog.base.layout import MIB
from scarlog.base.system_text import from_system
from scarlog.credentials.assignments import assignments_in
from scarlog.credentials.files import (
    KEY_STORE_ENDINGS,
    is_secret_file,
    is_settings_file,
    is_template,
)
from scarlog.credentials.known import Secret, secrets_among
from scarlog.credentials.names import may_name_a_secret

_LIMIT = MIB
_LIMIT_UNDER_OTHER_NAMES = 32 * 1024
_TEMPLATE_ENDINGS = (".example", ".sample", ".template", ".dist")
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")  # Windows PowerShell's `>` writes UTF-16
_CODE_ENDINGS = (".py", ".js", ".ts", ".tsx", ".jsx", ".go", ".rs", ".rb", ".java", ".md")
# Kubernetes objects that point to secrets, or hold them encrypted.
_REFERRING_KINDS = ("kind: ExternalSecret", "kind: SealedSecret", "kind: SecretProviderClass")


class SecretFile:
    def __init__(self, text: str, secrets: list[Secret], is_meant_for_secrets: bool) -> None:
        self.text = text
        self.secrets = secrets
        # False for settings or code that happen to hold one, and that an agent has to see.
        self.is_meant_for_secrets = is_meant_for_secrets
        self.is_opaque = False  # a binary key store, or a file past the limit


def read_secret_file(place: str) -> SecretFile | None:
    """None for what is no readable file, and for a file of a kind that holds no secrets."""
    if os.path.islink(place) and not is_secret_file(place):
        place = os.path.realpath(place)
    name = from_system(os.path.basename(place))
    has_secret_name = is_secret_file(place) or name == ".npmrc"
    if not has_secret_name and (name.endswith(_CODE_ENDINGS) or is_template(name)):
        return None
    limit = _LIMIT if has_secret_name else _LIMIT_UNDER_OTHER_NAMES
    data = _read(place, limit + 1)
    if not data:
        return None
    text = _decoded(data)
    if len(data) > limit or ("\0" in text and name.endswith(KEY_STORE_ENDINGS)):
        return _opaque_file() if has_secret_name else None
    text = text.replace("\0", "\n")  # as in /proc/self/environ
    if has_secret_name:
        return SecretFile(text, _secrets_of_secret_file(place, name, text), True)
    return _judged_by_content(name, text)


def _opaque_file() -> SecretFile:
    file = SecretFile("", [], is_meant_for_secrets=True)
    file.is_opaque = True
    return file


def _secrets_of_secret_file(place: str, name: str, text: str) -> list[Secret]:
    if any(kind in text for kind in _REFERRING_KINDS) and "kind: Secret\n" not in text:
        return []
    secrets = secrets_among(assignments_in(text, name), name, is_secret_file=True)
    if not secrets:
        return []
    # A value that came from the template is a default. A random one may have been pasted there.
    defaults = _values_in_templates(place)
    return [secret for secret in secrets if secret.value not in defaults or secret.is_random]


def _values_in_templates(place: str) -> set[str]:
    folder, name = os.path.split(place)
    stem = os.path.join(folder, ".env") if name.startswith(".env") else place
    values: set[str] = set()
    for ending in _TEMPLATE_ENDINGS:
        if data := _read(stem + ending, _LIMIT):
            assignments = assignments_in(_decoded(data), name)
            values.update(secret.value for secret in secrets_among(assignments, name, True))
    return values


def _judged_by_content(name: str, text: str) -> SecretFile | None:
    """A key or a dotenv file under another name, or settings with a secret among them."""
    first_line = text.lstrip().partition("\n")[0]
    is_key = first_line.startswith("-----BEGIN ") and "PRIVATE KEY" in first_line
    is_meant_for_secrets = is_key or _is_dotenv(text)
    if not is_meant_for_secrets and not is_settings_file(name):
        return None
    if "://" not in text and not may_name_a_secret(text):
        return None
    assignments = [
        (key, value)
        for key, value in assignments_in(text, name)
        if "://" in value or may_name_a_secret(key)
    ]
    secrets = secrets_among(assignments, name, is_secret_file=False)
    secrets = [secret for secret in secrets if secret.is_random]
    return SecretFile(text, secrets, is_meant_for_secrets) if secrets else None


def _is_dotenv(text: str) -> bool:
    for line in text.splitlines():
        if line.strip() and not line.startswith("#"):
            name, equals, _ = line.removeprefix("export ").partition("=")
            if not (equals and name.isidentifier() and name.isupper()):
                return False
    return True


def _read(place: str, size: int) -> bytes:
    try:
        if not stat.S_ISREG(os.stat(place).st_mode):  # opening a pipe would wait for ever
            return b""
        with open(place, "rb") as stream:
            return stream.read(size)
    except (OSError, ValueError):
        return b""


def _decoded(data: bytes) -> str:
    encoding = "utf-16" if data.startswith(_UTF16_MARKS) else "utf-8"
    return data.decode(encoding, "replace").removeprefix("\ufeff").replace("\r\n", "\n")
