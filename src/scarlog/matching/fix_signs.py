"""Fixes whose subject gives the new behaviour, as "Reject a port without a host" does.

Features are worded so too. One sign is not precise enough, so such a commit needs a second.
"""

import re

from scarlog.matching.changelogs import is_changelog
from scarlog.matching.fix_wording import FAULT, names_other_kind
from scarlog.matching.subjects import parse_subject

_LONGEST_BODY = 4000  # characters; the rest is not read

_CORRECTIVE = (
    r"^(?:don'?t|do not|never|always|only|stop|prevent|avoid|ensure|make sure|keep|preserve"
    r"|retain|restore|reject|refuse|disallow|raise|throw|error (?:on|if|when|out)|fail|abort"
    r"|handle|tolerate|guard|validate|verify|enforce|escape|quote|saniti[sz]e|normali[sz]e"
    r"|treat|ignore|respect|honou?r|consider|account for|propagate|reset|free|close|cancel|flush"
    r"|harden|mitigate|relax|tighten|restrict|resolve|check (?:for|that)"
    r"|clamp|limit|skip .* (?:if|when)"
    r"|add (?:a )?(?:missing|(?:nil|null|bounds?) (?:check|guard)s?))\b"
    r"|\b(?:no longer|should|shouldn't|prevents|throws|edge cases?)\b"
    r"|^(?:improve|better) .*\b(?:handling|validation)\b"
    rf"|{FAULT}"
)
_OTHER_WORK = re.compile(
    r"(?:add(?! (?:a )?(?:missing|nil|null|bound))|implement|support|allow|introduc|enabl|new\b"
    r"|expos|creat|provid|extend|refactor|rework|rewrit|renam|mov|extract|split|simplif|clean"
    r"|remov|drop|delet|migrat|switch|port\b|optimi|memoi|speed|reduc|document|bump|upgrad"
    r"|releas|prepar|version|v?\d|wip\b|initial|revert)"
    r"|.*\b(?:unnecessar|needless|redundant|repeated|allocat|clon(?:e|ing)\b|lazily|faster"
    r"|performance|warnings?\b|tests?\b|lint|mypy|clippy|deprecat|typing|docs?\b|pre-commit)"
)
_FIXES_ISSUE = r"\bfix(?:e[sd])?:? +(?:issue )?(?:#\d|https?://|gh-\d)"
_BODY_SAYS_FIX = (
    rf"{_FIXES_ISSUE}|\bthis (?:commit |change |patch |pr )?fixes\b"
    r"|^fixes: [0-9a-f]{8}"  # the commit that brought the bug, in the Linux kernel's style
    rf"|\bfix(?:e[sd])? [^\n.]{{0,80}}(?:{FAULT})"
)
_FIXES_ADVISORY = re.compile(r"\bfix(?:es)?:? (?:cve-\d|ghsa-)")
_RELEASE = re.compile(r"releas|prepar|version|bump|upgrad|^v?\d")
_ABOUT_THE_NOTES = re.compile(rf"{_RELEASE.pattern}|change ?log|\b(?:changes|news|notes)\b")
_BODY_TELLS_OF_A_FAULT = (
    rf"{FAULT}|\b(?:silently|forever|caus(?:ed|ing)|root cause|regression tests?"
    r"|(?:would|could|used to) (?:fail|raise|throw)|(?:stopped|not) working"
    r"|(?:was|were) (?:never|ignored|lost|dropped))\b"
)
# Weaker than a corrective subject: these adjust what exists, or name the case that they change.
_ADJUSTS = (
    r"^(?:use|make|pass|return|parse|detect|skip|check|match|compare|exclude|clear|wrap|copy)\b"
    r"|\b(?:when|if|while|before|after|unless|instead of|even|without)\b"
    r"|\b(?:invalid|malformed|stale|does ?n[o']t|fails|to (?:prevent|avoid))\b"
)
_SOUNDS_NEW = re.compile(
    r"(?:updat|improv|enhanc|tweak|work\b|show|display|warn|offer|accept|export|let\b|debug)"
    r"|.*\b(?:refactor|support|option|configur|custom|possible|available|public|more\b|new\b)"
    r"|.*\b(?:necessary|needed|unchanged)\b"  # less work for the same result
)
_FEWEST_WORDS = 4  # fewer do not say what is different
# A release note, as towncrier and its like name them: 123.bugfix.rst
_NOTE = re.compile(
    r"(?:^|/)[\w+-]+\.(?:(?P<fix>bug|bugfix|fix|fixed|security)|feature|improvement)"
    r"(?:\.\d+)?\.(?:md|rst|txt)$"
)


def has_signs_of_a_fix(message: str, paths: tuple[str, ...], changes_tests: bool) -> bool:
    subject, _, body = message.strip().partition("\n")
    labels, sentence = parse_subject(subject)
    if names_other_kind(labels):
        return False
    notes = [note for note in map(_NOTE.search, paths) if note]
    if notes and not _RELEASE.search(sentence):  # a release removes them
        return any(note["fix"] for note in notes)
    body = body[:_LONGEST_BODY].lower()
    if _FIXES_ADVISORY.search(body) and not _RELEASE.search(sentence):
        return True
    if _OTHER_WORK.match(sentence):
        return False
    if re.search(_FIXES_ISSUE, sentence):
        return True
    body_says_fix = re.search(_BODY_SAYS_FIX, body, re.MULTILINE) is not None
    if not re.search(_CORRECTIVE, sentence):
        return body_says_fix and changes_tests
    if changes_tests or any(map(is_changelog, paths)):
        return True
    return body_says_fix or re.search(_BODY_TELLS_OF_A_FAULT, body) is not None


def leaves_the_kind_open(subject: str) -> bool:
    """Whether the subject names no other kind of work, so that a changelog may tell it."""
    labels, sentence = parse_subject(subject)
    return not names_other_kind(labels) and not _ABOUT_THE_NOTES.search(sentence)


def hints_at_a_fix(message: str) -> bool:
    """Whether the wording is enough for a small change that comes with a new test."""
    subject, _, body = message.strip().partition("\n")
    labels, sentence = parse_subject(subject)
    if names_other_kind(labels) or _OTHER_WORK.match(sentence) or _SOUNDS_NEW.match(sentence):
        return False
    if re.search(_BODY_TELLS_OF_A_FAULT, body[:_LONGEST_BODY].lower()):
        return True
    return len(sentence.split()) >= _FEWEST_WORDS and re.search(_ADJUSTS, sentence) is not None
