"""Which files hold credentials, judged by name. Hooks use this module too, so it imports nothing but `re`."""

import re

_SECRET = (
    r"(?:^|/)(?:\.env(?:[._-][\w.-]+)?|[\w-]+\.env|\.envrc|[._]netrc|\.pgpass|\.pypirc|\.git-credentials|"
    r"id_(?:rsa|dsa|ecdsa|ed25519)(?:_[\w-]+)?|\.?credentials\.(?:json|toml)|secrets?\.(?:json|ya?ml|toml)|"
    r"\.aws/credentials|\.kube/config|\.docker/config\.json|\.config/gh/hosts\.yml|\.(?:gem|cargo)/credentials|"
    r"application_default_credentials\.json|\.vault-token|\.dev\.vars|proc/\w+/environ|"
    r"[^/]+\.(?:pem|key|p12|pfx|ppk|jks|keystore))$"
)
_HARMLESS = (
    r"(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|defaults?|schema|md|pub|public)(?:[._-]|$)|"
    r"\.(?:[cm]?[jt]s|py)$|^(?!.*key)(?:.*[._-])?(?:cert|certificate|ca|cacert|chain|fullchain)[._-].*(?<=pem)$"
)
# Every such name holds one of these. Most paths hold none, which saves compiling the patterns.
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
    if path.endswith((".py", ".ts", ".js", ".md")) or not any(hint in path for hint in _HINTS):
        return False
    return bool(re.search(_SECRET, path)) and not re.search(_HARMLESS, path.rpartition("/")[2])
