"""Reading `hooks/policy.yaml`. A setting with a fault is reported, and keeps its default."""

from collections.abc import Mapping
from typing import NamedTuple

from scarlog.agents.claude.reply import CONTEXT_LIMIT
from scarlog.base.errors import Unreadable
from scarlog.base.layout import RECORD_LIMIT, YAML_ENDINGS
from scarlog.base.text import one_line, slug
from scarlog.credentials.files import is_secret_file
from scarlog.local.policy import DEFAULTS, LONGEST_DEADLINE
from scarlog.model.findings import ERROR, Finding
from scarlog.model.records import Trigger
from scarlog.store.project import Project
from scarlog.store.yaml.fields import Fields, list_of
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.scalars import rank, switch

TRIGGER_KEYS = ("id", "title", "tags", "text", "file", "rank")
_SECTIONS = tuple(dict.fromkeys(name.partition(".")[0] for name in DEFAULTS if "." in name))
_RANGES = {
    "deadline": (1, LONGEST_DEADLINE),
    "loop.limit": (2, 1000),
    "loop.minutes": (1, 1440),
    "context.max_chars": (300, CONTEXT_LIMIT),
    "context.disuse_days": (1, 36500),
}


class Policy(NamedTuple):
    settings: Mapping[str, object] = {}  # those that the file gives
    triggers: tuple[Trigger, ...] = ()


def policy_path(project: Project) -> str:
    paths = [f"{project.layout.prefix}hooks/policy{ending}" for ending in YAML_ENDINGS]
    return next((path for path in paths if path in project.snapshot), paths[0])


def policy_of(project: Project) -> tuple[Policy, list[Finding]]:
    """The policy with each trigger's file read into its text, and all that is wrong with it."""
    path = policy_path(project)
    if path not in project.snapshot:
        return Policy(), []
    policy = project.read(path, read_policy) or Policy()
    faults, triggers = list(project.faults.get(path, ())), []
    for trigger in policy.triggers:
        try:
            triggers.append(trigger._replace(text=_with_file(project, trigger)))
        except Unreadable as error:
            message = f"the trigger `{trigger.id}` cannot use {trigger.file}: {error.message}"
            faults.append(
                Finding("unreadable", path, trigger.line, message, error.remedy, key=message)
            )
    return policy._replace(triggers=tuple(triggers)), faults


def _with_file(project: Project, trigger: Trigger) -> str:
    if not trigger.file:
        return trigger.text
    real = project.snapshot.resolve(trigger.file)
    if is_secret_file(real):
        raise Unreadable("it is a credential file", "name another file")
    if real not in project.snapshot:
        raise Unreadable(
            "there is no such file", "give a path from the root, to a file that git does not ignore"
        )
    return f"{trigger.text}\n{project.snapshot.text(real, RECORD_LIMIT)}".strip()


def read_policy(path: str, text: str, faults: list[Finding]) -> Policy:
    top = Fields(parse(text), "the hook policy", path, "unreadable", faults)
    top.refuse_newer()
    top.only(("version", "deadline", *_SECTIONS, "triggers"), ERROR)
    settings = {"deadline": _value(top, "deadline", "deadline")} if "deadline" in top.nodes else {}
    for section in [
        name for name in _SECTIONS if name in top.nodes and not top.nodes[name].is_null
    ]:
        if not isinstance(top.nodes[section].value, dict):  # `loop: off`
            settings[f"{section}.enabled"] = _value(top, section, f"{section}.enabled")
            continue
        fields = top.child(section)
        keys = [name.partition(".")[2] for name in DEFAULTS if name.startswith(section + ".")]
        fields.only(keys, ERROR)
        settings |= {
            f"{section}.{key}": _value(fields, key, f"{section}.{key}")
            for key in keys
            if key in fields.nodes
        }
    triggers: dict[str, Trigger] = {}
    for node in list_of(top.nodes.get("triggers"), "`triggers`"):
        if trigger := _trigger(node, path, faults, triggers):
            triggers[trigger.id] = trigger
    return Policy(settings, tuple(triggers.values()))


def _value(fields: Fields, key: str, name: str) -> object:
    default = DEFAULTS[name]
    if isinstance(default, bool):
        return switch(fields, key, default)
    if isinstance(default, int):
        number, (low, high) = fields.count(key, default), _RANGES.get(name, (0, 100_000))
        if not low <= number <= high:
            fields.fault(
                key, f"`{key}` cannot be {number}", f"choose a number from {low} to {high}"
            )
        return default if key in fields.reported else number
    if isinstance(default, str):
        return fields.text(key).strip() or default
    values = fields.regexes(key) if name == "loop.ignore" else fields.values(key)
    return default if key in fields.reported else tuple(value.text for value in values)


def _trigger(
    node: Node, path: str, faults: list[Finding], earlier: Mapping[str, Trigger]
) -> Trigger | None:
    fields = Fields(node, "a trigger", path, "unreadable", faults)
    fields.only(TRIGGER_KEYS, ERROR)
    tags, text, file = (
        fields.words("tags"),
        fields.text("text").strip(),
        fields.text("file").strip(),
    )
    if not fields.reported and not (tags and (text or file)):
        fields.fault(
            "tags", "the trigger is incomplete", "give it `tags`, and a `text` or a `file`"
        )
    name = one_line(fields.text("id"))
    if name in earlier:
        fields.fault(
            "id", f"the id `{name}` is repeated", f"change it here or on line {earlier[name].line}"
        )
    elif not name:
        name = slug(" ".join(tags)) or "-".join(tags)
        name = f"{name}-{len(earlier) + 1}" if name in earlier else name
    trigger = Trigger(
        name, one_line(fields.text("title")), tags, text, file, rank(fields), node.line
    )
    return None if fields.reported else trigger


def hook_faults(project: Project) -> list[Finding]:
    """The errors in the policy and the rules: each leaves something out of what the hooks do."""
    paths = dict.fromkeys([*project.area_paths, *project.yaml_files(project.layout.library)])
    _ = project.areas
    return [
        fault for fault in policy_of(project)[1] if fault.severity == ERROR
    ] + project.errors_in(*paths)
