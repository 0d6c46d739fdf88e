"""What templates see of the records. All text is already safe to put in Markdown."""

from typing import NamedTuple

from scarlog.core.entry_text import is_placeholder
from scarlog.core.errors import Unreadable
from scarlog.core.findings import ERROR, Finding, Place
from scarlog.core.globs import Globs
from scarlog.core.records import CLAUSES, Area, Rule
from scarlog.core.text import did_you_mean
from scarlog.render.blocked import Blocked
from scarlog.render.escape import code, inline
from scarlog.store.facts import REFERENCE, substitute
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


def refuse_broken_sources(project: Project) -> None:
    """Raises Blocked unless every rule can be rendered."""
    if faults := source_faults(project):
        raise Blocked(faults)


def area_stamp(project: Project, area: Area) -> str:
    """Changes whenever the area's view could, apart from the facts."""
    shared = project.layout.in_library(area.path) or any(rule.pointer for rule in area.rules)
    own = [project.content_stamp(path) for path in (area.path, project.prose_path(area)) if path]
    cases = [project.entry_ids.get(rule.defects[0].text, "") for rule in area.rules if rule.defects]
    return "\0".join([area.path, project.rules_stamp if shared else "", *own, *cases])


def rule_view(project: Project, rule: Rule) -> RuleView:
    def shown(text: str) -> str:
        return inline(substitute(text, project.facts))

    cited = [project.entry_ids.get(value.text, value.text) for value in rule.defects]
    case = inline(cited[0] if cited else rule.path if rule.case and not is_placeholder(rule.case) else "")
    clauses = shown(rule.never), shown(rule.always), shown(rule.because)
    return RuleView(rule.id, *clauses, shown(rule.sentence), case, tuple(map(inline, rule.tags)))


def area_view(project: Project, area: Area) -> AreaView:
    prose = ""
    if path := project.prose_path(area):
        try:
            prose = project.snapshot.text(path).strip("\n")
        except Unreadable as error:
            raise Blocked([Finding("unreadable", path, error.line, error.message, error.remedy)]) from None
    rules = tuple(rule_view(project, rule) for rule in area.rules)
    title = inline(substitute(area.title, project.facts))
    scope = "" if Globs(area.globs).unscoped else ", ".join(map(code, area.globs))
    return AreaView(area.name, area.path, title, area.globs, scope, prose, rules)


def source_faults(project: Project) -> list[Finding]:
    _ = project.settings, project.areas, project.facts
    sources = [project.layout.settings, *project.yaml_files(project.layout.rules)]
    sources += project.yaml_files(project.layout.library)
    faults = [fault for path in sources for fault in project.faults.get(path, ()) if fault.severity == ERROR]
    return faults + unknown_facts(project) + _shared_names(project)


def unknown_facts(project: Project) -> list[Finding]:
    findings = []
    for rule in [rule for rule in project.rules if "{{" in rule.never + rule.always + rule.because]:
        for field in CLAUSES:
            for name in REFERENCE.findall(getattr(rule, field)):
                if name not in project.facts:
                    remedy = did_you_mean(name, project.facts, f"add it to {project.layout.rules}/facts.yaml")
                    message = f"there is no fact `{name}`"
                    findings.append(
                        Finding(
                            "rule-case", rule.path, rule.lines.get(field, rule.line), message, remedy, span=rule.span
                        )
                    )
    return findings


def _shared_names(project: Project) -> list[Finding]:
    """Two files such as `api.yaml` and `API.yml` would render to one."""
    first: dict[str, str] = {}
    findings = []
    for name, path in [(area.name, area.path) for area in project.areas]:
        if (other := first.setdefault(name.lower(), path)) != path:
            message, related = f"the area `{name}` is also in {other}", (Place(other, 1),)
            findings.append(Finding("duplicate-rule", path, 1, message, "merge the two files", related=related))
    return findings
