"""Which files are meant to hold credentials, judged by name.

Every hook judges the names in a folder, so this module compiles no regex.
"""

_NAMES_TEXT = """
.env .envrc .netrc _netrc .pgpass .pypirc .git-credentials credentials.json credentials.toml
.credentials.json .credentials.toml application_default_credentials.json .vault-token .dev.vars
secret.json secret.yaml secret.yml secret.toml secrets.json secrets.yaml secrets.yml secrets.toml
"""
_NAMES = frozenset(_NAMES_TEXT.split())
_PATHS = (
    *("/.aws/credentials", "/.gem/credentials", "/.cargo/credentials"),
    *("/.kube/config", "/.docker/config.json", "/.config/gh/hosts.yml"),
)
_ENV_PREFIXES = (".env.", ".env_", ".env-")
_SSH_KEYS = ("id_rsa", "id_dsa", "id_ecdsa", "id_ed25519")
KEY_STORE_ENDINGS = (".key", ".p12", ".pfx", ".jks", ".keystore")  # these may be binary
_KEY_ENDINGS = (".pem", ".ppk", *KEY_STORE_ENDINGS)

_CODE_ENDINGS = (".py", ".js", ".ts", ".cjs", ".mjs", ".cts", ".mts", ".md")
_TEMPLATE_WORDS = frozenset(
    ("example", "sample", "template", "tmpl", "tpl", "dist", "default", "defaults", "schema")
)
_PUBLIC_WORDS = frozenset(("md", "pub", "public"))
_CERTIFICATE_WORDS = frozenset(("cert", "certificate", "ca", "cacert", "chain", "fullchain"))

# Every secret file's name passes a test for one of these, or is in _NAMES or _PATHS.
_STARTS = (".env", "id_")
_ENDINGS = (".env", "credentials", "config", "config.json", "hosts.yml", "environ", *_KEY_ENDINGS)

# These hold settings that an agent works on, and often a credential among them.
_MIXED_NAMES = frozenset((".npmrc", ".yarnrc.yml", "local.settings.json", "auth.json"))
_MIXED_ENDINGS = (".tfvars", ".tfvars.json")
_SETTINGS_ENDINGS = (".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".cnf", ".conf")


def is_secret_file(path: str) -> bool:
    path = "/" + path.replace("\\", "/").lower()
    name = path.rpartition("/")[2]
    if name in _NAMES or path.endswith(_PATHS):
        return True
    if name == "environ":
        return path.rsplit("/", 3)[-3:-2] == ["proc"]
    return _has_secret_form(name) and not _is_harmless(name)


def _has_secret_form(name: str) -> bool:
    if name.startswith(_ENV_PREFIXES):
        return _is_plain(name.replace(".", ""))
    if name.startswith(_SSH_KEYS):
        return _is_plain(name) and "_".join(name.split("_")[:2]) in _SSH_KEYS
    if name.endswith(".env"):
        return _is_plain(name.removesuffix(".env"))
    return name.endswith(_KEY_ENDINGS) and name not in _KEY_ENDINGS


def _is_plain(text: str) -> bool:
    return text.replace("_", "").replace("-", "").isalnum()


def _is_harmless(name: str) -> bool:
    words = _words(name)
    if name.endswith(_CODE_ENDINGS) or words & _TEMPLATE_WORDS or words & _PUBLIC_WORDS:
        return True
    # A certificate, unless its name says that the key is with it.
    return name.endswith(".pem") and "key" not in name and bool(words & _CERTIFICATE_WORDS)


def _words(name: str) -> set[str]:
    return set(name.replace("_", ".").replace("-", ".").split("."))


def is_template(name: str) -> bool:
    return not _TEMPLATE_WORDS.isdisjoint(_words(name.lower()))


def is_settings_file(name: str) -> bool:
    name = name.lower()
    return name in _MIXED_NAMES or name.endswith(
        (*_MIXED_ENDINGS, *_SETTINGS_ENDINGS, ".properties")
    )


def often_holds_secrets(folder: str, name: str) -> bool:
    """Whether hooks read the file though no call names it. It is quick to say no."""
    name = name.lower()
    if name in _MIXED_NAMES or name.endswith(_MIXED_ENDINGS):
        return not is_template(name)
    if name in _NAMES or name.startswith(_STARTS) or name.endswith(_ENDINGS):
        return is_secret_file(f"{folder}/{name}")
    return False
