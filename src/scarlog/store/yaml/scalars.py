"""Fields that hold a fraction, a switch or a model's name."""

import re

from scarlog.base.text import nearest
from scarlog.model.settings import REVIEWER_MODEL
from scarlog.store.yaml.fields import Fields

SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_MODEL_ALIASES = ("sonnet", "opus", "haiku", "inherit")


def read_fraction(text: str) -> float | None:
    """`0.8`, `0,8` or `80%`. None for anything else, and for a number above 1."""
    found = re.fullmatch(r"(\d*[.,]?\d+|\d+\.) ?(%?)", text.strip())
    number = float(found[1].replace(",", ".")) / (100 if found[2] else 1) if found else 2
    return number if number <= 1 else None


def fraction(fields: Fields, name: str, default: float) -> float:
    text = fields.text(name).strip()
    number = read_fraction(text)
    if text and number is None:
        fields.fault(
            name,
            f"`{name}` must be a number from 0 to 1, not `{text}`",
            f"for example `{name}: {default}`",
        )
    return default if number is None else number


def switch(fields: Fields, name: str, default: bool) -> bool:
    text = fields.text(name).strip().lower()
    if text and text not in SWITCHES:
        fields.fault(name, f"`{name}` cannot be `{text}`", "write true or false")
    return SWITCHES.get(text, default)


def reviewer_model(fields: Fields, default: str) -> str:
    """`reviewer` is a switch or the name of a model. Claude Code would send a misspelt one to the API as typed."""
    text = fields.text("reviewer").strip()
    if not text or text.lower() in SWITCHES:
        return default if not text else REVIEWER_MODEL if SWITCHES[text.lower()] else ""
    if text.lower() in _MODEL_ALIASES:
        return text.lower()
    guess = nearest(text.lower(), _MODEL_ALIASES) if text.isalpha() else None
    if guess or not re.fullmatch(r"\w[\w.:/@\[\]-]*", text):
        remedy = (
            f"did you mean `{guess}`?"
            if guess
            else f"write true, false or a model, such as `{REVIEWER_MODEL}`"
        )
        fields.fault("reviewer", f"`{text}` is not a model", remedy)
        return default
    return text
