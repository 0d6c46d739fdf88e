"""Faults in the sources that stop a render."""

from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.text import did_you_mean
from scarlog.model.findings import Finding, Place, errors_among, unreadable
from scarlog.model.rules import CLAUSES, Rule
from scarlog.store.project import Project
from scarlog.store.records.facts import REFERENCE

_FAULTS_SHOWN = 10


class BrokenSources(ScarlogError):
    """Faults in the sources. Rendering past them would silently drop rules."""

    def __init__(self, findings: list[Finding]) -> None:
        rows = ["nothing was written, because of faults in the sources:"]
        for finding in findings[:_FAULTS_SHOWN]:
            rows.append(f"{finding.located}\n  help: {finding.help}")
        if len(findings) > _FAULTS_SHOWN:
            rows.append(f"and {len(findings) - _FAULTS_SHOWN} more, which `scarlog check` lists")
        super().__init__("\n".join(rows))
        self.findings = findings


def refuse_broken_sources(project: Project) -> None:
    """Raises BrokenSources unless every rule can be rendered."""
    faults = errors_among(project.rule_faults) + unknown_facts(project) + _name_clashes(project)
    if faults:
        raise BrokenSources(faults)


def unknown_facts(project: Project) -> list[Finding]:
    findings = []
    for rule in project.rules:
        if "{{" not in rule.never + rule.always + rule.because:
            continue
        for clause in CLAUSES:
            for name in REFERENCE.findall(rule.written_clauses[clause]):
                if name not in project.facts:
                    findings.append(_unknown_fact(project, rule, clause, name))
    return findings


def _unknown_fact(project: Project, rule: Rule, clause: str, name: str) -> Finding:
    line = rule.lines.get(clause, rule.line)
    message = f"there is no fact `{name}`"
    remedy = did_you_mean(name, project.facts, f"add it to {project.layout.rules}/facts.yaml")
    return Finding("rule-case", rule.path, line, message, remedy, span=rule.span)


def _name_clashes(project: Project) -> list[Finding]:
    """`api.yaml` and `API.yml` would render to one file, as would `a-b.yaml` and `a/b.yaml`."""
    first_paths: dict[str, str] = {}
    findings = []
    for area in project.areas:
        first = first_paths.setdefault(area.name.lower(), area.path)
        if first == area.path:
            continue
        message = f"the area `{area.name}` is also in {first}"
        remedy = "rename one of the two files, or merge them"
        related = (Place(first, 1),)
        findings.append(Finding("duplicate-rule", area.path, 1, message, remedy, related=related))
    return findings


def source_text(project: Project, path: str, limit: int) -> str:
    """The text of a template or of an area's prose. Raises BrokenSources if it is unreadable."""
    try:
        return project.snapshot.text(path, limit)
    except Unreadable as error:
        finding = unreadable(path, error)._replace(key="")  # so that no baseline can cover it
        raise BrokenSources([finding]) from None
