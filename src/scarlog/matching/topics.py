"""The words of a commit that could name what it is about."""

import re
from functools import lru_cache
from itertools import pairwise

from scarlog.matching.search_terms import terms_of
from scarlog.matching.subjects import parse_subject
from scarlog.matching.words import word_stem

# What any fix in any program may say.
_FILLER_WORDS = """
fix fixes fixup bugfix hotfix bug issue problem fail broken break wrong incorrect correct proper
regression test spec edge corner handle support add remove update use make allow avoid prevent
ensure improve change set get return check call pass work missing invalid valid bad good better new
old some more all any only other another same first last one two multiple single without within
before after while during via per instead even still always never again now no not don dont doesn
doesnt isn cannot can should need up out off over back down logic behavior behaviour minor small
simple various several few potential possible unnecessary unused extra review feedback finding
address resolve closes pr revert apply keep preserve honor honour respect treat skip ignore stop
guard harden reject accept raise throw show run create generate include provide enable disable
move rename clean cleanup refactor simplify tweak adjust attempt try let like through across
between inside under against given non exist existing true false way thing part actual really sure
right real own both each every there their they were been find found emit send expose typo lint
docs implementation cause specific certain explicit related consistent appropriate follow ref
well bump stabilize tighten
"""
# These name nothing alone, but do beside another word, as in "busy detection".
_VAGUE_WORDS = """
error err failure crash exception warning case code file function method class module value type
name data result message output input option param parameter argument arg flag field property item
object string line text path key number list comment merge commit branch close restore display load
build empty null nil none undefined time detect detection process parse parser read write match
compare report state status mode config configuration setting api cli ui user app lib src core util
utility helper handler version compat compatibility doc style format fallback request response
client server command cmd tool action event model service manager component node rule check
information info
"""
_FILLERS = frozenset(map(word_stem, _FILLER_WORDS.split()))
_VAGUE = frozenset(map(word_stem, _VAGUE_WORDS.split()))
_TOKEN = re.compile(r"[^\W\d][\w$]*(?:['’]\w+)?|\d\w*|[,;:()]")
_IDENTIFIER = re.compile(r"[A-Za-z][A-Za-z0-9]{2,}")
_NO_TOPIC = r"https?://\S+|[\w.-]*#\d+|\[redacted[^\]]*\]|\b[A-Z]{2,}-\d+\b|\b[0-9a-f]{7,}\b"


def is_vague(topic: str) -> bool:
    return all(stem in _VAGUE for stem in topic.split())


def _is_filler(stem: str) -> bool:
    return stem in _FILLERS or (len(stem) < 3 and stem.isascii()) or stem[0].isdigit()


@lru_cache(maxsize=100_000)
def stems_of(word: str) -> tuple[str, ...]:
    """Of the whole word first, and then of its parts. A stop word has none."""
    terms = terms_of(re.sub(r"['’]\w+$", "", word))
    if "_" in word.strip("_"):
        terms.insert(0, word.replace("_", "").lower())
    return tuple(map(word_stem, terms))


def name_parts(line: str) -> list[str]:
    return [stem for word in _IDENTIFIER.findall(line) for stem in stems_of(word)]


def topics_of(subject: str) -> dict[str, str]:
    """Each word, part of a name and pair of neighbours, by its stems, with how it is written.

    The labels in front are left out, since `fix(parser):` names a component.
    """
    sentence = parse_subject(subject).sentence
    start = subject.lower().replace("’", "'").find(sentence[:20])
    text = re.sub(_NO_TOPIC, ",", subject[max(start, 0) :], flags=re.IGNORECASE)
    words = [(word, stems_of(word)) for word in _TOKEN.findall(text)]
    topics: dict[str, str] = {}
    for word, stems in words:
        parts = terms_of(word)[-len(stems) + 1 :] if len(stems) > 1 else []
        for stem, spelling in zip(stems, [word if word.isascii() else "", *parts], strict=False):
            if not _is_filler(stem):
                topics.setdefault(stem, spelling or stem)
    for (one, first), (other, second) in pairwise(words):
        if first and second and (one + other).isascii() and _is_phrase(first[0], second[0]):
            topics.setdefault(f"{first[0]} {second[0]}", f"{one} {other}")
    return topics


def _is_phrase(first: str, second: str) -> bool:
    return not _is_filler(first) and not _is_filler(second)


def words_of(text: str) -> set[str]:
    """The stems of a text that say something."""
    words = set(_IDENTIFIER.findall(re.sub(_NO_TOPIC, " ", text)))
    return {stem for word in words for stem in stems_of(word) if not _is_filler(stem)}
