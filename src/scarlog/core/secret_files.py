"""Which files hold credentials, judged by name. Hooks use this module too, so it imports nothing but `re`."""

import re

_SECRET = (
    r"(?:^|/)(?:\.env(?:[._-][\w.-]+)?|[\w-]+\.env|\.envrc|[._]netrc|\.pgpass|\.pypirc|\.git-credentials|"
    r"id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?|\.?credentials\.json|secrets?\.(?:json|ya?ml|toml)|"
    r"\.aws/credentials|\.kube/config|\.docker/config\.json|[^/]+\.(?:pem|key|p12|pfx|jks|keystore))$"
)
_HARMLESS = r"(?:^|[._-])(?:example|sample|template|tmpl|dist|defaults?|schema|md|pub|public|cert|ca)(?:[._-]|$)"


def is_secret_file(path: str) -> bool:
    path = path.replace("\\", "/").lower()
    return bool(re.search(_SECRET, path)) and not re.search(_HARMLESS, path.rpartition("/")[2])
