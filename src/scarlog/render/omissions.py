"""What a repository's own templates leave out of the files that agents read."""

from collections.abc import Iterator

from scarlog.base.text import plural
from scarlog.matching.words import normalise
from scarlog.model.findings import Finding
from scarlog.model.rules import Area
from scarlog.render.blocked import Blocked
from scarlog.render.targets import Targets
from scarlog.render.views import area_view
from scarlog.store.project import Project
from scarlog.store.unused import unused

_REMEDY = "print each rule's `sentence` and the area's `prose`, or delete the template to use the packaged one"


def left_out_by_templates(project: Project) -> Iterator[Finding]:
    templates = project.snapshot.under(project.layout.templates)
    if not templates:
        return
    try:
        outputs = Targets(project).outputs()
    except Blocked:  # other checks say why
        return
    blocks = [output.text or "" for output in outputs if output.markers]
    in_blocks = normalise(" ".join(blocks))
    missing: dict[str, list[str]] = {}
    for area in project.areas:
        texts = [
            ("area", normalise(output.text or ""))
            for output in outputs
            if output.source == area.path
        ]
        if blocks and (area.unscoped or not texts):
            texts.append(("block", in_blocks))
        for name, text in texts:
            missing.setdefault(_culprit(project, name, templates), []).extend(
                _absent(project, area, text)
            )
    for template, found in missing.items():
        if names := list(dict.fromkeys(found)):
            others = f" and {plural(len(names) - 1, 'other text')}" if names[1:] else ""
            yield unused(
                template, f"this template keeps {names[0]}{others} from the agents", _REMEDY
            )


def _absent(project: Project, area: Area, output: str) -> Iterator[str]:
    """A template may reword what is around a rule, so one clause of it is enough."""
    view = area_view(project, area)
    for rule in view.rules:
        if normalise(rule.never) not in output and normalise(rule.always) not in output:
            yield f"the rule `{rule.id}`"
    if normalise(view.prose.rpartition("\n")[2]) not in output:
        yield f"the prose of `{area.name}`"


def _culprit(project: Project, name: str, templates: list[str]) -> str:
    suspects = [f"{project.layout.templates}/{stem}.md.j2" for stem in (name, "rule")]
    return next((path for path in suspects if path in templates), templates[0])
