"""The quality gate. Whoever saves a lesson scores it, and the settings weigh the scores."""

import re
from collections.abc import Iterable, Mapping

from scarlog.base.errors import ScarlogError
from scarlog.base.text import did_you_mean, listing
from scarlog.model.lessons import KINDS, Lesson
from scarlog.model.settings import Lessons
from scarlog.store.yaml.fields import field_name
from scarlog.store.yaml.scalars import read_fraction


def read_scores(texts: Iterable[str], settings: Lessons) -> dict[str, float]:
    """From texts such as `non-obvious=0.9, recurrence=0.5`."""
    scores = {}
    for part in [
        part for text in texts for part in re.split(r"[,;\s]+(?=[A-Za-z])", text.strip(" ,"))
    ]:
        key, _, value = part.partition("=")
        name, score = field_name(key), read_fraction(value)
        if name not in settings.weights:
            raise ScarlogError(
                f"`{key}` is not a score", did_you_mean(name, settings.weights, _example(settings))
            )
        if score is None:
            raise ScarlogError(f"`{part}` does not give a number from 0 to 1", _example(settings))
        scores[name] = score
    return scores


def _example(settings: Lessons) -> str:
    return f"give each a number from 0 to 1: --scores {','.join(f'{n}=N' for n, w in settings.weights.items() if w)}"


def quality(scores: Mapping[str, float], settings: Lessons) -> float:
    weighted = sum(weight * scores.get(name, 0) for name, weight in settings.weights.items())
    return round(weighted / sum(settings.weights.values()), 6)


def objection(lesson: Lesson, scores: Mapping[str, float], settings: Lessons) -> str | None:
    """Why the lesson is not worth keeping. Raises ScarlogError if that cannot be told without more scores."""
    if settings.require_root_cause and not lesson.cause:
        return f"it gives no root cause; add `--{KINDS[lesson.kind].cause.replace('_', '-')}`"
    missing = [name for name, weight in settings.weights.items() if weight and name not in scores]
    if missing and settings.threshold:
        remedy = f"{_example(settings)}; or pass the gate with `--force`"
        raise ScarlogError(f"the quality gate needs a score for {listing(missing)}", remedy)
    if (score := quality(scores, settings)) < settings.threshold:
        return f"it scores {score:.3g}, and the quality gate keeps {settings.threshold:g} or more"
    return None
