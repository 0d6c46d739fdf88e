"""Whether two texts with much the same words may say opposite things.

A wrong yes leaves two lessons where one would do. A wrong no files a decision under its opposite, so doubt says yes.
"""

from bisect import bisect_left
from collections import Counter

from scarlog.matching.search_terms import terms_of
from scarlog.matching.words import (
    SPACED,
    characters,
    fold,
    script_runs,
    split_words,
    without_apostrophes,
    word_stem,
)

_NUMBERS_AND_SIGNS = r"(?<![\w-])-\d+|\d+(?:[.,]\d+)*|[^\W\d_]+|[<>!=]=?|[%,;.:]"
_CLAUSE_ENDS = frozenset(",;.:")
_SCOPE = 3  # telling words that a negation reaches
_NEGATIONS = """not no never none nothing nobody neither nor without cannot cant dont doesnt didnt wont isnt arent wasnt
werent shouldnt mustnt couldnt wouldnt hasnt havent unable avoid stop skip omit drop remove delete abandon refuse reject
forbid forbidden ban banned prevent except unless ! !=
nicht nie niemals kein keine keinen ohne ne pas jamais sans nunca sin não sem non mai niet nooit geen inte ikke nikdy
не нет никогда нельзя без 不 没 沒 别 別 勿 禁 无 無 未 な ず ん 않 말 안"""
_OPPOSITES = """on/off true/false yes/no before/after first/last up/down more/less more/fewer most/least min/max
minimum/maximum high/low higher/lower raise/lower increase/decrease increase/reduce above/below over/under long/short
longer/shorter large/small larger/smaller big/small bigger/smaller fast/slow faster/slower early/late earlier/later
old/new older/newer oldest/newest start/end open/close allow/deny allow/block show/hide public/private local/remote
client/server left/right inside/outside required/optional eager/lazy eagerly/lazily pass/fail succeed/fail work/fail
success/failure good/bad better/worse right/wrong read/write push/pull sync/async synchronous/asynchronous single/double
synchronously/asynchronously parallel/serial parallel/sequentially manual/automatic manually/automatically split/merge
shared/separate tab/space same/different </> <=/>= </>= <=/>"""
# In a stem, `dis` is spelt `diz`.
_PREFIXES = ("", "un", "non", "in", "im", "ex", "en", "diz", "de", "a", "up", "down", "out")
# A word that gives what follows it a role: "from A to B" is not "from B to A".
_PIVOTS = frozenset(
    ("of", "than", "over", "from", "to", "into", "with", "by", "for", "before", "after", "then")
)
_SPELT = "zero one two three four five six seven eight nine ten eleven twelve twenty thirty hundred thousand once twice"
_UNITS = """% percent ns us ms millisecond s sec second m min minute h hr hour d day week month year b byte k kb kib mb
mib gb gib tb 秒 分 時 时 天 日"""


def may_be_opposite(one: str, other: str) -> bool:
    """By a negation, by opposite words, or by the same things in each other's place."""
    ours, theirs = _tokens(one), _tokens(other)
    if ours == theirs:
        return False
    return (
        _negates(ours, theirs)
        or _negates(theirs, ours)
        or _has_opposites(ours, theirs)
        or _reverses(ours, theirs)
    )


def has_other_number(one: str, other: str) -> bool:
    """Each has an amount that the other lacks. An amount on one side alone only says more."""
    ours, theirs = _amounts(_tokens(one)), _amounts(_tokens(other))
    return bool(ours - theirs and theirs - ours)


def _tokens(text: str) -> list[str]:
    """In a script without spaces, each character is a token."""
    text = without_apostrophes(fold(text)).rstrip(". ")
    tokens = []
    for word in split_words(text, also=_NUMBERS_AND_SIGNS):
        for script, run in script_runs(word):
            tokens += [run] if script == SPACED else characters(run)
    return tokens


_UNIT_STEMS = {word_stem(unit) for unit in _UNITS.split()}
_NEGATION_STEMS = {word_stem(word) if len(word) > 4 else word for word in _NEGATIONS.split()}
_OPPOSITE_STEMS = [set(map(word_stem, pair.split("/"))) for pair in _OPPOSITES.split()]
_PIVOT_STEMS = set(map(word_stem, _PIVOTS))


def _is_telling(token: str) -> bool:
    return bool(terms_of(token))


def _amounts(tokens: list[str]) -> set[tuple[str, str]]:
    return {
        (token, word_stem(following) if word_stem(following) in _UNIT_STEMS else "")
        for token, following in zip(tokens, [*tokens[1:], ""], strict=False)
        if token[-1].isdigit() or token in _SPELT.split()
    }


def _negated(tokens: list[str]) -> list[set[str]]:
    """For each negation, the words that it reaches."""
    scopes = []
    for position, token in enumerate(tokens):
        if token in _NEGATION_STEMS or (len(token) > 4 and word_stem(token) in _NEGATION_STEMS):
            rest = tokens[position + 1 : position + 12]
            clause = rest[
                : next((n for n, word in enumerate(rest) if word in _CLAUSE_ENDS), len(rest))
            ]
            scopes.append(
                {
                    word_stem(word)
                    for word in [word for word in clause if _is_telling(word)][:_SCOPE]
                }
            )
    return scopes


def _negates(ours: list[str], theirs: list[str]) -> bool:
    """Whether one of our negations has no counterpart. Each serves once, since "never skip" is not "skip"."""
    spare = _negated(theirs)
    for scope in _negated(ours):
        counterpart = next(
            (other for other in spare if other == scope or len(other & scope) > 1), None
        )
        if counterpart is None:
            return True
        spare.remove(counterpart)
    return False


def _has_opposites(ours: list[str], theirs: list[str]) -> bool:
    """Among the words that one side has more often than the other."""
    counts = Counter(map(word_stem, ours))
    counts.subtract(map(word_stem, theirs))
    only_ours, only_theirs = set(+counts), set(-counts)
    for stems in _OPPOSITE_STEMS:
        if stems & only_ours and stems & only_theirs:
            return True
    # As in lock and unlock, enable and disable, include and exclude.
    return bool(_roots(only_ours) & _roots(only_theirs))


def _roots(stems: set[str]) -> set[str]:
    roots = {stem.removeprefix(prefix) for stem in stems for prefix in _PREFIXES}
    return {root for root in roots if len(root) > 2}


def _reverses(ours: list[str], theirs: list[str]) -> bool:
    if Counter(ours) == Counter(theirs):
        return True
    ours, theirs = [word_stem(token) for token in ours], [word_stem(token) for token in theirs]
    return _swaps_roles(ours, theirs) or _longest_reversed_run(ours, theirs) >= 3


def _swaps_roles(ours: list[str], theirs: list[str]) -> bool:
    """Whether a pivot leads to one thing here and to another there, though both texts name both things."""
    shared = set(ours) & set(theirs)
    here, there = _roles(ours), _roles(theirs)
    pivots_here = {pivot for pivot, thing in here - there if thing in shared}
    return any(pivot in pivots_here and thing in shared for pivot, thing in there - here)


def _roles(tokens: list[str]) -> set[tuple[str, str]]:
    return {
        (token, next(filter(_is_telling, tokens[position + 1 : position + 4]), ""))
        for position, token in enumerate(tokens)
        if token in _PIVOT_STEMS
    }


def _longest_reversed_run(ours: list[str], theirs: list[str]) -> int:
    """Two clauses that change places give 2. "A replaces B" against "B replaces A" gives 3."""
    counts = Counter(ours) | Counter(theirs)
    places = {
        token: place
        for place, token in enumerate(theirs)
        if counts[token] == 1 and _is_telling(token)
    }
    ends: list[int] = []
    for place in [places[token] for token in reversed(ours) if token in places]:
        at = bisect_left(ends, place)
        ends[at : at + 1] = [place]
    return len(ends)
