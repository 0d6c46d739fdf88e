"""Reading `hooks/policy.yaml`. A setting with a fault is reported, and keeps its default."""

import os
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.layout import RECORD_LIMIT
from scarlog.base.text import slug
from scarlog.credentials.files import is_secret_file
from scarlog.local.policy import CONTEXT_LIMIT, DEFAULTS, LONGEST_DEADLINE
from scarlog.model.fields import Field, Form, texts_of
from scarlog.model.findings import ERROR, Finding
from scarlog.model.rules import Trigger
from scarlog.store.yaml.fields import Fields, list_of
from scarlog.store.yaml.read import parse
from scarlog.store.yaml.tables import read_field, read_fields
from scarlog.vcs.snapshot import Snapshot

_FORMS = {bool: Form.SWITCH, int: Form.COUNT, str: Form.LINE, tuple: Form.TEXTS}
_USUAL_RANGE = (0, 100_000)
_RANGES = {
    "deadline": (1, LONGEST_DEADLINE),
    "loop.limit": (2, 1000),
    "loop.minutes": (1, 1440),
    "context.max_chars": (300, CONTEXT_LIMIT),
    "context.disuse_days": (1, 36500),
}


class Policy(NamedTuple):
    settings: Mapping[str, object] = {}  # those that the file gives, by dotted name
    triggers: tuple[Trigger, ...] = ()


def starter_policy() -> bytes:
    """The file that `hooks install` writes where there is none."""
    with open(os.path.join(os.path.dirname(__file__), "starter_policy.yaml"), "rb") as stream:
        return stream.read()


def policy_field(name: str) -> Field:
    default = DEFAULTS[name]
    form = Form.REGEXES if name == "loop.ignore" else _FORMS[type(default)]
    return Field(form, default=default)


def policy_sections() -> dict[str, list[str]]:
    """The keys of each section. `deadline` stands outside them."""
    sections: dict[str, list[str]] = {}
    for name in DEFAULTS:
        section, _, key = name.partition(".")
        if key:
            sections.setdefault(section, []).append(key)
    return sections


def read_policy(path: str, text: str, faults: list[Finding]) -> Policy:
    top = Fields(parse(text), "the hook policy", path, "unreadable", faults)
    top.refuse_newer()
    top.only(("version", "deadline", *policy_sections(), "triggers"), ERROR)
    settings = {}
    if "deadline" in top.nodes:
        settings["deadline"] = _read_setting(top, "deadline", "deadline")
    for section, keys in policy_sections().items():
        settings.update(_read_section(top, section, keys))
    triggers: dict[str, Trigger] = {}
    for node in list_of(top.nodes.get("triggers"), "`triggers`"):
        fields = Fields(node, "a trigger", path, "unreadable", faults)
        if trigger := _read_trigger(fields, triggers):
            triggers[trigger.id] = trigger
    return Policy(settings, tuple(triggers.values()))


def _read_section(top: Fields, section: str, keys: list[str]) -> Iterator[tuple[str, object]]:
    node = top.nodes.get(section)
    if node is None or node.is_null:
        return
    if not isinstance(node.value, dict):  # as in `loop: off`
        name = f"{section}.enabled"
        yield name, _read_setting(top, section, name)
        return
    fields = top.child(section)
    fields.only(keys, ERROR)
    for key in keys:
        if key in fields.nodes:
            name = f"{section}.{key}"
            yield name, _read_setting(fields, key, name)


def _read_setting(fields: Fields, key: str, name: str) -> object:
    field = policy_field(name)
    value = read_field(fields, key, field)
    if field.form is Form.COUNT:
        low, high = _RANGES.get(name, _USUAL_RANGE)
        if not low <= value <= high:
            fields.fault(key, f"`{key}` cannot be {value}", f"choose a number from {low} to {high}")
    if key in fields.reported:
        return field.default
    if field.form is Form.REGEXES:
        return texts_of(value)
    return value


def _read_trigger(fields: Fields, earlier: Mapping[str, Trigger]) -> Trigger | None:
    trigger = Trigger(line=fields.line, **read_fields(fields, Trigger, unknown_keys=ERROR))
    trigger = trigger._replace(text=trigger.text.strip(), file=trigger.file.strip())
    is_complete = trigger.tags and (trigger.text or trigger.file)
    if not fields.reported and not is_complete:
        remedy = "give it `tags`, and a `text` or a `file`"
        fields.fault("tags", "the trigger is incomplete", remedy)
    if trigger.id in earlier:
        remedy = f"change it here or on line {earlier[trigger.id].line}"
        fields.fault("id", f"the id `{trigger.id}` is repeated", remedy)
    if fields.reported:
        return None
    return trigger._replace(id=trigger.id or _id_from_tags(trigger.tags, earlier))


def _id_from_tags(tags: tuple[str, ...], earlier: Mapping[str, Trigger]) -> str:
    name = slug(" ".join(tags)) or "-".join(tags)
    if name in earlier:
        return f"{name}-{len(earlier) + 1}"
    return name


def with_trigger_files(
    snapshot: Snapshot, path: str, policy: Policy
) -> tuple[Policy, list[Finding]]:
    """The policy with each trigger's file read into its text, and the faults of those files."""
    triggers = []
    faults = []
    for trigger in policy.triggers:
        try:
            triggers.append(trigger._replace(text=_whole_text(snapshot, trigger)))
        except Unreadable as error:
            message = f"the trigger `{trigger.id}` cannot use {trigger.file}: {error.message}"
            fault = Finding("unreadable", path, trigger.line, message, error.remedy, key=message)
            faults.append(fault)
    return policy._replace(triggers=tuple(triggers)), faults


def _whole_text(snapshot: Snapshot, trigger: Trigger) -> str:
    if not trigger.file:
        return trigger.text
    real = snapshot.resolve(trigger.file)
    if is_secret_file(real):
        raise Unreadable("it is a credential file", "name another file")
    if real not in snapshot:
        remedy = "give a path from the root, to a file that git does not ignore"
        raise Unreadable("there is no such file", remedy)
    return f"{trigger.text}\n{snapshot.text(real, RECORD_LIMIT)}".strip()
