"""Hints and their cues as the rows of a bundle."""

from collections.abc import Iterable, Iterator

from scarlog.base.text import shorten
from scarlog.credentials.scan import redact
from scarlog.local.bundle import Row, cue_section, hint_section
from scarlog.matching.hints import Cue, Hint

CuedHint = tuple[Hint, list[Cue]]


def excerpt(text: str, limit: int) -> str:
    return shorten(redact(text), limit)


def hint_rows(observation_kind: str, hints: Iterable[CuedHint]) -> Iterator[Row]:
    by_word: dict[str, list[dict[str, object]]] = {}
    for hint, cues in hints:
        if cues:
            yield hint_section(observation_kind), hint.name, vars(hint)
        for cue in cues:
            by_word.setdefault(cue.word, []).append(vars(cue))
    for word, cue_fields in by_word.items():
        yield cue_section(observation_kind), word, cue_fields
