"""Keys that have a credential's format, and are public by design."""

_NEARBY = 200  # characters on each side of a key
# Such a key names a Firebase project, whose security rules control access.
_FIREBASE_CONFIG_SIGNS = ("authDomain", ".firebaseapp.com", "messagingSenderId")
# How the keys start that their makers print in a manual.
_PUBLISHED = (
    "Eby8vdM02xNOcqFl",  # Azurite
    "C2y6yDjf5/R+ob0N",  # the emulator of Cosmos DB
    "sk_test_4eC39HqLyjWD",  # Stripe's examples
)
_PUBLIC_PREFIXES = (
    *("pk_live_", "pk_test_"),  # Stripe and Clerk
    "pk.eyJ",  # Mapbox
    "sb_publishable_",  # Supabase
    "phc_",  # PostHog
    *("ssh-rsa ", "ssh-ed25519 ", "ecdsa-sha2-"),
    *("encrypted:", "ENC["),  # dotenvx and SOPS, whose encrypted values are committed
)
_PUBLIC_CLAIMS = (
    b'"role":"anon"',  # Supabase's key for browsers
    b'"iss":"supabase-demo"',  # the keys of every local Supabase
)


def is_public_value(value: str) -> bool:
    if value.startswith(_PUBLIC_PREFIXES + _PUBLISHED):
        return True
    if value.startswith("eyJ") and value.count(".") == 2:
        claims = _claims_of(value)
        return any(claim in claims for claim in _PUBLIC_CLAIMS)
    return False


def is_public_at(text: str, start: int, end: int) -> bool:
    """Google's API keys all look alike, so the text around one decides."""
    if not text.startswith("AIza", start):
        return is_public_value(text[start:end])
    before = text[max(start - _NEARBY, 0) : start]
    line = before.rpartition("\n")[2].lower()
    if "gemini" in line:
        return False
    if "firebase" in line:
        return True
    around = before + text[end : end + _NEARBY]
    is_config_field = line.rstrip("\"'`:= ").endswith("apikey")
    return is_config_field and any(sign in around for sign in _FIREBASE_CONFIG_SIGNS)


def _claims_of(web_token: str) -> bytes:
    """Its JSON without white space."""
    import binascii

    payload = web_token.split(".")[1].replace("-", "+").replace("_", "/")
    try:
        return b"".join(binascii.a2b_base64(payload + "==").split())
    except ValueError:
        return b""
