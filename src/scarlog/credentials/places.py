"""Credentials that have no known format, found by where they stand: in a URL, a flag, an assignment or a header.

The same places also hold ordinary text, as in `token=None` or "the --password flag", and that has to stay as it was
typed. So each place says how much a value has to look like a credential.

Hooks use this module too. A pattern is compiled only for text that holds one of its hints.
"""

import re

# How much a value has to look like a credential.
ANY = 0  # any literal text, even `swordfish`
NOT_A_WORD = 1  # `hunter2` or `correct-horse`; in a command line, which holds no prose, a word too
RANDOM = 2  # letters and digits that nobody would take for a name

_QUOTED = r"""\\"(?P<escaped>[^"\\\n]{1,500})\\"|"(?P<double>(?:[^"\\\n]|\\.){1,500})"|'(?P<single>[^'\n]{1,500})'"""
# In a shell, a value may hold commas and brackets. In code and URLs they end it.
_SHELL_VALUE = rf"""(?:{_QUOTED}|(?P<bare>[^\s"'`;|\\]{{1,4000}}))"""
_CODE_VALUE = rf"""(?:{_QUOTED}|(?P<bare>[^\s"'`;,|\\)}}\]]{{1,4000}}))"""
_NAME_HINTS = ("pass", "pw", "secret", "token", "key", "auth", "credential", "session")
_NAME = rf"(?<![\w.-])(?<!REDACTED )(?P<name>[\w.-]{{0,60}}?(?i:{'|'.join(_NAME_HINTS)})[\w.-]{{0,30}}+)"
_ARGUMENTS = r"(?:[^\n|;&]|\\\n){0,300}?\s"  # the rest of one command, up to a flag

# The kind, what it takes, lower-case texts of which one must be present, and a regex. A match with a `name` counts
# only if that is the name of a credential. The first place that covers a value gives its kind.
PLACES: tuple[tuple[str, int, tuple[str, ...], str], ...] = (
    (
        "password in a URL",
        ANY,
        ("://",),
        r"""://[^\s/:@"'`]{0,128}:(?!\d+/)(?P<bare>[^\s"'`/]{1,300})@(?=[\w\[$])""",
    ),
    (
        "password in a URL",
        RANDOM,
        ("://",),
        r"""://[\w.%-]{0,128}:(?!\d+/)(?P<bare>[\w+/=]{1,300})@(?=\w)""",
    ),
    (
        "token in a URL",
        RANDOM,
        ("://",),
        r"https?://(?P<bare>[\w.~%-]{16,300})(?::[\w-]{0,20})?@(?=\w)",
    ),
    (
        "token in a URL",
        RANDOM,
        ("key=", "sig=", "signature=", "code=", "jwt="),
        r"""[?&](?i:key|sig|(?:[\w-]{0,20}[_-])?signature|code|jwt)=(?P<bare>[^\s"'`&#]{12,4000})""",
    ),
    ("token in a URL", ANY, _NAME_HINTS, rf"""[?&]{_NAME}=(?P<bare>[^\s"'`&#]{{1,4000}})"""),
    (
        "credential in a header",
        NOT_A_WORD,
        ("authorization",),
        r"""(?i:authorization)\\?["']?\]?\s?[:=,]\s?\\?["']?(?:[A-Za-z-]{2,12} )?+(?P<bare>[\w.~+/=:|-]{6,4000})""",
    ),
    ("credential in a header", RANDOM, ("bearer ",), r"(?i:bearer) (?P<bare>[\w.~+/=|-]{8,4000})"),
    (
        "cookie",
        RANDOM,
        ("cookie",),
        r"""(?i:cookie)["']?:? ["']?(?P<bare>[\w.-]+=[^\s"'`;]+(?:; ?[\w.-]+=[^\s"'`;]*)*)""",
    ),
    ("password", ANY, _NAME_HINTS, rf"(?<![\w-])(?=-){_NAME}={_SHELL_VALUE}"),  # --password=VALUE
    (
        "password",
        NOT_A_WORD,
        _NAME_HINTS,
        rf"(?<![\w-])(?=-){_NAME} +(?!-){_SHELL_VALUE}",
    ),  # --password VALUE
    (
        "password",
        ANY,
        _NAME_HINTS,
        rf"(?=[A-Z0-9_]{{2,90}}=){_NAME}=(?!=){_SHELL_VALUE}",
    ),  # PGPASSWORD=VALUE
    (
        "password",
        ANY,
        ("password=", "pwd="),
        rf"(?<![,(])[ ;](?i:password|pwd)=(?!=){_CODE_VALUE}",
    ),  # as in a DSN
    # `password = VALUE`, `"password": VALUE` and `X-Api-Key: VALUE`
    (
        "password",
        NOT_A_WORD,
        _NAME_HINTS,
        rf"""{_NAME}\\?["']?\]?[ \t]*(?::=|=>|=(?!=)|:(?!:))[ \t]*{_CODE_VALUE}""",
    ),
    ("password", NOT_A_WORD, ("</",), rf"<{_NAME}>(?P<bare>[^\s<]{{1,500}})</"),
    (
        "password",
        RANDOM,
        _NAME_HINTS,
        rf"{_NAME} (?:is |was |to |of )?`?{_CODE_VALUE}",
    ),  # in a sentence
    (
        "password",
        ANY,
        ("password '", "identified by"),
        r"(?:PASSWORD|(?i:with password|encrypted password|identified by)) '(?P<single>[^'\n]{1,500})'",
    ),
    # Programs whose flag for a password has no telling name.
    (
        "password",
        ANY,
        ("curl", "http ", "https "),
        rf"""\b(?:curl|https?(?= )){_ARGUMENTS}(?:-[a-zA-Z]{{0,4}}[uU] ?|-a |--(?:proxy-user|user|auth)[ =])"""
        r"""["']?[^\s:"']{0,128}:(?!//)(?P<bare>[^\s"'`]{1,500})""",
    ),
    (
        "password",
        RANDOM,
        ("curl",),
        rf"""\bcurl{_ARGUMENTS}(?:-u ?|--user[ =])["']?(?P<bare>[\w-]{{16,500}}):(?!\w)""",
    ),
    (
        "password",
        ANY,
        ("mysql", "mariadb"),
        rf"\b(?:mysql|mariadb)[\w-]*(?= ){_ARGUMENTS}-p{_SHELL_VALUE}",
    ),
    (
        "password",
        NOT_A_WORD,
        ("sshpass", " login", "mongo"),
        rf"\b(?:sshpass(?: -\w)*? |(?:(?:docker|podman|registry|az|oc|cf) login|mongo(?:sh|dump|restore|import|export)?"
        rf"(?= -| mongodb)){_ARGUMENTS})-p ?{_SHELL_VALUE}",
    ),
    ("password", NOT_A_WORD, ("redis-cli",), rf"\bredis-cli{_ARGUMENTS}-a {_SHELL_VALUE}"),
    (
        "password",
        NOT_A_WORD,
        ("sqlcmd", "zip "),
        rf"\b(?:sqlcmd|zip|unzip)(?= ){_ARGUMENTS}-P ?{_SHELL_VALUE}",
    ),
    ("password", NOT_A_WORD, ("ldap",), rf"\bldap[a-z]+(?= ){_ARGUMENTS}-w {_SHELL_VALUE}"),
    ("password", ANY, ("pass:",), rf"-pass(?:in|out|word)? pass:{_SHELL_VALUE}"),  # OpenSSL
    (
        "password",
        ANY,
        (" set ",),
        rf"\b(?:config|configure|secret) set (?:\S{{0,100}}:)?{_NAME} (?:--body |-b )?(?!-){_SHELL_VALUE}",
    ),
    (
        "password",
        ANY,
        ("-stdin", "sudo -s", "--with-token"),
        rf"\b(?:echo|printf)(?: -n)? {_SHELL_VALUE} ?\|[^\n|;&]{{0,300}}?(?:--password-stdin|sudo -S|--with-token)",
    ),
)

# These are matched against a name in snake case.
_PASSWORD_NAME = r"(?:password|passwd|passphrase|(?:_|store|key)pass|_pwd?)\d?$"
_TOKEN_NAME = (
    r"(?:secret|token|credentials?|(?:^|_)auth|^pass|^pwd?|session_?id|secret_key_base|"
    r"(?:api|access|secret|private|auth|app|master|signing|encryption|license|subscription|account|service|role)_?key)$"
)
_NOT_LITERAL = (
    r"\$(?:[A-Z_][A-Z0-9_]*|[a-z_:]+|\d)(?!\w)|\$[{(]|%(?:[sdv(]|\w+%)|#\{|\*+[a-z_]+$",  # a variable
    r"[{<\[(](?:.*[}>\])]|[A-Za-z{ _.-]*$)",  # a template's slot, or a mark that a value was taken out
    r"[A-Za-z_][A-Za-z_.:]*\d{0,3}(?:[(\[<]|=(?!.*\w{12}))(?:$|[A-Za-z_$])",  # a call, or another assignment
    r"\^|.*(?:\.[*+]|\\[wsSd][*+]|\][*+])",  # a regex
    r"[~.]{0,2}/[a-z\d_./-]*$",  # a path
    r".*(?:\.\.\.|…)|\d{1,5}$|\d+\.\d+$|\W*$|.{1,3}$",  # too little to be one
    r"(?:[A-Z]+_)+(?:PASSWORD|SECRET|TOKEN|KEY)(?:_[A-Z]+)*$",  # the name of one
    r"(?i:true|false|none|null|nil|undefined|yes|off|test|admin|root|user|guest|postgres|mysql|redis|value|string|"
    r"pass|passwd|password|secret|token|include|omit|same-origin|required|optional|bearer|basic|enabled|disabled|"
    r"empty|missing|unset|invalid)$",
    r"(?i:your|.*(?:example|sample|placeholder|redacted|change-?me|dummy|xxxx|fake))",
)

Found = tuple[int, int, str]  # start, end and kind: never the value


def find_by_place(text: str, is_command: bool = False) -> list[Found]:
    """In the order of PLACES. Two of them may cover the same value."""
    lower = text.lower()
    found = []
    for kind, needed, hints, pattern in PLACES:
        if not any(hint in lower for hint in hints):
            continue
        for match in re.finditer(pattern, text):
            if span := _credential_in(match, needed, is_command):
                found.append((*span, _kind_of(match, kind)))
    return found


def _credential_in(match: re.Match[str], needed: int, is_command: bool) -> tuple[int, int] | None:
    parts = match.groupdict()
    group = next(name for name in ("escaped", "double", "single", "bare") if parts.get(name))
    value = parts[group]
    if group == "bare":
        value = value.rstrip(".,:)>")  # these end the sentence around it
    if "name" in parts:
        needed_here = _needed_after(
            parts["name"], needed, is_quoted=group != "bare", is_command=is_command
        )
        if needed_here is None:
            return None
        needed = needed_here
    elif needed == NOT_A_WORD and (is_command or group != "bare"):
        needed = ANY
    if not _is_enough(value, needed):
        return None
    start = match.start(group)
    return start, start + len(value)


def _needed_after(name: str, needed: int, is_quoted: bool, is_command: bool) -> int | None:
    """What a value takes after this name. None if the name is not that of a credential."""
    words = _snake_case(name)
    if words.startswith(("no_", "ask_")):  # `psql --no-password shop`
        return None
    is_flag = name.startswith("-")
    if re.search(_PASSWORD_NAME, words):
        is_literal = is_quoted or (is_command and is_flag)
        return ANY if needed == NOT_A_WORD and is_literal else needed
    if re.search(_TOKEN_NAME, words):
        # A parser has tokens too, and a cluster has secrets with names, so in code and prose it takes more.
        if is_flag or needed == ANY:
            return ANY if is_command else NOT_A_WORD
        return RANDOM
    if name.isupper() and words.endswith("_key"):
        return RANDOM
    return None


def _snake_case(name: str) -> str:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|[.-]+", "_", name)
    return parted.lower().strip("_")


def _kind_of(match: re.Match[str], kind: str) -> str:
    name = match.groupdict().get("name")
    if kind == "password" and name and not re.search(_PASSWORD_NAME, _snake_case(name)):
        return "token"
    return kind


def _is_enough(value: str, needed: int) -> bool:
    if re.match("|".join(_NOT_LITERAL), value[:200]):
        return False
    if needed == RANDOM:
        return looks_random(value)
    if needed == NOT_A_WORD:
        # A word, or a name in code such as `user.hashed` or `newValue`.
        is_name = re.fullmatch(
            r"[^\W\d]+(?:(?:[./]|\?\.|->|::)[^\W\d]+)*[!?]?|[a-z]+-[a-z]+|.*\s.*", value
        )
        return not is_name or looks_random(value)
    return True


def looks_random(value: str) -> bool:
    """Whether letters, capitals and digits alternate more than they do in a name such as `base64Encoded`."""
    if len(value) < 8 or " " in value.replace("; ", ""):
        return False
    for run in re.findall(r"[A-Za-z0-9]{8,}", value):
        pieces = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", run)
        if len(pieces) >= 4 and len(run) / len(pieces) < 3.4:
            return True
        if len(run) >= 16 and re.fullmatch(r"[a-z\d]+|[A-Z\d]+", run) and re.search(r"\d\D", run):
            return True
    if len(value) >= 12 and re.match(
        r"(?=.*[a-z])(?=.*[A-Z]).*[!@#%^&*]", value
    ):  # as password managers make them
        return len(value) / len(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|.", value)) < 2.6
    return bool(
        re.fullmatch(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=.*\d)\w+[!@#$%&*]\w*", value)
    )
