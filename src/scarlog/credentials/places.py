"""Credentials of no known format, found by their place: a URL, a flag, an assignment or a header.

The same places also hold ordinary text, as in `token=None` or "the --password flag", and that has
to stay as it was typed. So each place sets a bar: how much a value has to look like a credential.

Hooks use this module too. A pattern is compiled only for text that holds one of its hints.
"""

import re
from collections import namedtuple

from scarlog.credentials.names import (
    NAME_HINTS,
    is_password_name,
    is_public_name,
    is_token_name,
    snake_case,
)
from scarlog.credentials.public import is_public_at
from scarlog.credentials.values import ANY, NOT_A_WORD, RANDOM, clears_bar

# A pattern has its value in one of these groups.
_VALUE_GROUPS = ("escaped", "double", "single", "bare")
_QUOTED = (
    r'\\"(?P<escaped>[^"\\\n]{1,500})\\"'
    r'|"(?P<double>(?:[^"\\\n]|\\.){1,500})"'
    r"|'(?P<single>[^'\n]{1,500})'"
)
# In a shell, a value may hold commas and brackets. In code and URLs they end it.
_SHELL_VALUE = rf"""(?:{_QUOTED}|(?P<bare>[^\s"'`;|\\]{{1,4000}}))"""
_CODE_VALUE = rf"""(?:{_QUOTED}|(?P<bare>[^\s"'`;,|\\)}}\]]{{1,4000}}))"""
_NAME = (
    r"(?<![\w.-])(?<!REDACTED )"
    rf"(?P<name>[\w.-]{{0,60}}?(?i:{'|'.join(NAME_HINTS)})[\w.-]{{0,30}}+)"
)
_FLAG = rf"(?<![\w-])(?=-){_NAME}"
_ARGUMENTS = r"(?:[^\n|;&]|\\\n){0,300}?\s"  # the rest of one command, up to a flag

# One of the `hints` must be in the lower-case text. If the `pattern` has a group `name`, a match
# counts only where that is the name of a credential.
Place = namedtuple("Place", ("kind", "bar", "hints", "pattern"))

# The first place that covers a value gives its kind.
PLACES = (
    # scheme://user:VALUE@host
    Place(
        "password in a URL",
        ANY,
        ("://",),
        r"""://[^\s/:@"'`]{0,128}:(?!\d+/)(?P<bare>[^\s"'`/]{1,300})@(?=[\w\[$])""",
    ),
    # The same with base64, which may hold slashes.
    Place(
        "password in a URL",
        RANDOM,
        ("://",),
        r"://[\w.%-]{0,128}:(?!\d+/)(?P<bare>[\w+/=]{1,300})@(?=\w)",
    ),
    # https://VALUE@host
    Place(
        "token in a URL",
        RANDOM,
        ("://",),
        r"https?://(?P<bare>[\w.~%-]{16,300})(?::[\w-]{0,20})?@(?=\w)",
    ),
    # ?sig=VALUE
    Place(
        "token in a URL",
        RANDOM,
        ("key=", "sig=", "signature=", "code=", "jwt="),
        r"[?&](?i:key|sig|(?:[\w-]{0,20}[_-])?signature|code|jwt)="
        r"""(?P<bare>[^\s"'`&#]{12,4000})""",
    ),
    # ?access_token=VALUE
    Place("token in a URL", ANY, NAME_HINTS, rf"""[?&]{_NAME}=(?P<bare>[^\s"'`&#]{{1,4000}})"""),
    # Authorization: Basic VALUE
    Place(
        "credential in a header",
        NOT_A_WORD,
        ("authorization",),
        r"""(?i:authorization)\\?["']?\]?\s?[:=,]\s?\\?["']?"""
        r"(?:[A-Za-z-]{2,12} )?+(?P<bare>[\w.~+/=:|-]{6,4000})",
    ),
    # Bearer VALUE
    Place(
        "credential in a header",
        RANDOM,
        ("bearer ",),
        r"(?i:bearer) (?P<bare>[\w.~+/=|-]{8,4000})",
    ),
    # Cookie: a=VALUE; b=VALUE
    Place(
        "cookie",
        RANDOM,
        ("cookie",),
        r"""(?i:cookie)["']?:? ["']?(?P<bare>[\w.-]+=[^\s"'`;]+(?:; ?[\w.-]+=[^\s"'`;]*)*)""",
    ),
    # --password=VALUE
    Place("password", ANY, NAME_HINTS, rf"{_FLAG}={_SHELL_VALUE}"),
    # --password VALUE
    Place("password", NOT_A_WORD, NAME_HINTS, rf"{_FLAG} +(?!-){_SHELL_VALUE}"),
    # PGPASSWORD=VALUE
    Place("password", ANY, NAME_HINTS, rf"(?=[A-Z0-9_]{{2,90}}=){_NAME}=(?!=){_SHELL_VALUE}"),
    # Server=db;Password=VALUE
    Place(
        "password",
        ANY,
        ("password=", "pwd="),
        rf"(?<![,(])[ ;](?i:password|pwd)=(?!=){_CODE_VALUE}",
    ),
    # `password = VALUE`, `"password": VALUE` and `X-Api-Key: VALUE`
    Place(
        "password",
        NOT_A_WORD,
        NAME_HINTS,
        rf"""{_NAME}\\?["']?\]?[ \t]*(?::=|=>|=(?!=)|:(?!:))[ \t]*{_CODE_VALUE}""",
    ),
    # <password>VALUE</password>
    Place("password", NOT_A_WORD, ("</",), rf"<{_NAME}>(?P<bare>[^\s<]{{1,500}})</"),
    # "the password is VALUE"
    Place("password", RANDOM, NAME_HINTS, rf"{_NAME} (?:is |was |to |of )?`?{_CODE_VALUE}"),
    # CREATE USER app WITH PASSWORD 'VALUE'
    Place(
        "password",
        ANY,
        ("password '", "identified by"),
        r"(?:PASSWORD|(?i:with password|encrypted password|identified by)) "
        r"'(?P<single>[^'\n]{1,500})'",
    ),
    # curl -u user:VALUE, and HTTPie's -a
    Place(
        "password",
        ANY,
        ("curl", "http ", "https "),
        rf"\b(?:curl|https?(?= )){_ARGUMENTS}"
        r"(?:-[a-zA-Z]{0,4}[uU] ?|-a |--(?:proxy-user|user|auth)[ =])"
        r"""["']?[^\s:"']{0,128}:(?!//)(?P<bare>[^\s"'`]{1,500})""",
    ),
    # curl -u VALUE:
    Place(
        "password",
        RANDOM,
        ("curl",),
        rf"""\bcurl{_ARGUMENTS}(?:-u ?|--user[ =])["']?(?P<bare>[\w-]{{16,500}}):(?!\w)""",
    ),
    # mysql -pVALUE
    Place(
        "password",
        ANY,
        ("mysql", "mariadb"),
        rf"\b(?:mysql|mariadb)[\w-]*(?= ){_ARGUMENTS}-p{_SHELL_VALUE}",
    ),
    # docker login -p VALUE
    Place(
        "password",
        NOT_A_WORD,
        ("sshpass", " login", "mongo"),
        r"\b(?:sshpass(?: -\w)*? "
        r"|(?:(?:docker|podman|registry|az|oc|cf) login"
        r"|mongo(?:sh|dump|restore|import|export)?(?= -| mongodb))"
        rf"{_ARGUMENTS})-p ?{_SHELL_VALUE}",
    ),
    # redis-cli -a VALUE
    Place("password", NOT_A_WORD, ("redis-cli",), rf"\bredis-cli{_ARGUMENTS}-a {_SHELL_VALUE}"),
    # unzip -P VALUE
    Place(
        "password",
        NOT_A_WORD,
        ("sqlcmd", "zip "),
        rf"\b(?:sqlcmd|zip|unzip)(?= ){_ARGUMENTS}-P ?{_SHELL_VALUE}",
    ),
    # ldapsearch -w VALUE
    Place("password", NOT_A_WORD, ("ldap",), rf"\bldap[a-z]+(?= ){_ARGUMENTS}-w {_SHELL_VALUE}"),
    # openssl rsa -passin pass:VALUE
    Place("password", ANY, ("pass:",), rf"-pass(?:in|out|word)? pass:{_SHELL_VALUE}"),
    # npm config set _authToken VALUE
    Place(
        "password",
        ANY,
        (" set ",),
        r"\b(?:config|configure|secret) set (?:\S{0,100}:)?"
        rf"{_NAME} (?:--body |-b )?(?!-){_SHELL_VALUE}",
    ),
    # echo VALUE | docker login --password-stdin
    Place(
        "password",
        ANY,
        ("-stdin", "sudo -s", "--with-token"),
        rf"\b(?:echo|printf)(?: -n)? {_SHELL_VALUE} ?\|"
        r"[^\n|;&]{0,300}?(?:--password-stdin|sudo -S|--with-token)",
    ),
)

_HINTS = {hint for place in PLACES for hint in place.hints}

Found = tuple[int, int, str]  # start, end and kind: never the value


def find_by_place(text: str, is_command: bool = False) -> list[Found]:
    """In the order of PLACES. Two of them may cover the same value."""
    lower = text.lower()
    hints = {hint for hint in _HINTS if hint in lower}
    if not hints:
        return []
    found = []
    for place in PLACES:
        if hints.isdisjoint(place.hints):
            continue
        for match in re.finditer(place.pattern, text):
            if credential := _credential_in(match, place, is_command):
                found.append(credential)
    return found


def _credential_in(match: re.Match[str], place: Place, is_command: bool) -> Found | None:
    groups = match.groupdict()
    value_group = next(filter(groups.get, _VALUE_GROUPS))
    value = groups[value_group]
    is_quoted = value_group != "bare"
    if not is_quoted:
        value = value.rstrip(".,:)>")  # these end the sentence around it

    name = groups.get("name")
    bar = place.bar
    if name:
        bar = _bar_after_name(name, bar, is_quoted, is_command)
    elif bar == NOT_A_WORD and (is_command or is_quoted):
        bar = ANY
    if bar is None or not clears_bar(value, bar):
        return None

    kind = place.kind
    if kind == "password" and name and not is_password_name(snake_case(name)):
        kind = "token"
    start = match.start(value_group)
    if is_public_at(match.string, start, start + len(value)):
        return None
    return start, start + len(value), kind


def _bar_after_name(name: str, bar: int, is_quoted: bool, is_command: bool) -> int | None:
    """The place's bar, adjusted for this name. None if the name is not that of a credential."""
    words = snake_case(name)
    if words.startswith(("no_", "ask_")):  # `psql --no-password shop`
        return None
    if is_public_name(words) and not is_password_name(words):
        return None
    is_flag = name.startswith("-")
    if is_password_name(words):
        is_literal = is_quoted or (is_command and is_flag)
        if bar == NOT_A_WORD and is_literal:
            return ANY
        return bar
    if is_token_name(words):
        # In code and prose a "token" may be a parser's, and a "secret" the name of a cluster's.
        if not is_flag and bar != ANY:
            return RANDOM
        return ANY if is_command else NOT_A_WORD
    if name.isupper() and words.endswith("_key"):
        return RANDOM
    return None
