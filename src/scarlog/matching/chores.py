"""Subjects that say "fix" of something that is no bug: lint, a typo, a test, the build.

A linter, a test runner or a docs tool has real bugs with the same words in them. So a word alone
decides nothing. The chore has to be all that is fixed: "fix lint errors" is one, and
"fix lint errors being shown twice" is not.
"""

import re

from scarlog.matching.fix_wording import SYMPTOM
from scarlog.matching.subjects import parse_subject

_LINTER = (
    r"(?:lint(?:s|ing|ers?)?|eslint|tslint|oxlint|biome|prettier|stylelint|ruff|flake8(?:-\w+)?"
    r"|pylint|pyflakes|pep ?8|isort|black|mypy|pyright|pyrefly|ty|tsc|clippy|rustfmt|cargo fmt"
    r"|gofmt|gofumpt|go ?vet|golint|golangci(?:-lint)?|staticcheck|gosec|rubocop|checkstyle"
    r"|spotbugs|findbugs|spotless|pmd|sonar\w*|ktlint|detekt|swiftlint|phpstan|psalm|phpcs"
    r"|shellcheck|clang-(?:tidy|format)|codespell|pre-commit|type ?-?check(?:s|ing|er)?)"
)
_CHORE_SCOPE = re.compile(
    rf"(?:\w+ ?\()?(?P<name>{_LINTER}|ci|cd|tests?|e2e|(?:java)?docs?|readme|changelog|typos?"
    r"|spelling|examples?|bench(?:marks?)?|deps(?:-dev)?|dev-deps|dependencies|release|tooling"
    r"|dev|devcontainer|🚨|rotating_light|✏|pencil2|💚|green_heart|📝|memo)\W*"
)

_COMPLAINT = (
    r"(?:errors?|warnings?|issues?|failures?|problems?|violations?|complaints?|findings?|nits?"
    r"|offen[sc]es?|checks?|lints?|breakage|formatting|format|style)"
)
# These are chores with any word before them, as in "fix the unused import warnings".
_CERTAIN = (
    r"typos?|(?:mis)?spellings?(?: (?:errors?|mistakes?|issues?)|/grammar)?|wording|nit(?:pick)?s?"
    r"|grammar mistakes?|(?:flaky|failing|broken|unit|integration|e2e|doc) ?(?:tests?|specs?)"
    r"|(?:test|ci) (?:flakiness|flakes?)|flaky .*tests?|mis-?named variables?"
    r"|(?:compil\w+|build|deprecation|gcc|clang|msvc|-w[\w=-]+|unused.*|const.*) warnings?"
    r"|(?:code|coding) (?:style|smells?)|merge conflicts?"
    r"|(?:unused|dead) (?:imports?|variables?|code)"
    r"|(?:review(?:er)?|pr|copilot|coderabbit|codex) (?:comments?|feedback|suggestions?|findings)"
    rf"|(?:{_LINTER}|ci|compiler) (?:[\w/@-]+ )?{_COMPLAINT}"
    r"|(?:windows|linux|macos|\w*bsd|android|msvc|mingw|nightly|no.std|\d+) (?:builds?|compilation)"
)
# These are chores only by themselves: "fix lint" is one, and "fix make lint" is not.
_PLAIN = (
    rf"(?:{_LINTER}|ci(?: pipeline| workflow| job)?|travis|appveyor|github actions?"
    r"|(?:ci )?build(?:s|ing)?|compil(?:e|ation)"
    r"|tests?|test (?:cases?|suite)|benchmarks?|docs?|documentation|readme|changelog|docstrings?"
    r"|(?:java|js|rust)docs?|typing|types|type (?:hints?|annotations?|errors)|typescript|ts)"
    rf"(?: {_COMPLAINT})?"
    rf"|{_LINTER} (?:[a-z]+\d+|\w+_\w+|\w+(?:-\w+)+)"  # with the name of one of its rules
)
# These also name things in products: "fix formatting" is a chore, "fix formatting of dates" is not.
_AMBIGUOUS = (
    r"(?:format(?:ting)?|fmt|style|indent(?:ation)?|white ?space|line length|comments?|grammar"
    r"|warnings?|deprecations?|type|imports|import order|naming|variable names?|conflicts?|merge"
    rf"|rebase|specs?|coverage|examples?|copyright)(?: {_COMPLAINT})?"
)
_FILLERS = (
    r"(?:(?:the|a|an|some|more|few|all|two|several|various|another|other|remaining|new|last"
    r"|latest|minor|small|tiny|misc|couple|up|broken|failing|failed|outdated|stale|trailing) )*"
)
_CHORE = re.compile(rf"{_FILLERS}(?:(?:{_LINTER} |typescript )?(?:{_CERTAIN})|{_PLAIN})|.* typo")
_CHORE_AFTER_VERB = re.compile(rf".* (?:{_CERTAIN})")
_CHORE_IF_IN_THE_CODE = re.compile(rf"{_FILLERS}{_AMBIGUOUS}")
_PLACE_IN_THE_CODE = re.compile(
    rf"#\d|\w\.[a-z]{{1,4}}\b|\w/\w|\b(?:{_LINTER}|code|tests?|docs|ci|rebase|main|master)$"
)

_VERB = re.compile(
    r"(?:(?:also|try(?:ing)? to|attempt to|quick|small|minor) )?"
    r"(?:(?:(?:bug|hot)?fix(?:e[sd]|ing)?|(?:resolv|silenc|remov|updat)e[sd]?"
    r"|(?:correct|address|repair)(?:e?s|ed)?|satisfy|appease|clean ?up|unbreak|for"
    rf"|(?:run|apply)(?= {_LINTER}))\b[ :/]*)+"
)
_PLACE = re.compile(
    r" (?:in|on|for|from|of|with|after|under|about|at|to|by|across|found|reported|introduced"
    r"|that(?= \w+ (?:found|reported))) "
    r"| ?[(:]| - |\. "
)
_CLAUSE_BREAK = re.compile(r", and |, | and | & | \+ |; ")
_OTHER_WORK = re.compile(r"(?:add|bump|drop|pin|unpin|rename|refactor|simplify|update|improve)\b")
_CONSEQUENCE = re.compile(
    rf"{SYMPTOM}|\b(?:caus(?:es|ed|ing)|break(?:s|ing)|broke|made|makes|prevent(?:s|ed|ing)|when|not"
    r"|twice|duplicated?|missed|false|ignored|being)\b"
)
_UPKEEP = re.compile(
    r"^(?:(?:remove|drop) (?:unused|unnecessary|unneeded|dead)|refactor|simplify|reformat)\b"
    rf"|^make (?:the )?(?:{_LINTER}|ci|tests?|build) (?:pass|happy|green)(?: again)?$"
    r"|^format (?:the )?code$|^sort (?:the )?imports$"
    r"|\bin (?:the )?(?:ci|(?:unit )?tests)$"
    rf"|\b(?:flagged|reported) by {_LINTER}\b"
    r"|\bto (?:fix|satisfy|appease|pass|please|silence) (?:the )?"
    rf"(?:{_LINTER}|ci|build|tests?)(?: {_COMPLAINT})?(?:$| on )"
)
_DEPENDENCY_BUMP = re.compile(
    r"(?:bump|upgrade|update|downgrade|pin)[sd]? (?:(?:all|the|non-major|dev) )*"
    r"(?:(?:dependenc(?:y|ies)|deps)(?:$| \S+ to )"
    r"|(?:\S+ ){1,3}(?:from \S+ )?to [v^~]?\d+\.\d+\.\d)"
)
# The "implement sorting and" of "implement sorting and fix lint".
_WORK_BEFORE_THE_FIX = re.compile(r"^(?:(?!\bfix).)+?(?:[,;.&]| and) (?=fix)")


def chore_scope(subject: str) -> str:
    """The `ci` of `fix(ci):` or the `lint` of `lint: fix`, unless the subject names a symptom."""
    labels, sentence = parse_subject(subject)
    for label in labels:
        scope = _CHORE_SCOPE.fullmatch(label)
        if scope and not re.search(SYMPTOM, sentence):
            return scope["name"]
    return ""


def fixes_only_chores(subject: str) -> bool:
    """Whether each thing that the subject says it fixes is a chore."""
    labels, sentence = parse_subject(subject)
    if _DEPENDENCY_BUMP.match(sentence):
        return True
    if _CONSEQUENCE.search(sentence):
        return False
    if _UPKEEP.search(sentence):
        return True
    if not any("fix" in label for label in labels):
        sentence = _WORK_BEFORE_THE_FIX.sub("", sentence)
    has_chore = False
    lists_places = False  # as "fix typos in a.py and b.py" does
    for clause in _CLAUSE_BREAK.split(sentence):
        if _is_chore(clause):
            has_chore = True
            lists_places = _PLACE.search(clause) is not None
        elif _OTHER_WORK.match(clause):
            continue
        elif _VERB.match(clause) or not lists_places:
            return False
    return has_chore


def _is_chore(clause: str) -> bool:
    verb = _VERB.match(clause)
    if verb:
        clause = clause[verb.end() :]
    thing, *places = _PLACE.split(clause)
    thing = re.sub(r" fix(?:es)?$", "", thing)
    if _CHORE.fullmatch(thing):
        return True
    # Without a verb of repair, the first word is the product's: "fix: report unused imports".
    if verb and _CHORE_AFTER_VERB.fullmatch(thing):
        return True
    return bool(_CHORE_IF_IN_THE_CODE.fullmatch(thing)) and all(
        map(_PLACE_IN_THE_CODE.search, places)
    )
