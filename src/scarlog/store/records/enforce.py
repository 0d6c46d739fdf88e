"""Reading a rule's `enforce`. An item with a fault is reported and left out."""

import re

from scarlog.base.timed_regex import TooSlow, search
from scarlog.matching.globs import Globs
from scarlog.matching.guards import AST, COMMAND, GUARD_KINDS
from scarlog.model.fields import Value, texts_of
from scarlog.model.findings import ERROR
from scarlog.model.rules import Enforce
from scarlog.store.yaml.fields import Fields
from scarlog.store.yaml.tables import read_fields

_ONE_KIND = (
    "give each item one of `content: REGEX`, `ast: PATTERN`, `command: REGEX` and `edit: GLOBS`"
)
_ONLY_A_VARIABLE = r"\s*(?:\$+[A-Z_0-9]*\s*)?"


def read_enforce(rule: Fields) -> tuple[Enforce, ...]:
    items = []
    for node in rule.items("enforce"):
        if not isinstance(node.value, dict):
            rule.fault("enforce", "an `enforce` item has no fields", _ONE_KIND)
            continue
        fields = Fields(node, "an `enforce` item", rule.path, rule.check, rule.faults)
        fields.owner = rule.owner
        fields.span = rule.span
        if item := _read_item(fields):
            items.append(item)
    return tuple(items)


def _read_item(fields: Fields) -> Enforce | None:
    values = read_fields(fields, Enforce, unknown_keys=ERROR)
    kinds = [kind for kind in GUARD_KINDS if kind in fields.nodes]
    if len(kinds) != 1:
        if not fields.reported:
            how_many = "more than one" if kinds else "no"
            fields.fault("", f"an `enforce` item has {how_many} pattern", _ONE_KIND)
        return None
    [kind] = kinds
    if kind not in fields.reported and matches_anything(kind, values[kind]):
        problem = f"`{kind}` is empty or matches anything"
        fields.fault(kind, problem, "give it a pattern for what the rule forbids")
    if values["excepted"] and kind == COMMAND:
        remedy = "narrow the regex, as with `(?!...)`"
        fields.fault("except", "`except` names files, and a `command` has none", remedy)
    elif values["excepted"] and matches_anything("except", values["excepted"]):
        fields.fault("except", "`except` leaves out every file", "name the files that may do it")
    if fields.reported:
        return None
    return Enforce(path=fields.path, line=fields.nodes[kind].line, **values)


def matches_anything(key: str, pattern: str | tuple[Value, ...]) -> bool:
    """`pattern` is what an item has under that key: one text, or globs."""
    if isinstance(pattern, tuple):
        return Globs(texts_of(pattern)).unscoped
    if key == AST:
        return re.fullmatch(_ONLY_A_VARIABLE, pattern) is not None
    try:
        return bool(search(pattern, "") and search(pattern, "~"))
    except TooSlow:
        return False
