"""Reading `lint/scarlog.yaml`."""

from scarlog.core.findings import ERROR, OFF, WARNING, Finding
from scarlog.core.settings import Budget, Grade, Settings
from scarlog.store.fields import Fields
from scarlog.store.yaml_read import parse

_KEYS = ("version", "budget", "checks", "index", "targets", "library", "prove", "fix_pattern")
_SEVERITIES = {ERROR: ERROR, WARNING: WARNING, "warn": WARNING, OFF: OFF, "false": OFF}


def read_settings(path: str, text: str, faults: list[Finding]) -> Settings:
    fields = Fields(parse(text), "the settings", path, "unreadable", faults)
    fields.refuse_newer()
    fields.only(_KEYS, WARNING)
    budget = fields.child("budget")
    budget.only(Budget._fields, ERROR)
    return Settings(
        budget=Budget(*(budget.count(name, default) for name, default in Budget()._asdict().items())),
        checks=_grades(fields.child("checks")),
        index_mode=fields.choice("index", ("local", "committed")),
        fix_pattern=fields.regex("fix_pattern") or Settings().fix_pattern,
    )


def _grades(checks: Fields) -> dict[str, Grade]:
    grades = {}
    for name, node in checks.nodes.items():
        text = checks.text(name).lower()
        if text in _SEVERITIES:
            grades[name.replace("_", "-")] = Grade(_SEVERITIES[text], node.line)
        elif name not in checks.reported:
            checks.fault(name, f"`{text}` is not a severity", "choose error, warning or off")
    return grades
