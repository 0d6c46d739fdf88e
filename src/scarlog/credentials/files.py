"""Which files hold credentials, judged by name.

Hooks use this module too, so it imports nothing but `re`.
"""

import re

_SECRET_PATH = (
    r"(?:^|/)(?:"
    r"\.env(?:[._-][\w.-]+)?|[\w-]+\.env|\.envrc"
    r"|[._]netrc|\.pgpass|\.pypirc|\.git-credentials"
    r"|id_(?:rsa|dsa|ecdsa|ed25519)(?:_[\w-]+)?"
    r"|\.?credentials\.(?:json|toml)|secrets?\.(?:json|ya?ml|toml)"
    r"|\.aws/credentials|\.kube/config|\.docker/config\.json|\.config/gh/hosts\.yml"
    r"|\.(?:gem|cargo)/credentials|application_default_credentials\.json"
    r"|\.vault-token|\.dev\.vars|proc/\w+/environ"
    r"|[^/]+\.(?:pem|key|p12|pfx|ppk|jks|keystore)"
    r")$"
)
_HARMLESS_NAME = (
    r"(?:^|[._-])"
    r"(?:example|sample|template|tmpl|tpl|dist|defaults?|schema|md|pub|public)"
    r"(?:[._-]|$)"
    r"|\.(?:[cm]?[jt]s|py)$"  # code
    # A certificate, unless its name says that the key is with it.
    r"|^(?!.*key)(?:.*[._-])?(?:cert|certificate|ca|cacert|chain|fullchain)[._-].*(?<=pem)$"
)
# Every secret path holds one of these. Most paths hold none, which saves compiling the patterns.
_HINTS = (
    ".env",
    "netrc",
    ".p",
    "credentials",
    "id_",
    "secret",
    "config",
    "-token",
    ".vars",
    "environ",
    ".key",
    ".jks",
)


def is_secret_file(path: str) -> bool:
    path = path.replace("\\", "/").lower()
    if path.endswith((".py", ".ts", ".js", ".md")):
        return False
    if not any(hint in path for hint in _HINTS):
        return False
    if not re.search(_SECRET_PATH, path):
        return False
    name = path.rpartition("/")[2]
    return not re.search(_HARMLESS_NAME, name)
