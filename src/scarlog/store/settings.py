"""Reading `lint/scarlog.yaml`."""

from scarlog.core.findings import ERROR, OFF, WARNING, Finding
from scarlog.core.settings import TARGETS, Budget, Grade, Library, Prove, Settings, Topic
from scarlog.core.text import did_you_mean, listing
from scarlog.store.fields import Fields, field_name
from scarlog.store.yaml_read import parse

_KEYS = ("version", "budget", "checks", "index", "targets", "library", "prove", "fix_pattern")
_SEVERITIES = {ERROR: ERROR, WARNING: WARNING, "warn": WARNING, OFF: OFF, "false": OFF}


def read_settings(path: str, text: str, faults: list[Finding]) -> Settings:
    fields = Fields(parse(text), "the settings", path, "unreadable", faults)
    fields.refuse_newer()
    fields.only(_KEYS, WARNING)
    budget = fields.child("budget")
    budget.only(Budget._fields, ERROR)
    prove = fields.child("prove")
    prove.only(Prove._fields, ERROR)
    return Settings(
        budget=Budget(*(budget.count(name, default) for name, default in Budget()._asdict().items())),
        checks=_grades(fields.child("checks")),
        index_mode=fields.choice("index", ("local", "committed")),
        targets=_targets(fields),
        library=_library(fields.child("library")),
        prove=Prove(prove.text("command"), prove.count("timeout", Prove().timeout)),
        fix_pattern=fields.regex("fix_pattern") or Settings().fix_pattern,
    )


def _targets(fields: Fields) -> tuple[str, ...]:
    names = [name.lower().replace("_", "-").replace(".", "-") for name in fields.words("targets")]
    for name in names:
        if name not in TARGETS:
            fields.fault(
                "targets", f"`{name}` is not a target", did_you_mean(name, TARGETS, f"choose {listing(TARGETS, 'or')}")
            )
    return tuple(names) or Settings().targets


def _library(fields: Fields) -> Library:
    fields.only(Library._fields, ERROR)
    node = fields.nodes.get("topics")
    if node and isinstance(node.value, dict):
        chosen = fields.child("topics")
        topics = {name: Topic(chosen.values(field_name(name)), child.line) for name, child in node.value.items()}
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
