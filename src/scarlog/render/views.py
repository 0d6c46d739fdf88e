"""What templates see of the records. All text is already safe to put in Markdown."""

from typing import NamedTuple

from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.matching.field_text import is_placeholder
from scarlog.model.rules import Area, Rule
from scarlog.render.blocked import source_text
from scarlog.render.escape import code, inline
from scarlog.store.project import Project


class RuleView(NamedTuple):
    id: str
    never: str
    always: str
    because: str
    sentence: str
    case: str  # a short pointer: the entry's path, or the area's
    tags: tuple[str, ...]


class AreaView(NamedTuple):
    name: str
    source: str
    title: str
    paths: tuple[str, ...]
    scope: str  # the paths as code spans; empty for an area that always loads
    prose: str
    rules: tuple[RuleView, ...]


def area_stamp(project: Project, area: Area) -> str:
    """Changes whenever the area's view could, apart from the facts."""
    shared = project.layout.in_library(area.path) or any(rule.use for rule in area.rules)
    own = [project.content_stamp(path) for path in (area.path, project.prose_path(area)) if path]
    cases = [project.entry_ids.get(rule.defects[0].text, "") for rule in area.rules if rule.defects]
    return "\0".join([area.path, project.rules_stamp if shared else "", *own, *cases])


def rule_view(project: Project, rule: Rule) -> RuleView:
    cited = [project.entry_ids.get(value.text, value.text) for value in rule.defects]
    case = inline(
        cited[0] if cited else rule.path if rule.case and not is_placeholder(rule.case) else ""
    )
    clauses = inline(rule.never), inline(rule.always), inline(rule.because)
    return RuleView(rule.id, *clauses, inline(rule.sentence), case, tuple(map(inline, rule.tags)))


def area_view(project: Project, area: Area) -> AreaView:
    path = project.prose_path(area)
    prose = source_text(project, path, INSTRUCTION_LIMIT).strip("\n") if path else ""
    rules = tuple(rule_view(project, rule) for rule in area.rules)
    title = inline(area.title)
    scope = "" if area.unscoped else ", ".join(map(code, area.globs))
    return AreaView(area.name, area.path, title, area.globs, scope, prose, rules)
