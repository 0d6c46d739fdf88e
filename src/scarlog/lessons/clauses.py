"""The clauses of a rule that a lesson's texts give, where they plainly give one.

A lesson may hold anything that someone said, such as "I will use npm.". What does not read as a
bare order is left out, so that `promote` asks for it.
"""

import re

from scarlog.base.text import one_line
from scarlog.lint.compare.vocabulary import VERBS
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.matching.correction_text import instruction_and_reason, says_what_to_do
from scarlog.matching.words import words
from scarlog.model.lessons import NOT_STATED
from scarlog.model.rules import clause

_LONGEST_ORDER = 200
_LONGEST_REASON = 300

_FURTHER_VERBS_TEXT = """
amend append bind block bypass catch clear compare compile compute connect count decode encode fill
filter flush force force-push free grant hard-code hardcode ignore increase insert lock look lower
migrate modify mount mutate normalise normalize overwrite parse patch poll print publish pull query
quote rebuild reduce regenerate release reload render reset restart restore rewrite round seed share
sleep stub swallow switch sync tell trust turn upgrade upload vendor
"""
_VERBS = VERBS | frozenset(_FURTHER_VERBS_TEXT.split())

_ADDRESS = r"(?i)^(?:(?:you|we) (?:should|must|need to|have to) |we |always |just )+"
_PROHIBITION = r"(?i)^(?:(?:you|we) )?(?:never|(?:do|should|must) ?n[o'’]t) "
_TRAILING_FILLER = r"(?i)(?:,? (?:here|instead|please|from now on|next time))+$"
# As in "use pnpm, not npm".
_SUBSTITUTION = r"(?i)use (?P<right>.+?)(?:, not|,? instead of|,? rather than) (?P<wrong>.+)"
_PROHIBITION_AND_ORDER = r"(?P<wrong>[^,;.]+)[,;.] (?P<right>.+)"
_SENTENCE_BREAK = r"[.!?;] |\?$"
# They refer to the conversation, which a rule's reader has not seen.
_SPEAKERS = frozenset(["i", "me", "my", "ive", "im", "ill"])
_POINTERS = frozenset(["it", "this", "that", "them", "these", "those"])
# "Test failures were ignored" opens with a word that can be a verb, and is no order.
_FINITE_VERBS = frozenset(["is", "are", "was", "were", "has", "had", "will", "should", "must"])
_CLAUSE_OPENERS = frozenset(["if", "when", "while", "until", "unless", "that", "which", "where"])
_NEGATIONS = frozenset(["not", "dont", "never", "wont", "didnt"])
_ORDINARY_OPENING = (
    r"^(?:A|An|The|It|Its|We|Our|They|This|That|There|Every|Each|No|Otherwise)\b(?= )"
)


def never_clause(original: str, corrected: str) -> str:
    """What the user ruled out in so many words, or else `original` if it reads as an order."""
    wrong, _ = _wrong_and_right(corrected)
    return _as_order(wrong) or _as_order(clause("always", original))


def always_clause(remedy: str) -> str:
    _, right = _wrong_and_right(remedy)
    return _as_order(re.sub(_ADDRESS, "", right))


def because_clause(cause: str) -> str:
    text = clause("because", cause)
    if text == NOT_STATED or len(text) > _LONGEST_REASON:
        return ""
    return re.sub(_ORDINARY_OPENING, lambda word: word[0].lower(), text)


def _wrong_and_right(remedy: str) -> tuple[str, str]:
    """The parts of "use pnpm, not npm" or "don't use npm, use pnpm". Either may be empty."""
    text, _ = instruction_and_reason(remedy)
    if prohibition := re.match(_PROHIBITION, text):
        text = text[prohibition.end() :]
        both = re.fullmatch(_PROHIBITION_AND_ORDER, text)
        if both and _is_new_clause(both["right"]):
            return both["wrong"], both["right"]
        return ("" if both else text), ""
    if both := re.fullmatch(_SUBSTITUTION, re.sub(_ADDRESS, "", text)):
        return f"use {both['wrong']}", f"use {both['right']}"
    return "", text


def _is_new_clause(text: str) -> bool:
    """After "don't use mocks," a comma may also go on with the list of what is ruled out."""
    found = words(re.sub(_ADDRESS, "", text))
    is_list = not {"or", "nor"}.isdisjoint(found)  # "don't mock, sleep or retry"
    return not is_list and "".join(found[:1]) in _VERBS | _POINTERS | {"they"}


def _as_order(text: str) -> str:
    """The text as it would follow "never" or "always", or nothing if it could not."""
    text = re.sub(_TRAILING_FILLER, "", clause("always", one_line(text).rstrip("!")))
    verb, _, rest = text.partition(" ")
    prose = CODE_SPAN.sub("code", rest)
    if verb.lower() not in _VERBS or len(text) > _LONGEST_ORDER or not says_what_to_do(text):
        return ""
    if re.search(_SENTENCE_BREAK, prose) or not _stands_alone(words(prose)):
        return ""
    return f"{verb.lower()} {rest}".strip()


def _stands_alone(after_verb: list[str]) -> bool:
    if not _SPEAKERS.isdisjoint(after_verb) or not _POINTERS.isdisjoint(after_verb[:1]):
        return False
    for word in after_verb:
        if word in _CLAUSE_OPENERS:
            break
        if word in _FINITE_VERBS or word in _NEGATIONS:
            return False
    return True
