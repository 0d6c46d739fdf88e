"""A commit's message is a stranger's text. This is what we keep of it."""

import re

from scarlog.base.printable import printable
from scarlog.base.system_text import storable
from scarlog.base.text import one_line, shorten
from scarlog.credentials.scan import redact

_SUBJECT_LENGTH = 300
_BODY_LENGTH = 2000
# They hide text from a reader or turn it round, and a model still reads it.
_INVISIBLE = "[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]"
_SIGNATURE = r"(?im)^(?:[\w-]+-by|change-id|git-svn-id):.*$|^\W*generated with .*$"

_REVERTS_HASH = r"(?i)\brevert(?:s|ed|ing)?(?: the)?(?: commit)?:?\s+([0-9a-f]{7,64})\b"
_REVERTS_SUBJECT = r"""(?i)(?:\w+(?:\(\w+\))?: )?revert:? +["']?(.+?)["']?(?: \(#\d+\))?$"""
_REVERTS_NUMBER = r"(?im)^reverts? (?:pr |[\w.-]+/[\w.-]+)?(#\d+)"

_QUOTED = (
    r'"([^"\n]{15,200})"|`([^`\n]{15,200})`|“([^”\n]{15,200})”|(?<!\w)\'([^\'\n]{15,200})\'(?!\w)'
)
_NAMED_ERROR = r"\b[\w.]*(?:Error|Exception): [^\n]{8,200}"
_CIRCUMSTANCE = r" (?:when|while|if|after|during|caused by|in|on) .*| \(#\d+\)$"
_SOUNDS_LIKE_AN_ERROR = re.compile(
    r"(?i)error|exception|panic|fatal|fail|can ?not|can't|could not|couldn't|unable|refused"
    r"|denied|invalid|no such|\bnot\b|unexpected|unknown|already|too (?:many|long)|exceed|timed out"
)
# All the words of errors that any program in a language can meet.
_ANY_PROGRAMS_WORDS = """
cannot can t read reading property properties nonetype object has attribute is function defined
iterable callable subscriptable index out range list runtime panic memory address nil pointer
dereference such file directory permission denied found maximum stack size exceeded recursion depth
called unwrap option err connection refused reset by peer timed context canceled deadline broken
pipe end input json eof length str int string must be does exist module import named
typeerror attributeerror indexerror valueerror keyerror runtimeerror referenceerror rangeerror
"""
_MOST_ERRORS = 3


def cleaned(text: str) -> str:
    return printable(redact(re.sub(_INVISIBLE, "", storable(text)).replace("\r\n", "\n")))


def subject_and_body(message: str) -> tuple[str, str]:
    subject, _, body = cleaned(message).strip().partition("\n")
    return shorten(subject, _SUBJECT_LENGTH), re.sub(_SIGNATURE, "", body).strip()[:_BODY_LENGTH]


def quoted(subject: str, length: int = 120) -> str:
    """For an agent's context, where a tag could pass for the client's own."""
    text = shorten(subject, length).replace("<", "‹").replace(">", "›").replace('"', "'")
    return f'"{text}"'


def reverted_by(subject: str, body: str) -> tuple[str, ...]:
    """Whatever the message says that it reverts."""
    if "revert" not in subject.lower() and not re.search(r"(?im)^this reverts commit", body):
        return ()
    message = f"{subject}\n{body}"
    named = re.match(_REVERTS_SUBJECT, subject)
    hashes = [text.lower() for text in re.findall(_REVERTS_HASH, message)]
    return (*hashes, *re.findall(_REVERTS_NUMBER, message), *([named[1]] if named else []))


def errors_quoted(subject: str, body: str) -> tuple[str, ...]:
    """Only those that say enough to be the same error when they come again."""
    message = f"{subject}\n{body}"
    if not _SOUNDS_LIKE_AN_ERROR.search(message):
        return ()
    from scarlog.matching.error_output import stated_errors  # compiles many patterns

    texts = stated_errors(body)
    texts += ["".join(groups) for groups in re.findall(_QUOTED, message)]
    for named in re.findall(_NAMED_ERROR, message):
        texts += [named, re.sub(_CIRCUMSTANCE, "", named)]
    return tuple(dict.fromkeys(filter(_is_particular, texts)))[:_MOST_ERRORS]


def _is_particular(text: str) -> bool:
    from scarlog.matching.error_signature import distinctive_words, normalise_error

    if len(one_line(text).split()) < 3 or not _SOUNDS_LIKE_AN_ERROR.search(text):
        return False
    words = distinctive_words((normalise_error(text),))
    return len(words) > 1 and not set(words) <= set(_ANY_PROGRAMS_WORDS.split())
