"""Naming a group of fixes in its authors' own words."""

from collections import Counter

from scarlog.history.likeness import Fix
from scarlog.matching.topics import is_vague, name_parts

_LEAST_SHARE = 0.5  # of the subjects that have a word
_MOST_PARTS = 3
_SAYS_NOTHING = ("__init__", "constructor", "exports", "init", "main", "new", "New", "run", "Run")


def label_of(fixes: list[Fix], topics: tuple[str, ...]) -> str:
    """The shared words, in their longest common form, and what often stands beside them."""
    own = {stem for topic in topics for stem in topic.split()}
    counts = Counter(topic for fix in fixes for topic in fix.topics)
    parts = []
    for topic, count in counts.most_common():
        if count > _LEAST_SHARE * len(fixes) or topic in topics:
            spellings = Counter(fix.topics[topic] for fix in fixes if topic in fix.topics)
            [(spelling, _)] = spellings.most_common(1)
            parts.append((topic, spelling, {*topic.split(), *name_parts(spelling)}))
    parts.sort(key=lambda part: (-len(own & part[2]), len(part[2]) == 1))
    words: list[str] = []
    seen: set[str] = set()
    for topic, spelling, stems in parts:
        is_worth_adding = len(words) < _MOST_PARTS and (" " in topic or not is_vague(topic))
        is_new = seen.isdisjoint(stems) and spelling.lower() not in " ".join(words).lower()
        if is_new and (topic in own or is_worth_adding):
            words.append(spelling)
            seen |= stems
    return ", ".join(words)


def main_function(fixes: list[Fix], path: str) -> str:
    """The one that most of them change, if there is one."""
    counts = Counter(name for fix in fixes for name in fix.functions_in(path))
    for name, count in counts.most_common(1):
        if 2 * count > len(fixes) and name not in _SAYS_NOTHING:
            return name
    return ""
