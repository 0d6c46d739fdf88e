"""Why nothing can be rendered."""

from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.text import did_you_mean
from scarlog.model.findings import Finding, Place, errors_among, unreadable
from scarlog.model.rules import CLAUSES
from scarlog.store.project import Project
from scarlog.store.records.facts import REFERENCE


class Blocked(ScarlogError):
    """Faults in the sources. Rendering past them would drop rules without a word."""

    def __init__(self, findings: list[Finding]) -> None:
        rows = [f"{f.located}\n  help: {f.help}" for f in findings[:10]]
        more = (
            [f"and {len(findings) - 10} more, which `scarlog check` lists"]
            if len(findings) > 10
            else []
        )
        super().__init__(
            "\n".join(["nothing was written, because of faults in the sources:", *rows, *more])
        )
        self.findings = findings


def refuse_broken_sources(project: Project) -> None:
    """Raises Blocked unless every rule can be rendered."""
    if faults := _source_faults(project):
        raise Blocked(faults)


def _source_faults(project: Project) -> list[Finding]:
    return errors_among(project.rule_faults) + unknown_facts(project) + _shared_names(project)


def unknown_facts(project: Project) -> list[Finding]:
    findings = []
    for rule in [rule for rule in project.rules if "{{" in rule.never + rule.always + rule.because]:
        for field in CLAUSES:
            for name in REFERENCE.findall(rule.written_clauses[field]):
                if name not in project.facts:
                    remedy = did_you_mean(
                        name, project.facts, f"add it to {project.layout.rules}/facts.yaml"
                    )
                    message = f"there is no fact `{name}`"
                    line = rule.lines.get(field, rule.line)
                    findings.append(
                        Finding("rule-case", rule.path, line, message, remedy, span=rule.span)
                    )
    return findings


def _shared_names(project: Project) -> list[Finding]:
    """Two files such as `api.yaml` and `API.yml` would render to one."""
    first: dict[str, str] = {}
    findings = []
    for name, path in [(area.name, area.path) for area in project.areas]:
        if (other := first.setdefault(name.lower(), path)) != path:
            message, related = f"the area `{name}` is also in {other}", (Place(other, 1),)
            findings.append(
                Finding("duplicate-rule", path, 1, message, "merge the two files", related=related)
            )
    return findings


def source_text(project: Project, path: str, limit: int) -> str:
    """A template or some prose. No baseline may cover its being unreadable, so the finding has no key."""
    try:
        return project.snapshot.text(path, limit)
    except Unreadable as error:
        raise Blocked([unreadable(path, error)._replace(key="")]) from None
