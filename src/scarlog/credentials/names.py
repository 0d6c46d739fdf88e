"""What the name of a variable, a flag or a setting says about its value.

Every hook judges the names in its environment, so this module compiles no regex.
"""

# The kinds of name.
PASSWORD = "password"
TOKEN = "token"
RELATED = "related"  # it has a word such as `key`, so the value decides
PUBLIC = "public"  # the value may look random, and is no secret
OTHER = "other"

# Every name of the first three kinds holds one of these.
NAME_HINTS = ("pass", "pw", "secret", "token", "key", "auth", "credential", "session")
_MORE_HINTS = ("pin", "pat", "salt", "pepper", "hook")

_PASSWORD_ENDINGS = (
    *("password", "passwd", "passphrase"),
    *("_pass", "storepass", "keypass", "_pw", "_pwd"),
)
_OWNERS_OF_KEYS = (
    *("api", "access", "secret", "private", "auth", "app", "master", "signing", "encryption"),
    *("license", "subscription", "account", "service", "role"),
)
_TOKEN_ENDINGS = (
    *("secret", "token", "credential", "credentials", "_auth"),
    *("sessionid", "session_id", "secret_key_base"),
    *(f"{owner}{joiner}key" for owner in _OWNERS_OF_KEYS for joiner in ("", "_")),
)
_TOKEN_NAMES = ("auth", "pass", "pw", "pwd")
_RELATED_WORDS_TEXT = """
password passwords pass secret secrets token tokens key keys auth credentials pat salt pepper
webhook
"""
_RELATED_WORDS = frozenset(_RELATED_WORDS_TEXT.split())

# Build tools put a variable with one of these prefixes in the code that browsers get.
_PUBLIC_PREFIXES = ("vite_", "react_app_", "vue_app_", "gatsby_")
_PUBLIC_WORDS = frozenset(("public", "publishable", "anon", "pub"))
_PUBLIC_ENDINGS = ("site_key", "sitekey", "gpg_key")  # the last is a fingerprint in Docker images
_PRIVATE_WORDS = frozenset(("secret", "private", "password", "pass", "service"))
# The last words of names whose value identifies or locates something.
_IDENTIFIER_WORDS_TEXT = """
id ids sid uuid arn name user username account tenant project host hostname domain bucket region
file path dir sock address sha sha1 sha256 commit revision version digest checksum image
fingerprint fp recipient cert certificate
"""
_IDENTIFIER_WORDS = frozenset(_IDENTIFIER_WORDS_TEXT.split())


def snake_case(name: str) -> str:
    if not (name.isupper() or name.islower()):
        pairs = zip(name, f"{name[1:]} ", strict=False)
        name = "".join(
            f"{char}_" if char.islower() and following.isupper() else char
            for char, following in pairs
        )
    return "_".join(name.lower().replace(".", " ").replace("-", " ").split()).strip("_")


def is_password_name(words: str) -> bool:
    """`words` is in snake case, here and below."""
    return (words[:-1] if words[-1:].isdigit() else words).endswith(_PASSWORD_ENDINGS)


def is_token_name(words: str) -> bool:
    return words.endswith(_TOKEN_ENDINGS) or words in _TOKEN_NAMES


def is_public_name(words: str) -> bool:
    """`VITE_MAP_KEY` is. `VITE_CLIENT_SECRET` is a mistake, and so is not."""
    parts = words.split("_")
    if not _PRIVATE_WORDS.isdisjoint(parts):
        return False
    if words.startswith(_PUBLIC_PREFIXES) or words.endswith(_PUBLIC_ENDINGS):
        return True
    return not _PUBLIC_WORDS.isdisjoint(parts)


def may_name_a_secret(name: str) -> bool:
    """A quick test, which the name of every kind but PUBLIC and OTHER passes."""
    lower = name.lower()
    for hint in NAME_HINTS + _MORE_HINTS:  # noqa: SIM110 - `any` takes twice as long
        if hint in lower:
            return True
    return False


def kind_of_name(name: str) -> str:
    """For a name in the environment, or in a file of settings."""
    words = snake_case(name)
    parts = words.split("_")
    if is_public_name(words) or parts[-1] in _IDENTIFIER_WORDS:
        return PUBLIC
    if words == "pwd":  # the shell's working folder
        return OTHER
    if is_password_name(words) or parts[-1] in ("pin", "pass"):
        return PASSWORD
    if is_token_name(words):
        return TOKEN
    return OTHER if _RELATED_WORDS.isdisjoint(parts) else RELATED
