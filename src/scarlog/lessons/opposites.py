"""Whether two texts with much the same words may say opposite things.

A wrong yes leaves two lessons where one would do. A wrong no merges a decision into its opposite.
So when in doubt, the answer is yes.
"""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise, takewhile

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

_NUMBERS_AND_SIGNS = (
    r"(?<![\w-])-\d+"  # a negative number
    r"|\d+(?:[.,]\d+)*"
    r"|[^\W\d_]+"  # letters alone, so that `30s` is a number and a unit
    r"|[<>!=]=?"
    r"|[%,;.:]"
)
_CLAUSE_ENDS = frozenset(",;.:")

# A negation applies to this many content words, among this many tokens after it.
_NEGATED_WORDS = 3
_NEGATED_TOKENS = 11
_OBJECT_TOKENS = 3  # how soon after a preposition its object has to come
_REVERSED_WORDS = 3  # this many words in reverse order may reverse the meaning
_LONGEST_UNSTEMMED = 4  # or "note" would pass for "not"
_SHORTEST_ROOT = 3

_NEGATIONS = """
    not no never none nothing nobody neither nor without cannot cant dont doesnt didnt wont isnt
    arent wasnt werent shouldnt mustnt couldnt wouldnt hasnt havent unable avoid stop skip omit
    drop remove delete abandon refuse reject forbid forbidden ban banned prevent except unless !
    !=
    nicht nie niemals kein keine keinen ohne ne pas jamais sans nunca sin não sem non mai niet
    nooit geen inte ikke nikdy
    не нет никогда нельзя без
    不 没 沒 别 別 勿 禁 无 無 未 な ず ん 않 말 안
"""
_OPPOSITES = """
    on/off true/false yes/no before/after first/last up/down more/less more/fewer most/least
    min/max minimum/maximum high/low higher/lower raise/lower increase/decrease increase/reduce
    above/below over/under long/short longer/shorter large/small larger/smaller big/small
    bigger/smaller fast/slow faster/slower early/late earlier/later old/new older/newer
    oldest/newest start/end open/close allow/deny allow/block show/hide public/private
    local/remote client/server left/right inside/outside required/optional eager/lazy
    eagerly/lazily pass/fail succeed/fail work/fail success/failure good/bad better/worse
    right/wrong read/write push/pull sync/async synchronous/asynchronous single/double
    synchronously/asynchronously parallel/serial parallel/sequentially manual/automatic
    manually/automatically split/merge shared/separate tab/space same/different </> <=/>= </>=
    <=/>
"""
_NUMBER_WORDS = """
    zero one two three four five six seven eight nine ten eleven twelve twenty thirty hundred
    thousand once twice
"""
_UNITS = """
    % percent ns us ms millisecond s sec second m min minute h hr hour d day week month year b
    byte k kb kib mb mib gb gib tb 秒 分 時 时 天 日
"""
# In a stem, `dis` is spelt `diz`.
_PREFIXES = ("un", "non", "in", "im", "ex", "en", "diz", "de", "a", "up", "down", "out")
# Words that give what follows them a role: "from A to B" is not "from B to A".
_PREPOSITIONS = "of than over from to into with by for before after then"


def _negation_stem(word: str) -> str:
    return word_stem(word) if len(word) > _LONGEST_UNSTEMMED else word


_UNIT_STEMS = {word_stem(unit) for unit in _UNITS.split()}
_NEGATION_STEMS = {_negation_stem(word) for word in _NEGATIONS.split()}
_OPPOSITE_STEMS = [set(map(word_stem, pair.split("/"))) for pair in _OPPOSITES.split()]
_PREPOSITION_STEMS = {word_stem(word) for word in _PREPOSITIONS.split()}


def may_be_opposite(one: str, other: str) -> bool:
    """By a negation, by opposite words, or by the same things in each other's place."""
    ours = _tokens(one)
    theirs = _tokens(other)
    if ours == theirs:
        return False
    return (
        _has_extra_negation(ours, theirs)
        or _has_extra_negation(theirs, ours)
        or _has_opposites(ours, theirs)
        or _is_reordered(ours, theirs)
    )


def has_other_number(one: str, other: str) -> bool:
    """Each has an amount that the other lacks. An amount on one side alone only says more."""
    ours = _amounts(_tokens(one))
    theirs = _amounts(_tokens(other))
    return bool(ours - theirs and theirs - ours)


def _tokens(text: str) -> list[str]:
    """In a script without spaces, each character is a token."""
    text = without_apostrophes(fold(text)).rstrip(". ")
    tokens = []
    for word in split_words(text, also=_NUMBERS_AND_SIGNS):
        for script, run in script_runs(word):
            if script == SPACED:
                tokens.append(run)
            else:
                tokens += characters(run)
    return tokens


def _is_content_word(token: str) -> bool:
    return bool(terms_of(token))


def _amounts(tokens: list[str]) -> set[tuple[str, str]]:
    """Each number, with the unit that follows it, if any."""
    amounts = set()
    for token, following in pairwise([*tokens, ""]):
        if token[-1].isdigit() or token in _NUMBER_WORDS.split():
            unit = word_stem(following)
            amounts.add((token, unit if unit in _UNIT_STEMS else ""))
    return amounts


def _negated_words(tokens: list[str]) -> list[set[str]]:
    """For each negation, the stems of the words that it applies to."""
    negated = []
    for position, token in enumerate(tokens, 1):
        if token in _NEGATION_STEMS or _negation_stem(token) in _NEGATION_STEMS:
            following = tokens[position : position + _NEGATED_TOKENS]
            clause = takewhile(lambda word: word not in _CLAUSE_ENDS, following)
            words = [word for word in clause if _is_content_word(word)]
            negated.append({word_stem(word) for word in words[:_NEGATED_WORDS]})
    return negated


def _has_extra_negation(ours: list[str], theirs: list[str]) -> bool:
    """Whether one of our negations has no counterpart in theirs.

    Each counterpart is used once, since "never skip" is not "skip".
    """
    unmatched = _negated_words(theirs)
    for words in _negated_words(ours):
        counterparts = [other for other in unmatched if other == words or len(other & words) > 1]
        if not counterparts:
            return True
        unmatched.remove(counterparts[0])
    return False


def _has_opposites(ours: list[str], theirs: list[str]) -> bool:
    """Among the words that one side has more often than the other."""
    our_counts = Counter(map(word_stem, ours))
    their_counts = Counter(map(word_stem, theirs))
    only_ours = set(our_counts - their_counts)
    only_theirs = set(their_counts - our_counts)
    for stems in _OPPOSITE_STEMS:
        if stems & only_ours and stems & only_theirs:
            return True
    # As in lock and unlock, enable and disable, include and exclude.
    return bool(_roots(only_ours) & _roots(only_theirs))


def _roots(stems: set[str]) -> set[str]:
    """The stems, with and without their prefixes."""
    roots = set(stems)
    for stem in stems:
        roots.update(stem.removeprefix(prefix) for prefix in _PREFIXES)
    return {root for root in roots if len(root) >= _SHORTEST_ROOT}


def _is_reordered(ours: list[str], theirs: list[str]) -> bool:
    if Counter(ours) == Counter(theirs):
        return True
    ours = [word_stem(token) for token in ours]
    theirs = [word_stem(token) for token in theirs]
    return _swaps_roles(ours, theirs) or _longest_reversed_run(ours, theirs) >= _REVERSED_WORDS


def _swaps_roles(ours: list[str], theirs: list[str]) -> bool:
    """Whether a preposition has a different object in each text, and both name both objects."""
    shared = set(ours) & set(theirs)
    our_roles = _roles(ours)
    their_roles = _roles(theirs)
    only_ours = {word for word, thing in our_roles - their_roles if thing in shared}
    only_theirs = {word for word, thing in their_roles - our_roles if thing in shared}
    return bool(only_ours & only_theirs)


def _roles(tokens: list[str]) -> set[tuple[str, str]]:
    """Each preposition that has an object, with that object."""
    roles = set()
    for position, token in enumerate(tokens, 1):
        if token not in _PREPOSITION_STEMS:
            continue
        for following in tokens[position : position + _OBJECT_TOKENS]:
            if _is_content_word(following):
                roles.add((token, following))
                break
    return roles


def _longest_reversed_run(ours: list[str], theirs: list[str]) -> int:
    """The most words that the texts have in opposite order, of those that each has once.

    Two clauses that change places give 2. "A replaces B" against "B replaces A" gives 3.
    """
    counts = Counter(ours) | Counter(theirs)
    their_positions = {}
    for position, token in enumerate(theirs):
        if counts[token] == 1 and _is_content_word(token):
            their_positions[token] = position
    positions = [their_positions[token] for token in reversed(ours) if token in their_positions]
    return _longest_increasing_subsequence(positions)


def _longest_increasing_subsequence(numbers: list[int]) -> int:
    """Its length."""
    ends: list[int] = []  # for each length, the smallest number that such a subsequence ends in
    for number in numbers:
        index = bisect_left(ends, number)
        if index == len(ends):
            ends.append(number)
        else:
            ends[index] = number
    return len(ends)
