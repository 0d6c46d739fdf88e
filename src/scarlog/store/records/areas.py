"""Reading an area's rules."""

import re

from scarlog.base.layout import stem
from scarlog.base.text import one_line
from scarlog.matching.field_text import is_placeholder
from scarlog.model.findings import ERROR, WARNING, Finding
from scarlog.model.records import CLAUSES, Area, Rule, clause
from scarlog.store.records.enforce import read_enforce
from scarlog.store.yaml.fields import Fields, list_of
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.scalars import rank, reviewer_model

RULE_ID = re.compile(r"\w[\w.-]*")
CLAUSE_HELP = {
    "never": "what must not be done",
    "always": "what to do instead",
    "because": "what went wrong, or would",
}
AREA_KEYS = ("title", "paths", "rules", "reviewer", "version")
RULE_KEYS = ("id", "use", *CLAUSES, "defects", "case", "tags", "rank", "added", "enforce")


def read_area(path: str, text: str, faults: list[Finding]) -> Area:
    fields = Fields(
        parse(text), "an area (`title`, `paths` and `rules`)", path, "unreadable", faults
    )
    fields.refuse_newer()
    # A strange key here is most often `globs`, or a rule outside `rules`. Both would be lost in silence.
    fields.only(AREA_KEYS, ERROR)
    rules = [
        rule
        for node in list_of(fields.nodes.get("rules"), "`rules`")
        if (rule := _rule(node, path, faults))
    ]
    title = one_line(fields.text("title")) or default_title(stem(path))
    rules.sort(key=lambda rule: rule.id)
    return Area(
        stem(path), path, title, fields.values("paths"), tuple(rules), reviewer_model(fields, "")
    )


def default_title(name: str) -> str:
    return re.sub(r"[-_]+", " ", name).capitalize()


def _rule(node: Node, path: str, faults: list[Finding]) -> Rule | None:
    if not isinstance(node.value, dict):
        remedy = "give it the fields `id`, `never`, `always` and `because`"
        faults.append(Finding("rule-form", path, node.line, "the rule has no fields", remedy))
        return None
    fields = Fields(node, "a rule", path, "rule-form", faults)
    fields.span = (node.line, node.end)
    pointer = "use" in fields.nodes
    rule_id = fields.text("use" if pointer else "id").strip()
    fields.owner = rule_id or path
    fields.only(RULE_KEYS, WARNING)
    if "id" not in fields.reported and not RULE_ID.fullmatch(rule_id):
        problem = f"`{rule_id}` cannot be a rule's id" if rule_id else "the rule has no `id`"
        fields.fault(
            "id", problem, "give it a few words joined by hyphens, such as `id: money-in-cents`"
        )
    clauses = {name: clause(name, fields.text(name)) for name in CLAUSES}
    for name, text in clauses.items():
        if pointer and text:
            fields.fault(
                name,
                f"a rule with `use` takes its `{name}` from the library",
                f"remove `{name}` or `use`",
            )
        elif not pointer and name not in fields.reported and (not text or is_placeholder(text)):
            fields.fault(
                name, f"the rule has no `{name}`", f"add `{name}:` with {CLAUSE_HELP[name]}"
            )
    return Rule(
        id=rule_id,
        path=path,
        span=fields.span,
        never=clauses["never"],
        always=clauses["always"],
        because=clauses["because"],
        defects=fields.values("defects"),
        case=one_line(fields.text("case")),
        tags=fields.words("tags"),
        added=fields.date("added"),
        lines=fields.lines,
        pointer=pointer,
        enforce=read_enforce(fields),
        rank=rank(fields),
    )
