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
    uses_library = project.layout.in_library(area.path) or any(rule.use for rule in area.rules)
    parts = [area.path]
    parts.append(project.rules_stamp if uses_library else "")
    parts.append(project.content_stamp(area.path))
    if prose_path := project.prose_path(area):
        parts.append(project.content_stamp(prose_path))
    for rule in area.rules:
        if rule.defects:
            parts.append(project.entry_ids.get(rule.defects[0].text, ""))
    return "\0".join(parts)


def rule_view(project: Project, rule: Rule) -> RuleView:
    return RuleView(
        id=rule.id,
        never=inline(rule.never),
        always=inline(rule.always),
        because=inline(rule.because),
        sentence=inline(rule.sentence),
        case=inline(_case_pointer(project, rule)),
        tags=tuple(map(inline, rule.tags)),
    )


def _case_pointer(project: Project, rule: Rule) -> str:
    if rule.defects:
        defect_id = rule.defects[0].text
        return project.entry_ids.get(defect_id, defect_id)
    if rule.case and not is_placeholder(rule.case):
        return rule.path
    return ""


def area_prose(project: Project, area: Area) -> str:
    path = project.prose_path(area)
    return source_text(project, path, INSTRUCTION_LIMIT).strip("\n") if path else ""


def area_view(project: Project, area: Area) -> AreaView:
    return AreaView(
        name=area.name,
        source=area.path,
        title=inline(area.title),
        paths=area.globs,
        scope="" if area.unscoped else ", ".join(map(code, area.globs)),
        prose=area_prose(project, area),
        rules=tuple(rule_view(project, rule) for rule in area.rules),
    )
