"""Fields that hold a fraction, a switch or a model's name."""

import re

from scarlog.base.text import nearest
from scarlog.model.settings import REVIEWER_MODEL
from scarlog.store.yaml.fields import Fields

SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_MODEL_ALIASES = ("sonnet", "opus", "haiku", "inherit")
_MODEL_NAME = r"\w[\w.:/@\[\]-]*"


def read_fraction(text: str) -> float | None:
    """`0.8`, `0,8` or `80%`. None for anything else, and for a number above 1."""
    found = re.fullmatch(r"(?P<number>\d*[.,]?\d+|\d+\.) ?(?P<percent>%?)", text.strip())
    if not found:
        return None
    number = float(found["number"].replace(",", "."))
    if found["percent"]:
        number /= 100
    return number if number <= 1 else None


def fraction(fields: Fields, name: str, default: float) -> float:
    text = fields.text(name).strip()
    number = read_fraction(text)
    if number is not None:
        return number
    if text:
        problem = f"`{name}` must be a number from 0 to 1, not `{text}`"
        fields.fault(name, problem, f"for example `{name}: {default}`")
    return default


def switch(fields: Fields, name: str, default: bool) -> bool:
    text = fields.text(name).strip().lower()
    if text and text not in SWITCHES:
        fields.fault(name, f"`{name}` cannot be `{text}`", "write true or false")
    return SWITCHES.get(text, default)


def reviewer_model(fields: Fields, default: str) -> str:
    """`reviewer` is a switch or the name of a model. The result is empty if it is off.

    A misspelt name is reported, because Claude Code would send it to the API as typed.
    """
    text = fields.text("reviewer").strip()
    if not text:
        return default
    lowered = text.lower()
    if lowered in SWITCHES:
        return REVIEWER_MODEL if SWITCHES[lowered] else ""
    if lowered in _MODEL_ALIASES:
        return lowered

    if text.isalpha() and (guess := nearest(lowered, _MODEL_ALIASES)):
        remedy = f"did you mean `{guess}`?"
    elif re.fullmatch(_MODEL_NAME, text):
        return text
    else:
        remedy = f"write true, false or a model, such as `{REVIEWER_MODEL}`"
    fields.fault("reviewer", f"`{text}` is not a model", remedy)
    return default
