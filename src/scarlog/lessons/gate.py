"""The quality gate. Whoever saves a lesson scores it, and the settings weigh the scores."""

import re
from collections.abc import Iterable, Mapping

from scarlog.base.errors import ScarlogError
from scarlog.base.text import did_you_mean, listing
from scarlog.matching.correction_text import says_what_to_do
from scarlog.matching.words import normalise
from scarlog.model.lessons import CORRECTION, KINDS, Lesson
from scarlog.model.settings import LessonSettings
from scarlog.store.yaml.fields import field_name
from scarlog.store.yaml.scalars import read_fraction

# Only before a name, so that a number such as `0,5` is not cut in two.
_BETWEEN_SCORES = r"[,;\s]+(?=[A-Za-z])"
# They ask how hard a lesson was to find out. A correction is told, so honest ones would sink it.
_OF_DISCOVERY = ("non_obvious", "time_spent", "root_cause_depth")


def read_scores(texts: Iterable[str], settings: LessonSettings) -> dict[str, float]:
    """From texts such as `non-obvious=0.9, recurrence=0.5`."""
    scores = {}
    for text in texts:
        for part in re.split(_BETWEEN_SCORES, text.strip(" ,")):
            name, score = _parse_score(part, settings)
            scores[name] = score
    return scores


def _parse_score(text: str, settings: LessonSettings) -> tuple[str, float]:
    key, _, value = text.partition("=")
    name = field_name(key)
    if name not in settings.weights:
        remedy = did_you_mean(name, settings.weights, _usage(settings))
        raise ScarlogError(f"`{key}` is not a score", remedy)
    score = read_fraction(value)
    if score is None:
        raise ScarlogError(f"`{text}` does not give a number from 0 to 1", _usage(settings))
    return name, score


def _needed_scores(settings: LessonSettings) -> list[str]:
    return [name for name, weight in settings.weights.items() if weight]


def _usage(settings: LessonSettings) -> str:
    example = ",".join(f"{name}=N" for name in _needed_scores(settings))
    return f"give each a number from 0 to 1: --scores {example}"


def _quality(scores: Mapping[str, float], settings: LessonSettings) -> float:
    weighted = sum(weight * scores.get(name, 0) for name, weight in settings.weights.items())
    return round(weighted / sum(settings.weights.values()), 6)


def _why_no_correction(lesson: Lesson) -> str | None:
    corrected = lesson.text_of("corrected")
    if not says_what_to_do(corrected):
        return "it does not say what to do instead; give that as `--corrected`"
    both = f"{corrected} {lesson.cause}"
    if both.isascii() and len(both.split()) <= 2:  # other scripts may have no spaces
        return "one word with one for its reason says too little; give `--corrected` as an order"
    if normalise(corrected) == normalise(lesson.text_of("original")):
        return "`--corrected` says the same as `--original`"
    return None


def _scores_of_correction(
    scores: Mapping[str, float], settings: LessonSettings
) -> dict[str, float]:
    """The user's word stands in for a score that is left out, and for those of discovery."""
    return {**dict.fromkeys(settings.weights, 1), **scores, **dict.fromkeys(_OF_DISCOVERY, 1)}


def why_rejected(
    lesson: Lesson, scores: Mapping[str, float], settings: LessonSettings
) -> str | None:
    """Why the lesson is not worth keeping. Raises ScarlogError if a needed score is missing."""
    if lesson.kind == CORRECTION:
        if reason := _why_no_correction(lesson):
            return reason
        scores = _scores_of_correction(scores, settings)
    if settings.require_root_cause and not lesson.cause:
        flag = KINDS[lesson.kind].cause.replace("_", "-")
        return f"it gives no root cause; add `--{flag}`"
    missing = [name for name in _needed_scores(settings) if name not in scores]
    if missing and settings.threshold:
        remedy = f"{_usage(settings)}; or pass the gate with `--force`"
        raise ScarlogError(f"the quality gate needs a score for {listing(missing)}", remedy)
    score = _quality(scores, settings)
    if score < settings.threshold:
        return f"it scores {score:.3g}, and the quality gate keeps {settings.threshold:g} or more"
    return None
