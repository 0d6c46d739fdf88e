"""What a repository's own templates leave out of the files that agents read."""

from collections.abc import Iterator

from scarlog.base.text import plural
from scarlog.matching.words import normalise
from scarlog.model.findings import Finding
from scarlog.model.rules import Area
from scarlog.render.blocked import BrokenSources
from scarlog.render.output import Output
from scarlog.render.targets import Targets
from scarlog.render.views import area_view
from scarlog.store.project import Project
from scarlog.store.unused import unused

_REMEDY = (
    "print each rule's `sentence` and the area's `prose`, "
    "or delete the template to use the packaged one"
)


def left_out_by_templates(project: Project) -> Iterator[Finding]:
    templates = project.snapshot.under(project.layout.templates)
    if not templates:
        return
    try:
        outputs = Targets(project).outputs()
    except BrokenSources:  # other checks say why
        return
    missing_by_template: dict[str, list[str]] = {}
    for area, template_name, text in _texts_of_areas(project, outputs):
        template = _template_to_blame(project, template_name, templates)
        missing_by_template.setdefault(template, []).extend(_missing_from(project, area, text))
    for template, missing in missing_by_template.items():
        if missing:
            yield unused(template, _message(missing), _REMEDY)


def _texts_of_areas(project: Project, outputs: list[Output]) -> Iterator[tuple[Area, str, str]]:
    """An area, a template that should print it, and the normalised text from that template."""
    blocks = [output.text or "" for output in outputs if output.markers]
    text_of_blocks = normalise(" ".join(blocks))
    for area in project.areas:
        own_files = [output for output in outputs if output.source == area.path]
        for output in own_files:
            yield area, "area.md.j2", normalise(output.text or "")
        if blocks and (area.unscoped or not own_files):
            yield area, "block.md.j2", text_of_blocks


def _missing_from(project: Project, area: Area, text: str) -> Iterator[str]:
    """A template may reword what is around a rule, so one clause of it is enough."""
    view = area_view(project, area)
    for rule in view.rules:
        if normalise(rule.never) not in text and normalise(rule.always) not in text:
            yield f"the rule `{rule.id}`"
    last_line_of_prose = view.prose.rpartition("\n")[2]
    if normalise(last_line_of_prose) not in text:
        yield f"the prose of `{area.name}`"


def _template_to_blame(project: Project, template_name: str, templates: list[str]) -> str:
    for name in (template_name, "rule.md.j2"):
        path = f"{project.layout.templates}/{name}"
        if path in templates:
            return path
    return templates[0]


def _message(missing: list[str]) -> str:
    subject = missing[0]
    others = len(set(missing)) - 1
    if others:
        subject += f" and {plural(others, 'other text')}"
    return f"this template keeps {subject} from the agents"
