"""Messages that are probably those of a fix, as when the subject is the title of a bug's ticket.

`history` takes them. A gate does not, since a wrong refusal costs more than a wrong line in a list.
"""

import re

from scarlog.matching.fix_wording import FAULT, names_other_kind
from scarlog.matching.subjects import parse_subject

_LONGEST_BODY = 2000  # characters; the rest is not read

_OTHER_WORK = re.compile(
    r"(?:add|implement|support|introduc|new\b|expos|provid|refactor|renam|mov|extract|clean|remov"
    r"|document|bump|upgrad|releas|prepar|version|wip\b|initial|test|optimi|improv|reduc|speed)"
    r"|.*\b(?:tests?\b|docs?\b|javadoc|lint|typos?\b|performance|leaks? (?:detect|check))"
)
_STATES_A_BUG = re.compile(
    rf"{FAULT}|\b(?:npes?|oom"
    r"|\w+exception (?:when|while|if|in|on|during)|broke|breaks|stuck|freez\w+|gets? lost"
    r"|erroneous\w*|improper\w*|inadvertent\w*|accidental\w*|mistaken\w*|wrongly"
    r"|fail(?:s|ed) (?:to|when|if|on|with|for|in|after)|(?:can|may) fail"
    r"|unable to|not work\w*|problems? (?:with|when|in)|null check)\b"
    # A thing that does not do its job, unlike the order "do not".
    r"|^(?:(?!\b(?:if|when|that|which|so|where)\b).)+?\w "
    r"(?:does ?n[o']t|cannot|can't|(?:is|are)(?: not|n't))\b"
    r"|^(?:cannot|can't|bad)\b"
)
_FIX_ANYWHERE = re.compile(
    r"(?<![\w-])(?:fixed|fixes|fixing)\b(?![ -](?:width|size|length|point))|\w fix$"
)
_BODY_SAYS_FIXED = re.compile(r"(?m)\b[A-Z]+-\d+ (?i:fixed)\b|^\W*(?i:fixed|bug ?fix)\b")


def is_probably_a_fix(message: str) -> bool:
    subject, _, body = message.strip().partition("\n")
    labels, sentence = parse_subject(subject)
    if names_other_kind(labels) or _OTHER_WORK.match(sentence):
        return False
    if _STATES_A_BUG.search(sentence) or _FIX_ANYWHERE.search(sentence):
        return True
    return _BODY_SAYS_FIXED.search(body[:_LONGEST_BODY]) is not None
