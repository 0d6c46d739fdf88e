"""Words as terms: what is dropped, what means the same, and how much each counts.

Weights are fixed, not taken from the repository, so that a third rule never changes the verdict on
two others.
"""

import re
from functools import cache

from scarlog.matching.words import HAN, HIRAGANA, KATAKANA, script_runs, split_words, word_stem

Terms = frozenset[str]

FIRST_HAN = "\u3400"
HAN_RANGE = f"{FIRST_HAN}-\u9fff"

_DROPPED = """
a an the this that these those it its they them their we our us you your yourself i my there here of
to in on at by for from with within into onto as via per and or nor but so then than also too is are
be been being am was were do does did done have has had will would can could may might shall should
must need needs ought please always never not no dont doesnt cant cannot mustnt shouldnt avoid
instead rather when whenever where wherever while if which who whom whose any all every each both
either some such just very really ever etc eg ie use uses used using prefer prefers preferred ensure
sure important critical note mandatory required remember s x about through up out
"""
_DROPPED_HAN = (
    "的了是在和与及或把被将对为从到就都也而且并要请应该须必需总始终永"
    "远不禁止勿别得严绝使用进行时一个这那其所有任何"
)
# Words that most rules could gain or lose without saying anything else.
_EMPTY_VERBS = """
keep make get put go follow include add write create provide apply give take let stay remain
maintain set represent
"""
_LIGHT = """
preserve perform contain come belong live run call code file project repo repository codebase thing
way new existing proper appropriate correct good clear simple standard only direct possible
necessary actually explicit first other own anything something one default like based style rule
convention pattern across inside unless until except relevant specific real more work
implement best practices principles guidelines
"""
# Each group is read as its first word.
_SYNONYMS = """
change edit modify alter touch | delete remove erase | directory folder dir | short brief concise
| descriptive meaningful | secret credential | store save persist | check verify confirm validate
| document doc documentation | config configuration | dependency dep | function func
| parameter param argument arg | environment env | variable var | database db | main master
| manual hand | maximum max | minimum min | character char | raise throw | log logger logging
| start begin | exception error | application app | development dev | production prod
| specification spec | information info | allow permit | add introduce | run execute | call invoke
| javascript js | typescript ts | indent indentation | integer int | large big
| before prior without
| hint annotation | swallow suppress ignore | pr prs | id ids identifier | behavior behaviour
"""
_PHRASES = {
    "pull request": "pr",
    "floating point": "float",
    "hard cod": "hardcod",
    "back up": "backup",
    "set up": "setup",
}
_PHRASE = re.compile("|".join(_PHRASES).replace(" ", "[ -]"))
_VERBS = """
access add aim allow annotate apply ask assert assume await base batch branch build bump cache call
cap catch change check choose clean close colocate comment commit configure confirm consider convert
copy cover create declare default define delete deploy derive describe design disable document drop
edit emit enable enforce ensure escape exclude explain export expose extend extract fail favor
favour fetch fix flag focus follow format generate give group guard handle hash hide implement
import include indent inject install isolate keep leave let limit lint list load log maintain make
map mark match merge minimize mirror mock move name open organize pass pin place prefer prefix
preserve prioritize provide push put raise read rebase record refactor register reject rely remove
rename replace report require resolve respect retry return reuse review run sanitize save search
send separate set show sign skip sort specify split squash start stay stick stop store structure
suggest tag take test throw track treat try update use validate verify wait wrap write
"""
# Members of one family exclude each other: a rule about one is not a rule about another.
_FAMILIES = """
python javascript typescript rust golang java kotlin swift ruby php c# c++ sql yaml json toml
markdown css html bash makefile | frontend backend mobile | client server | unit integration e2e
| development production staging | windows linux macos android ios | before after | public private
| input output | request response | read write | minimum maximum | upload download | 前 后
"""


def _canonical_stems() -> dict[str, str]:
    stems = {}
    for group in _SYNONYMS.split("|"):
        synonyms = group.split()
        for word in synonyms:
            stems[word_stem(word)] = word_stem(synonyms[0])
    return stems


_CANONICAL = _canonical_stems()
_STOP_WORDS = frozenset([*_DROPPED.split(), *_DROPPED_HAN])


@cache
def term(word: str) -> str:
    """The one form of a lower-case word, which is empty if the word carries no subject."""
    if word in _STOP_WORDS:
        return ""
    stem = word_stem(word)
    return _CANONICAL.get(stem, stem)


def _family_numbers() -> dict[str, int]:
    numbers = {}
    for number, family in enumerate(_FAMILIES.split("|")):
        for word in family.split():
            numbers[term(word)] = number
    return numbers


VERBS = frozenset(_VERBS.split())  # those that an order may open with
EMPTY_VERBS = frozenset(map(term, _EMPTY_VERBS.split()))
LIGHT_TERMS = EMPTY_VERBS | frozenset(map(term, _LIGHT.split()))
# A limit on the size of one is no limit on another.
UNITS_OF_CODE = frozenset(map(term, ["function", "class", "file", "module", "component", "commit"]))
_FAMILY = _family_numbers()


def terms(text: str) -> list[str]:
    text = _PHRASE.sub(_phrase_as_word, text.lower().replace("'", ""))
    found: list[str] = []
    for word in split_words(text):
        for script, run in script_runs(word):
            found += map(term, _pieces(script, run))
    return list(filter(None, found))


def _phrase_as_word(phrase: re.Match[str]) -> str:
    return _PHRASES[phrase[0].replace("-", " ")]


def _pieces(script: str, run: str) -> list[str]:
    """A Han character is about half a word, and the kana between them is grammar."""
    if script == HAN:
        return list(run)
    if script == HIRAGANA or (script == KATAKANA and len(run) == 1):
        return []
    if run[0].isdecimal():  # numbers are read as amounts
        return [re.sub(r"^[\d.]+[+#]*", "", run)]
    return [run]


@cache
def _weight(word: str) -> float:
    if word.startswith("`"):  # a path or a command
        return 1.5
    if word in LIGHT_TERMS:
        return 0.2
    if len(word) == 1 and word >= FIRST_HAN:
        return 0.5
    return 1


def weight(words: Terms) -> float:
    return round(sum(map(_weight, words)), 1)


def strong(words: Terms) -> Terms:
    """The terms without the light ones, such as "code" and "new"."""
    return words - LIGHT_TERMS


def are_exclusive(one: Terms, other: Terms) -> bool:
    """Whether each side names a different member of one family, such as backend and frontend."""
    families = {_FAMILY[word] for word in one - other if word in _FAMILY}
    return bool(families) and any(_FAMILY.get(word) in families for word in other - one)
