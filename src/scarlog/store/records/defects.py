"""Reading defect entries and mechanism files."""

from scarlog.base.layout import stem
from scarlog.base.text import shape_name, shorten
from scarlog.matching.field_text import excuse, is_placeholder
from scarlog.model.findings import WARNING, Finding
from scarlog.model.records import DEFECT_FIELDS, DEFECT_OPTIONAL, Defect, Mechanism
from scarlog.store.records.hunts import hunts_in
from scarlog.store.yaml.fields import Fields
from scarlog.store.yaml.read import parse

FIELD_HELP = {
    "found_by": "how the bug came to light",
    "where": "the place of the bug, such as src/total.py:41",
    "mechanism": "the shape of the bug, such as one-fact-two-places",
    "blast_radius": "a count of what it hit, or `unmeasured: <why>`",
    "cause": "why it happened",
    "fix": "what changed",
    "pinned_by": "the test that fails without the fix, or `none: <why>`",
}
LIST_FIELDS = ("where", "pinned_by")


def read_defect(path: str, text: str, faults: list[Finding]) -> Defect:
    fields = Fields(parse(text), "a defect entry", path, "defect-fields", faults)
    fields.owner = stem(path)
    fields.only(DEFECT_FIELDS + DEFECT_OPTIONAL)
    lists = {name: fields.values(name) for name in LIST_FIELDS}
    texts = {name: fields.text(name) for name in DEFECT_FIELDS if name not in LIST_FIELDS}
    for name in DEFECT_FIELDS:
        given = [value.text for value in lists[name]] if name in lists else [texts[name]]
        if name not in fields.reported and (
            fault := field_fault(name, given if name in fields.nodes else None)
        ):
            fields.fault(name, fault, f"give {FIELD_HELP[name]}")
    usable = {name: "" if name in fields.reported else value for name, value in texts.items()}
    return Defect(
        id=stem(path),
        path=path,
        title=fields.text("title"),
        date=fields.date("date"),
        found_by=texts["found_by"],
        where=lists["where"],
        mechanism=shape_name(usable["mechanism"]),
        blast_radius=usable["blast_radius"],
        cause=texts["cause"],
        fix=texts["fix"],
        pinned_by=() if "pinned_by" in fields.reported else lists["pinned_by"],
        trigger=fields.values("trigger"),
        tags=fields.words("tags"),
        broke=fields.values("broke"),
        lines=fields.lines,
    )


def field_fault(name: str, given: list[str] | None) -> str | None:
    """What is wrong with the values of a required field, if anything."""
    if given is None:
        return f"the field `{name}` is missing"
    if not any(text.strip() for text in given):
        return f"the field `{name}` is empty"
    for text in given:
        if is_placeholder(text):
            return f"the field `{name}` is a placeholder: `{shorten(text, 40)}`"
        if name == "pinned_by" and excuse(text, "none") == "":
            return "the field `pinned_by` says none, and does not say why"
    return None


def read_mechanism(path: str, text: str, faults: list[Finding]) -> Mechanism:
    fields = Fields(parse(text), "a mechanism", path, "defect-fields", faults)
    fields.only(("shape", "aliases", "hunt"), WARNING)
    hunts_in(fields)  # for its faults
    aliases = tuple(map(shape_name, fields.texts("aliases")))
    return Mechanism(shape_name(stem(path)), path, fields.text("shape"), aliases)
