"""Reading `lint/scarlog.yaml`."""

from scarlog.base.text import did_you_mean, listing
from scarlog.model.findings import ERROR, OFF, WARNING, Finding
from scarlog.model.settings import (
    SKILLS,
    TARGETS,
    Decay,
    LessonSettings,
    Library,
    Settings,
    SeveritySetting,
    Topic,
)
from scarlog.store.yaml.fields import Fields, field_name
from scarlog.store.yaml.read import parse
from scarlog.store.yaml.scalars import SWITCHES
from scarlog.store.yaml.tables import read_fields

_SEVERITIES = {ERROR: ERROR, WARNING: WARNING, "warn": WARNING, OFF: OFF, "false": OFF}


def read_settings(path: str, text: str, faults: list[Finding]) -> Settings:
    fields = Fields(parse(text), "the settings", path, "unreadable", faults)
    fields.refuse_newer()
    values = read_fields(fields, Settings, unknown_keys=WARNING, other_keys=("version",))
    settings = Settings(**values)
    return settings._replace(
        checks=_severities(fields.child("checks")),
        targets=_targets(fields),
        skills=_skills(fields),
        library=_with_topics(settings.library, fields.child("library")),
        lessons=_with_usable_weights(settings.lessons, fields.child("lessons")),
        decay=_with_usable_half_life(settings.decay, fields.child("decay")),
    )


def _severities(checks: Fields) -> dict[str, SeveritySetting]:
    severities = {}
    for name, node in checks.nodes.items():
        text = checks.text(name).lower()
        if text in _SEVERITIES:
            severities[name.replace("_", "-")] = SeveritySetting(_SEVERITIES[text], node.line)
        elif name not in checks.reported:
            checks.fault(name, f"`{text}` is not a severity", "choose error, warning or off")
    return severities


def _targets(fields: Fields) -> tuple[str, ...]:
    names = []
    for word in fields.words("targets"):
        name = word.lower().replace("_", "-").replace(".", "-")
        names.append(name)
        if name not in TARGETS:
            remedy = did_you_mean(name, TARGETS, f"choose {listing(TARGETS, 'or')}")
            fields.fault("targets", f"`{name}` is not a target", remedy)
    return tuple(names) or Settings().targets


def _skills(fields: Fields) -> tuple[str, ...]:
    """A list of names, or a switch for all of them."""
    node = fields.nodes.get("skills")
    if node is None:
        return SKILLS
    if isinstance(node.value, str):
        word = node.value.strip().lower()
        if not word or word in SWITCHES:
            return SKILLS if SWITCHES.get(word, True) else ()
    names = set()
    for word in fields.words("skills"):
        name = word.lower().replace("_", "-").removeprefix("/")
        names.add(name)
        if name not in SKILLS:
            choices = f"write true, false, or a list of some of {listing(SKILLS)}"
            remedy = did_you_mean(name, SKILLS, choices)
            fields.fault("skills", f"`{word}` is not one of scarlog's skills", remedy)
    return tuple(name for name in SKILLS if name in names)


def _with_topics(library: Library, fields: Fields) -> Library:
    """`topics` is a list of names, or a mapping from each name to its paths."""
    topics = {}
    node = fields.nodes.get("topics")
    if node and isinstance(node.value, dict):
        paths = fields.child("topics")
        for name, child in node.value.items():
            topics[name] = Topic(paths.values(field_name(name)), child.line)
    else:
        for value in fields.values("topics"):
            topics[value.text] = Topic((), value.line)
    return Library(library.source.strip(), library.rev.strip(), topics)


def _with_usable_weights(lessons: LessonSettings, fields: Fields) -> LessonSettings:
    if any(lessons.weights.values()):
        return lessons
    fields.fault("weights", "every weight is 0", "to keep every lesson, set `threshold: 0`")
    return lessons._replace(weights=LessonSettings().weights)


def _with_usable_half_life(decay: Decay, fields: Fields) -> Decay:
    if decay.half_life_days:
        return decay
    fields.fault("half_life_days", "the half-life cannot be 0", "for no decay, set `floor: 1`")
    return decay._replace(half_life_days=Decay().half_life_days)
