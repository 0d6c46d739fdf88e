"""Reading `lint/scarlog.yaml`."""

from scarlog.base.text import did_you_mean, listing
from scarlog.model.findings import ERROR, OFF, WARNING, Finding
from scarlog.model.settings import (
    TARGETS,
    Budget,
    Decay,
    Grade,
    Lessons,
    Library,
    Prove,
    Settings,
    Topic,
)
from scarlog.store.yaml.fields import Fields, field_name
from scarlog.store.yaml.read import parse
from scarlog.store.yaml.scalars import fraction, reviewer_model, switch

SETTINGS_KEYS = (
    "version",
    "budget",
    "checks",
    "index",
    "targets",
    "library",
    "prove",
    "fix_pattern",
    "lessons",
    "decay",
    "skills",
    "reviewer",
)
_SEVERITIES = {ERROR: ERROR, WARNING: WARNING, "warn": WARNING, OFF: OFF, "false": OFF}


def read_settings(path: str, text: str, faults: list[Finding]) -> Settings:
    fields = Fields(parse(text), "the settings", path, "unreadable", faults)
    fields.refuse_newer()
    fields.only(SETTINGS_KEYS, WARNING)
    budget = fields.child("budget")
    budget.only(Budget._fields, ERROR)
    prove = fields.child("prove")
    prove.only(Prove._fields, ERROR)
    return Settings(
        budget=Budget(
            *(budget.count(name, default) for name, default in Budget()._asdict().items())
        ),
        checks=_grades(fields.child("checks")),
        index_mode=fields.choice("index", ("local", "committed")),
        targets=_targets(fields),
        library=_library(fields.child("library")),
        prove=Prove(prove.text("command"), prove.count("timeout", Prove().timeout)),
        fix_pattern=fields.regex("fix_pattern") or Settings().fix_pattern,
        lessons=_lessons(fields.child("lessons")),
        decay=_decay(fields.child("decay")),
        skills=switch(fields, "skills", True),
        reviewer=reviewer_model(fields, Settings().reviewer),
    )


def _lessons(fields: Fields) -> Lessons:
    usual, given = Lessons(), fields.child("weights")
    fields.only(Lessons._fields, ERROR)
    given.only(usual.weights, ERROR)
    weights = {name: fraction(given, name, default) for name, default in usual.weights.items()}
    if not any(weights.values()):
        fields.fault("weights", "every weight is 0", "to keep every lesson, set `threshold: 0`")
    return Lessons(
        threshold=fraction(fields, "threshold", usual.threshold),
        require_root_cause=switch(fields, "require_root_cause", usual.require_root_cause),
        min_steps=fields.count("min_steps", usual.min_steps),
        max_suggestions=fields.count("max_suggestions", usual.max_suggestions),
        merge_above=fraction(fields, "merge_above", usual.merge_above),
        weights=weights if any(weights.values()) else usual.weights,
    )


def _decay(fields: Fields) -> Decay:
    usual = Decay()
    fields.only(Decay._fields, ERROR)
    if not (half_life := fields.count("half_life_days", usual.half_life_days)):
        fields.fault("half_life_days", "the half-life cannot be 0", "for no decay, set `floor: 1`")
    return Decay(
        half_life_days=half_life or usual.half_life_days,
        floor=fraction(fields, "floor", usual.floor),
        recent_boost=fraction(fields, "recent_boost", usual.recent_boost),
        recent_days=fields.count("recent_days", usual.recent_days),
        review_days=fields.count("review_days", usual.review_days),
    )


def _targets(fields: Fields) -> tuple[str, ...]:
    names = [name.lower().replace("_", "-").replace(".", "-") for name in fields.words("targets")]
    for name in names:
        if name not in TARGETS:
            fields.fault(
                "targets",
                f"`{name}` is not a target",
                did_you_mean(name, TARGETS, f"choose {listing(TARGETS, 'or')}"),
            )
    return tuple(names) or Settings().targets


def _library(fields: Fields) -> Library:
    fields.only(Library._fields, ERROR)
    node = fields.nodes.get("topics")
    if node and isinstance(node.value, dict):
        chosen = fields.child("topics")
        topics = {
            name: Topic(chosen.values(field_name(name)), child.line)
            for name, child in node.value.items()
        }
    else:
        topics = {value.text: Topic((), value.line) for value in fields.values("topics")}
    return Library(fields.text("source").strip(), fields.text("rev").strip(), topics)


def _grades(checks: Fields) -> dict[str, Grade]:
    grades = {}
    for name, node in checks.nodes.items():
        text = checks.text(name).lower()
        if text in _SEVERITIES:
            grades[name.replace("_", "-")] = Grade(_SEVERITIES[text], node.line)
        elif name not in checks.reported:
            checks.fault(name, f"`{text}` is not a severity", "choose error, warning or off")
    return grades
