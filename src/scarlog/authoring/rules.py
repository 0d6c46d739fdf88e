"""`rule add`: give a rule its one home, and render."""

from datetime import date
from typing import Any, NamedTuple

from scarlog.authoring.area_names import refuse_bad_name
from scarlog.base.digests import digest
from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError, blaming
from scarlog.base.layout import stem
from scarlog.base.printable import printable
from scarlog.base.text import did_you_mean, lines_of, nearest, one_line, slug
from scarlog.credentials.scan import redact
from scarlog.lint.checking import findings_in, new_findings_in
from scarlog.matching.field_text import is_placeholder
from scarlog.matching.globs import split_patterns
from scarlog.model.findings import ERROR, Finding, Place
from scarlog.model.rules import CLAUSE_HELP, CLAUSES, Area, Rule, clause
from scarlog.render.blocked import refuse_broken_sources
from scarlog.render.rendering import full_update
from scarlog.render.write import Rendered
from scarlog.store.project import Project, working_project
from scarlog.store.records.area_edit import insert_rule, new_area
from scarlog.store.records.areas import RULE_ID, default_title
from scarlog.store.writing import exclusive, load, real_path, save
from scarlog.vcs.repo import Repo

DUPLICATE, SIMILAR, CONFLICT = "duplicate-rule", "similar-rule", "conflicting-rules"
_WORTH_SAYING = ("budget", "dead-glob")


class NewRule(NamedTuple):
    area: str
    never: str
    always: str
    because: str
    defects: tuple[str, ...] = ()
    case: str = ""
    paths: tuple[str, ...] = ()
    id: str = ""
    tags: tuple[str, ...] = ()
    distinct: str | None = None  # why it is not the rule that it resembles

    def redacted(self) -> "NewRule":
        """Before an id, a comment or a file's name is made from its text."""
        for name in (self.area, self.id):
            if redact(name) != name:
                raise ScarlogError("the name holds a credential", "choose another name")
        texts: dict[str, Any] = {name: redact(getattr(self, name)) for name in (*CLAUSES, "case")}
        return self._replace(**texts, distinct=self.distinct and redact(self.distinct))


class Added(NamedTuple):
    id: str
    path: str
    sentence: str
    rendered: Rendered
    findings: list[Finding]  # what the rule brings with it, such as a budget that is now exceeded
    notes: list[str]


class Refused(NamedTuple):
    """The rule is written down already, or contradicts one that is, so nothing was added."""

    homes: dict[str, list[Place]]  # by check, with the lines that they have on disk


def add_rule(repo: Repo, new: NewRule) -> Added | Refused:
    new = new.redacted()
    with exclusive(repo):
        project = working_project(repo)
        refuse_broken_sources(project)
        if same_id := [rule for rule in project.rules if rule.id.casefold() == new.id.casefold()]:
            return Refused({DUPLICATE: [Place(rule.path, rule.line) for rule in same_id]})
        area = _find_area(project, new)
        path = real_path(project, area.path if area else f"{project.layout.rules}/{new.area}.yaml")
        if repo.ignored([path]):
            raise ScarlogError(
                f"git ignores {path}, so scarlog would not use it", "give the area another name"
            )
        fields = _fields(project, new)
        file = load(project, path) or Decoded(new_area(default_title(new.area), new.paths))
        with blaming(path):
            text = insert_rule(file, fields)
        draft = working_project(repo, {path: file.encode(text)})
        rule = next(rule for rule in draft.rules if rule.id == fields["id"])
        clashes = _clashes(draft, rule)
        if blocking := [finding for finding in clashes if _blocks(finding, bool(new.distinct))]:
            return _refusal(blocking, rule, len(lines_of(text)) - len(lines_of(file.text)))
        if new.distinct and clashes:
            text = _with_waiver(
                text, rule, sorted({finding.check for finding in clashes}), new.distinct
            )
            draft, clashes = working_project(repo, {path: file.encode(text)}), []
        update = full_update(draft)
        save(project, path, file.encode(text))
        rendered = update.apply()
    after = working_project(repo)
    findings = new_findings_in(after, _WORTH_SAYING)
    findings = [
        finding for finding in findings if finding.path == rule.path or finding.check == "budget"
    ]
    return Added(
        rule.id,
        rule.path,
        rule.sentence,
        rendered,
        clashes + findings,
        [] if area else _on_new_area(project, new),
    )


def _on_new_area(project: Project, new: NewRule) -> list[str]:
    notes = (
        []
        if new.paths
        else [f"`{new.area}` is a new area without `--paths`, so it loads in every conversation"]
    )
    if near := nearest(new.area, [area.name for area in project.own_areas], cutoff=0.8):
        notes.append(
            f"`{new.area}` is a new area; if you meant `{near}`, move the rule there and render"
        )
    return notes


def _clashes(draft: Project, rule: Rule) -> list[Finding]:
    """The findings that name the new rule as one of their homes."""
    findings = findings_in(draft, (DUPLICATE, SIMILAR, CONFLICT))
    return [
        finding
        for finding in findings
        if (rule.path, rule.line) in (place[:2] for place in finding.places)
    ]


def _blocks(finding: Finding, declared_distinct: bool) -> bool:
    if finding.check == DUPLICATE:
        return True
    return not declared_distinct and (finding.check == SIMILAR or finding.severity == ERROR)


def _refusal(findings: list[Finding], rule: Rule, added_lines: int) -> Refused:
    homes: dict[str, dict[Place, None]] = {}
    for finding in findings:
        for path, line, *_ in finding.places:
            if (path, line) != (rule.path, rule.line):
                moved = path == rule.path and line > rule.line  # by the draft
                homes.setdefault(finding.check, {})[Place(path, line - added_lines * moved)] = None
    return Refused({check: sorted(places) for check, places in homes.items()})


def _with_waiver(text: str, rule: Rule, checks: list[str], reason: str) -> str:
    """On the rule's own first line, where no later insertion can part it from the rule."""
    lines = lines_of(text)
    first = lines[rule.line - 1].rstrip("\r\n")
    waiver = f"  # scarlog: ignore {', '.join(checks)}: {printable(one_line(reason))}"
    lines[rule.line - 1] = first + waiver + lines[rule.line - 1][len(first) :]
    return "".join(lines)


def _find_area(project: Project, new: NewRule) -> Area | None:
    area = next((area for area in project.own_areas if area.name.lower() == new.area.lower()), None)
    if area is None:
        refuse_bad_name(new.area)
    if area and not _patterns(new.paths) <= _patterns(area.globs):
        scope = ", ".join(area.globs) or "every file"
        raise ScarlogError(
            f"the area `{area.name}` applies to {scope}, and `--paths` would change that for all its rules",
            f"edit `paths` in {area.path}, or name a new area",
        )
    return area


def _patterns(globs: tuple[str, ...]) -> set[str]:
    return {part for glob in globs for part in split_patterns(glob)}


def _fields(project: Project, new: NewRule) -> dict[str, object]:
    for name in CLAUSES:
        text = clause(name, getattr(new, name))
        if not text or is_placeholder(text):
            raise ScarlogError(f"`--{name}` says nothing", f"give {CLAUSE_HELP[name]}")
    if new.distinct is not None and (not new.distinct.strip() or is_placeholder(new.distinct)):
        raise ScarlogError(
            "`--distinct` needs a reason",
            "say how this rule differs from the one that it resembles",
        )
    if not new.defects and (not new.case.strip() or is_placeholder(new.case)):
        raise ScarlogError(
            "a rule needs a real case",
            "add `--defect ID`, or `--case` with a sentence on what happened",
        )
    defects = tuple(
        stem(name) if name.endswith((".yaml", ".yml")) else name for name in new.defects
    )
    for name in defects:
        if name not in project.entry_ids:
            remedy = did_you_mean(
                name, project.entry_ids, f"{project.layout.index_file} lists the ids"
            )
            raise ScarlogError(f"there is no defect `{name}`", remedy)
    return rule_fields(new._replace(id=_rule_id(project, new), defects=defects))


def rule_fields(new: NewRule) -> dict[str, object]:
    """As they are written in an area or a topic."""
    clauses = {name: getattr(new, name) for name in CLAUSES}
    optional = {"tags": new.tags, "defects": new.defects, "case": new.case}
    given = {name: value for name, value in optional.items() if value}
    # Not last: git would move a last line that two branches' rules share out of their conflict, and one would lose it.
    return {"id": new.id, **clauses, "added": date.today(), **given}


def _rule_id(project: Project, new: NewRule) -> str:
    taken = {rule.id.casefold() for rule in project.rules}
    if new.id and not RULE_ID.fullmatch(new.id):
        raise ScarlogError(f"`{new.id}` cannot be a rule's id", "use a few words joined by hyphens")
    words = slug(clause("always", new.always))
    suffix = digest(new.never, new.always, str(len(taken)))[:4]
    return new.id or (words if words and words not in taken else f"{words or 'rule'}-{suffix}")
