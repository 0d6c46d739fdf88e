"""Reading defect entries and mechanism files."""

import re

from scarlog.base.layout import stem
from scarlog.base.text import shorten
from scarlog.matching.field_text import is_placeholder, reason_after
from scarlog.matching.mechanism_names import shape_name
from scarlog.model.defects import DEFECT_FIELDS, DEFECT_HELP, Defect, Hunt, Mechanism
from scarlog.model.fields import Value, texts_of
from scarlog.model.findings import ERROR, WARNING, Finding
from scarlog.store.yaml.fields import Fields
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.tables import read_fields

# A team's own `fixed_by` or `fixed_on` looks like a misspelling of it.
_NEVER_GUESSED = ("fixed_in",)


def read_defect(path: str, text: str, faults: list[Finding]) -> Defect:
    fields = Fields(parse(text), "a defect entry", path, "defect-fields", faults)
    fields.owner = stem(path)
    values = read_fields(fields, Defect, unknown_keys=None, never_guessed=_NEVER_GUESSED)
    values["fixed_in"] = _commit_ids(fields.items("fixed_in"))
    for name in DEFECT_FIELDS:
        if name in fields.reported:
            continue
        if fault := field_fault(name, _given_texts(fields, name, values[name])):
            fields.fault(name, fault, f"give {DEFECT_HELP[name]}")
    # Later checks judge these three, and would report a faulty one a second time.
    for name, empty in (("mechanism", ""), ("blast_radius", ""), ("pinned_by", ())):
        if name in fields.reported:
            values[name] = empty
    values["mechanism"] = shape_name(values["mechanism"])
    return Defect(id=stem(path), path=path, lines=fields.lines, **values)


def _commit_ids(nodes: list[Node]) -> tuple[str, ...]:
    """Entries may have keys of their own, so `fixed_in: 1.4` is a team's note and no fault."""
    texts = [node.value.strip().lower() for node in nodes if isinstance(node.value, str)]
    return tuple(text for text in texts if re.fullmatch(r"[0-9a-f]{7,64}", text))


def _given_texts(fields: Fields, name: str, value: str | tuple[Value, ...]) -> list[str] | None:
    if name not in fields.nodes:
        return None
    if isinstance(value, str):
        return [value]
    return list(texts_of(value))


def field_fault(name: str, given: list[str] | None) -> str | None:
    """What is wrong with the values of a required field, if anything."""
    if given is None:
        return f"the field `{name}` is missing"
    if not any(map(str.strip, given)):
        return f"the field `{name}` is empty"
    for text in given:
        if is_placeholder(text):
            return f"the field `{name}` is a placeholder: `{shorten(text, 40)}`"
        if name == "pinned_by" and reason_after(text, "none") == "":
            return "the field `pinned_by` says none, and does not say why"
    return None


def read_mechanism(path: str, text: str, faults: list[Finding]) -> Mechanism:
    fields = Fields(parse(text), "a mechanism", path, "defect-fields", faults)
    values = read_fields(fields, Mechanism, unknown_keys=WARNING)
    values["aliases"] = tuple(map(shape_name, values["aliases"]))
    hunts = tuple(_read_hunt(fields, node) for node in fields.items("hunt"))
    return Mechanism(name=shape_name(stem(path)), path=path, hunts=hunts, **values)


def _read_hunt(mechanism: Fields, node: Node) -> Hunt:
    """A regex alone, or a mapping of `regex`, `ast` and `paths`."""
    if not isinstance(node.value, dict):
        node = Node({"regex": node}, node.line, node.line)
    fields = Fields(node, "`hunt`", mechanism.path, mechanism.check, mechanism.faults)
    hunt = Hunt(**read_fields(fields, Hunt, unknown_keys=ERROR))
    # A regex after `|` ends in a line break that nobody means.
    regexes = [Value(value.text.removesuffix("\n"), value.line) for value in hunt.regexes]
    return hunt._replace(regexes=tuple(regexes))
