"""Reading a rule's `enforce`. An item with a fault is reported and left out."""

from scarlog.base.timed_regex import TooSlow, search
from scarlog.matching.globs import Globs
from scarlog.model.findings import ERROR
from scarlog.model.records import ENFORCE_KINDS, Enforce
from scarlog.store.yaml.fields import Fields

ENFORCE_KEYS = (*ENFORCE_KINDS, "action", "blocks", "allows")
_ONE_KIND = "give each item one of `content: REGEX`, `command: REGEX` and `edit: GLOBS`"


def read_enforce(rule: Fields) -> tuple[Enforce, ...]:
    found = []
    for item in rule.items("enforce"):
        if not isinstance(item.value, dict):
            rule.fault("enforce", "an `enforce` item has no fields", _ONE_KIND)
            continue
        fields = Fields(item, "an `enforce` item", rule.path, rule.check, rule.faults)
        fields.owner, fields.span = rule.owner, rule.span
        if enforce := _item(fields):
            found.append(enforce)
    return tuple(found)


def _item(fields: Fields) -> Enforce | None:
    fields.only(ENFORCE_KEYS, ERROR)
    kinds = [kind for kind in ENFORCE_KINDS if kind in fields.nodes]
    if len(kinds) != 1:
        if not fields.reported:
            fields.fault(
                "", f"an `enforce` item has {'more than one' if kinds else 'no'} pattern", _ONE_KIND
            )
        return None
    kind = kinds[0]
    patterns = fields.texts(kind) if kind == "edit" else (fields.regex(kind),)
    if kind not in fields.reported and _matches_anything(kind, patterns):
        fields.fault(
            kind,
            f"`{kind}` is empty or matches anything",
            "give it a pattern for what the rule forbids",
        )
    action = fields.choice("action", ("block", "warn"))
    blocks, allows = fields.values("blocks"), fields.values("allows")
    line = fields.nodes[kind].line
    return (
        None
        if fields.reported
        else Enforce(kind, patterns, action, blocks, allows, fields.path, line)
    )


def _matches_anything(kind: str, patterns: tuple[str, ...]) -> bool:
    if kind == "edit":
        return Globs(patterns).unscoped
    try:
        return all(search(patterns[0], text) for text in ("", "~"))
    except TooSlow:
        return False
