"""Whether a value looks like a credential, or like a name, a word or a placeholder."""

import re

# The bar that a value has to clear to count as a credential.
ANY = 0  # any literal text, even `swordfish`
NOT_A_WORD = 1  # `hunter2` or `correct-horse`; in a command line, which holds no prose, a word too
RANDOM = 2  # letters and digits that nobody would take for a name

PLACEHOLDER_WORDS = (
    "example",
    "sample",
    "placeholder",
    "redacted",
    "changeme",
    "dummy",
    "your",
    "xxxxx",
    "fake",
)

_NOT_LITERAL = (
    # A variable.
    r"\$(?:[A-Z_][A-Z0-9_]*|[a-z_:]+|\d)(?!\w)|\$[{(]|%(?:[sdv(]|\w+%)|#\{|\*+[a-z_]+$"
    # A template's slot, or a mark that a value was taken out.
    r"|[{<\[(](?:.*[}>\])]|[A-Za-z{ _.-]*$)"
    # A call, or another assignment.
    r"|[A-Za-z_][A-Za-z_.:]*\d{0,3}(?:[(\[<]|=(?!.*\w{12}))(?:$|[A-Za-z_$])"
    # A regex.
    r"|\^|.*(?:\.[*+]|\\[wsSd][*+]|\][*+])"
    # A path.
    r"|[~.]{0,2}/[a-z\d_./-]*$"
    # Too little to be a credential: cut short, a small number, punctuation or a few characters.
    r"|.*(?:\.\.\.|…)|\d{1,5}$|\d+\.\d+$|\W*$|.{1,3}$"
    # The name of a credential.
    r"|(?:[A-Z]+_)+(?:PASSWORD|SECRET|TOKEN|KEY)(?:_[A-Z]+)*$"
    # A keyword, a setting or a well-known default.
    r"|(?i:true|false|none|null|nil|undefined|yes|off|test|admin|root|user|guest|postgres|mysql|"
    r"redis|value|string|pass|passwd|password|secret|token|include|omit|same-origin|required|"
    r"optional|bearer|basic|enabled|disabled|empty|missing|unset|invalid)$"
    # A placeholder.
    r"|(?i:your|.*(?:example|sample|placeholder|redacted|change-?me|dummy|xxxx|fake))"
)
_NOT_LITERAL_LENGTH = 200  # how much of a value that regex is tried on
_WORDS_OR_NAME = (
    r"[^\W\d]+(?:(?:[./]|\?\.|->|::)[^\W\d]+)*[!?]?"  # a word, `newValue` or `user.hashed`
    r"|[a-z]+-[a-z]+"
    r"|.*\s.*"  # several words
)

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_WITH_DIGIT_AND_SYMBOL = r"(?=.*\d)\w+[!@#$%&*]\w*"
_WITH_BOTH_CASES_AND_SYMBOL = r"(?=.*[a-z])(?=.*[A-Z]).*[!@#%^&*]"
_SHORTEST_RANDOM = 8
_SHORTEST_GENERATED_PASSWORD = 12
_SHORTEST_IN_ONE_CASE = 16

# `base64Encoded` has the pieces `base`, `64` and `Encoded`. Random text has more, shorter ones.
_PIECE = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+"
_FEWEST_RANDOM_PIECES = 4
# The mean length of the pieces has to be below these.
_RANDOM_PIECE_LENGTH = 3.4
_GENERATED_PIECE_LENGTH = 2.6


def clears_bar(value: str, bar: int) -> bool:
    if re.match(_NOT_LITERAL, value[:_NOT_LITERAL_LENGTH]):
        return False
    if bar == RANDOM:
        return looks_random(value)
    if bar == NOT_A_WORD:
        return not re.fullmatch(_WORDS_OR_NAME, value) or looks_random(value)
    return True


def looks_random(value: str) -> bool:
    """Whether letters, capitals and digits alternate more than in a name like `base64Encoded`."""
    if len(value) < _SHORTEST_RANDOM:
        return False
    if " " in value.replace("; ", ""):  # `; ` stands between cookies
        return False
    for run in re.findall(r"[A-Za-z0-9]{8,}", value):
        if _is_random_run(run):
            return True
    # As password managers make them. Each symbol counts as a piece.
    if len(value) >= _SHORTEST_GENERATED_PASSWORD and re.match(_WITH_BOTH_CASES_AND_SYMBOL, value):
        pieces = re.findall(f"{_PIECE}|.", value)
        return len(value) / len(pieces) < _GENERATED_PIECE_LENGTH
    return re.fullmatch(f"{_UUID}|{_WITH_DIGIT_AND_SYMBOL}", value) is not None


def _is_random_run(run: str) -> bool:
    pieces = re.findall(_PIECE, run)
    if len(pieces) >= _FEWEST_RANDOM_PIECES and len(run) / len(pieces) < _RANDOM_PIECE_LENGTH:
        return True
    if len(run) < _SHORTEST_IN_ONE_CASE or not re.fullmatch(r"[a-z\d]+|[A-Z\d]+", run):
        return False
    return re.search(r"\d\D", run) is not None  # a name has its digits at the end
