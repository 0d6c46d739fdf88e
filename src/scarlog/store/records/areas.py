"""Reading an area's rules."""

import re

from scarlog.base.layout import area_name
from scarlog.base.lazy_regex import LazyRegex
from scarlog.matching.field_text import is_placeholder
from scarlog.model.findings import ERROR, WARNING, Finding
from scarlog.model.rules import CLAUSE_HELP, CLAUSES, Area, Rule, clause
from scarlog.store.records.enforce import read_enforce
from scarlog.store.yaml.fields import Fields, list_of
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.tables import read_fields
from scarlog.vcs.snapshot import Snapshot

RULE_ID = LazyRegex(r"\w[\w.-]*")


def read_area(path: str, text: str, faults: list[Finding]) -> Area:
    what = "an area (`title`, `paths` and `rules`)"
    fields = Fields(parse(text), what, path, "unreadable", faults)
    fields.refuse_newer()
    # An unknown key is most often `globs`, or a rule outside `rules`. Both would be lost.
    values = read_fields(fields, Area, unknown_keys=ERROR, other_keys=("version",))
    values["title"] = values["title"] or default_title(area_name(path))
    rules = []
    for node in list_of(fields.nodes.get("rules"), "`rules`"):
        if rule := _read_rule(node, path, faults):
            rules.append(rule)
    rules.sort(key=lambda rule: rule.id)
    return Area(name=area_name(path), path=path, rules=tuple(rules), **values)


def default_title(name: str) -> str:
    return re.sub(r"[-_]+", " ", name).capitalize()


def prose_of(snapshot: Snapshot, area: Area) -> str | None:
    """The path of the Markdown file beside an area, if it has one."""
    path = f"{area.path.rpartition('.')[0]}.md"
    return path if path in snapshot else None


def _read_rule(node: Node, path: str, faults: list[Finding]) -> Rule | None:
    if not isinstance(node.value, dict):
        remedy = "give it the fields `id`, `never`, `always` and `because`"
        faults.append(Finding("rule-form", path, node.line, "the rule has no fields", remedy))
        return None
    fields = Fields(node, "a rule", path, "rule-form", faults)
    fields.span = (node.line, node.end)
    is_from_library = "use" in fields.nodes
    rule_id = fields.text("use" if is_from_library else "id").strip()
    fields.owner = rule_id or path

    values = read_fields(fields, Rule, unknown_keys=WARNING)
    values["id"] = rule_id
    _check_id(fields, rule_id)
    for name in CLAUSES:
        values[name] = clause(name, values[name])
        _check_clause(fields, name, values[name], is_from_library)
    enforce = read_enforce(fields)
    return Rule(path=path, span=fields.span, lines=fields.lines, enforce=enforce, **values)


def _check_id(fields: Fields, rule_id: str) -> None:
    if "id" in fields.reported or RULE_ID.fullmatch(rule_id):
        return
    problem = f"`{rule_id}` cannot be a rule's id" if rule_id else "the rule has no `id`"
    remedy = "give it a few words joined by hyphens, such as `id: money-in-cents`"
    fields.fault("id", problem, remedy)


def _check_clause(fields: Fields, name: str, text: str, is_from_library: bool) -> None:
    if is_from_library:
        if text:
            problem = f"a rule with `use` takes its `{name}` from the library"
            fields.fault(name, problem, f"remove `{name}` or `use`")
    elif name not in fields.reported and (not text or is_placeholder(text)):
        fields.fault(name, f"the rule has no `{name}`", f"add `{name}:` with {CLAUSE_HELP[name]}")
