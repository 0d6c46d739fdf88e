"""`rule add`: give a rule its one home, and render."""

from datetime import date
from typing import Any, NamedTuple

from scarlog.authoring.area_names import refuse_bad_name
from scarlog.authoring.drafts import Drafts
from scarlog.authoring.replacing import Replaced, replaced_at
from scarlog.authoring.rule_ids import new_rule_id
from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.layout import YAML_ENDINGS, stem
from scarlog.base.printable import printable
from scarlog.base.text import did_you_mean, lines_of, nearest, one_line
from scarlog.credentials.scan import redact
from scarlog.lint.checking import findings_in, new_findings_in
from scarlog.lint.checks.duplicate_rule import FORBIDS_THE_SAME
from scarlog.lint.compare.nearest import Candidate, Nearest
from scarlog.lint.compare.statements import statements_of
from scarlog.matching.field_text import is_placeholder
from scarlog.matching.globs import split_patterns
from scarlog.model.findings import ERROR, Finding, Place
from scarlog.model.rules import CLAUSE_HELP, CLAUSES, Area, Rule, clause
from scarlog.render.blocked import refuse_broken_sources
from scarlog.render.write import Rendered
from scarlog.store.project import Project, working_project
from scarlog.store.records.area_edit import insert_rules, new_area
from scarlog.store.records.areas import RULE_ID, default_title
from scarlog.store.writing import exclusive, load, real_path
from scarlog.vcs.repo import Repo

DUPLICATE = "duplicate-rule"
SIMILAR = "similar-rule"
CONFLICT = "conflicting-rules"
SAME_NEVER = "same never"  # a warning of `duplicate-rule`
_SIDE_EFFECT_CHECKS = ("budget", "dead-glob", "rule-scope")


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
        """Call this before an id, a comment or a file's name is made from the rule's text."""
        for name in (self.area, self.id):
            if redact(name) != name:
                raise ScarlogError("the name holds a credential", "choose another name")
        texts: dict[str, Any] = {name: redact(getattr(self, name)) for name in (*CLAUSES, "case")}
        if self.distinct:
            texts["distinct"] = redact(self.distinct)
        return self._replace(**texts)


class Added(NamedTuple):
    id: str
    path: str
    sentence: str
    rendered: Rendered
    findings: list[Finding]  # what the rule brings with it, such as an exceeded budget
    notes: list[str]
    nearest: list[Candidate]  # what may say the same, for the caller to judge
    replaced: Replaced | None


class Refused(NamedTuple):
    """The rule is written down already, or contradicts one that is, so nothing was added."""

    homes: dict[str, list[Place]]  # by check, with the lines that they have on disk


def add_rule(repo: Repo, new: NewRule, replace: Place | None = None) -> Added | Refused:
    """`replace` is the place of a hand-written rule, which goes in the same step."""
    with exclusive(repo):
        project = working_project(repo)
        refuse_broken_sources(project)
        old = replaced_at(project, replace.path, replace.line) if replace else None
        new = (_taking_over(project, new, old) if old else new).redacted()
        same_id = [rule for rule in project.rules if rule.id.casefold() == new.id.casefold()]
        if same_id:
            return Refused({DUPLICATE: [Place(rule.path, rule.line) for rule in same_id]})
        area = _find_area(project, new)
        path = _area_path(project, area, new)
        fields = rule_fields(_validated(project, new))
        file = load(project, path) or Decoded(new_area(default_title(_name_of(new)), new.paths))
        with naming_file(path):
            text = insert_rules(file, fields)

        drafts = Drafts(project)
        drafts.put(path, text)
        notes = [] if area else _notes_on_new_area(project, new)
        if old:
            notes += drafts.keep_readers_of(old.file)
            drafts.cut(old.file.path, old.lines)
        draft = drafts.drafted()
        rule = next(rule for rule in draft.rules if rule.id == fields["id"])
        clashes = _clashes(draft, rule)
        blocking = [finding for finding in clashes if _blocks(finding, bool(new.distinct))]
        if blocking:
            added_lines = len(lines_of(text)) - len(lines_of(file.text))
            return _refusal(blocking, rule, added_lines, old)
        if new.distinct and clashes:
            drafts.put(path, _with_waiver(text, rule, clashes, new.distinct))
            clashes = []
        rendered = drafts.write()
    rendered = rendered._replace(written=[one for one in rendered.written if one != path])
    later = working_project(repo)
    findings = clashes + _side_effects(later, rule)
    nearest = [] if new.distinct else _nearest_to(later, rule)
    return Added(rule.id, rule.path, rule.sentence, rendered, findings, notes, nearest, old)


def _taking_over(project: Project, new: NewRule, old: Replaced) -> NewRule:
    """The rule with the old text as its case, and with that text's scope unless it is given one."""
    area = _find_area(project, new)
    if area and not new.paths and _patterns(area.globs) != _patterns(old.paths):
        raise ScarlogError(
            f"{old.where} applies to {_scope_text(old.paths)}, "
            f"and the area `{area.name}` to {_scope_text(area.globs)}",
            "name another area, or give `--paths` to say that you mean the area's",
        )
    case = "; ".join(filter(None, [new.case.strip(), old.case]))
    return new._replace(case=case, paths=new.paths or old.paths)


def _scope_text(globs: tuple[str, ...]) -> str:
    return ", ".join(globs) or "every file"


def _nearest_to(project: Project, rule: Rule) -> list[Candidate]:
    statements = statements_of(project)
    position = next(number for number, one in enumerate(statements) if one.rule_id == rule.id)
    return Nearest(statements).to(position)


def _area_path(project: Project, area: Area | None, new: NewRule) -> str:
    path = area.path if area else f"{project.layout.rules}/{new.area}.yaml"
    path = real_path(project, path)
    if project.repo.ignored([path]):
        raise ScarlogError(
            f"git ignores {path}, so scarlog would not use it", "give the area another name"
        )
    return path


def _side_effects(project: Project, rule: Rule) -> list[Finding]:
    """An exceeded budget, or a scope that misses every file or the file of the rule's own bug."""
    findings = []
    for finding in new_findings_in(project, _SIDE_EFFECT_CHECKS):
        is_of_other_rule = finding.check == "rule-scope" and finding.span != rule.span
        if finding.check == "budget" or (finding.path == rule.path and not is_of_other_rule):
            findings.append(finding)
    return findings


def _notes_on_new_area(project: Project, new: NewRule) -> list[str]:
    notes = []
    if not new.paths:
        notes.append(
            f"`{new.area}` is a new area without `--paths`, so it loads in every conversation"
        )
    if near := nearest(new.area, [area.name for area in project.own_areas], cutoff=0.8):
        notes.append(
            f"`{new.area}` is a new area; if you meant `{near}`, move the rule there and render"
        )
    return notes


def _clashes(draft: Project, rule: Rule) -> list[Finding]:
    """The findings that name the new rule as one of their homes."""
    clashes = []
    for finding in findings_in(draft, (DUPLICATE, SIMILAR, CONFLICT)):
        if any(_is_place_of(rule, place) for place in finding.places):
            clashes.append(finding)
    return clashes


def _is_place_of(rule: Rule, place: Place) -> bool:
    return place.path == rule.path and place.line == rule.line


def _blocks(finding: Finding, declared_distinct: bool) -> bool:
    if _kind_of(finding) == DUPLICATE:
        return True
    return not declared_distinct and (finding.check != CONFLICT or finding.severity == ERROR)


def _kind_of(clash: Finding) -> str:
    """The settings can change a finding's severity, so that does not tell."""
    return SAME_NEVER if clash.message.startswith(FORBIDS_THE_SAME) else clash.check


def _refusal(
    findings: list[Finding], rule: Rule, added_lines: int, old: Replaced | None
) -> Refused:
    homes: dict[str, set[Place]] = {}
    for finding in findings:
        for place in finding.places:
            if _is_place_of(rule, place):
                continue
            line = place.line
            if place.path == rule.path and line > rule.line:
                line -= added_lines  # the new rule is in the draft only, not on disk
            elif old and place.path == old.file.path and line >= old.passage.line:
                line += len(old.lines)
            homes.setdefault(_kind_of(finding), set()).add(Place(place.path, line))
    return Refused({check: sorted(places) for check, places in homes.items()})


def _with_waiver(text: str, rule: Rule, clashes: list[Finding], reason: str) -> str:
    """The waiver goes on the rule's first line, where no later insertion can part the two."""
    checks = sorted({finding.check for finding in clashes})
    waiver = f"  # scarlog: ignore {', '.join(checks)}: {printable(one_line(reason))}"
    lines = lines_of(text)
    line = lines[rule.line - 1]
    content = line.rstrip("\r\n")
    line_end = line.removeprefix(content)
    lines[rule.line - 1] = content + waiver + line_end
    return "".join(lines)


def _find_area(project: Project, new: NewRule) -> Area | None:
    """None if the area is new. Refuses a bad name, and paths that the area does not have."""
    for area in project.own_areas:
        if area.name.lower() == _name_of(new).lower():
            _refuse_other_paths(area, new.paths)
            return area
    for name in new.area.split("/"):
        refuse_bad_name(name)
    if not project.layout.is_among_areas(f"{project.layout.rules}/{new.area.lower()}"):
        folder = f"{project.layout.rules}/{new.area.partition('/')[0]}"
        raise ScarlogError(f"{folder}/ holds no areas", "choose another folder")
    return None


def _name_of(new: NewRule) -> str:
    """`backend/money` is the area `backend-money`, in a sub-folder."""
    return new.area.replace("/", "-")


def _refuse_other_paths(area: Area, paths: tuple[str, ...]) -> None:
    if not _patterns(paths) <= _patterns(area.globs):
        raise ScarlogError(
            f"the area `{area.name}` applies to {_scope_text(area.globs)}, "
            "and `--paths` would change that for all its rules",
            f"edit `paths` in {area.path}, or name a new area",
        )


def _patterns(globs: tuple[str, ...]) -> set[str]:
    patterns = set()
    for glob in globs:
        patterns.update(split_patterns(glob))
    return patterns - {"**"}  # which is no scope


def _validated(project: Project, new: NewRule) -> NewRule:
    """The rule with its id, and with ids for its defects."""
    for name in CLAUSES:
        text = clause(name, getattr(new, name))
        if not text or is_placeholder(text):
            raise ScarlogError(f"`--{name}` says nothing", f"give {CLAUSE_HELP[name]}")
    if new.distinct is not None and _says_nothing(new.distinct):
        raise ScarlogError(
            "`--distinct` needs a reason",
            "say how this rule differs from the one that it resembles",
        )
    if not new.defects and _says_nothing(new.case):
        raise ScarlogError(
            "a rule needs a real case",
            "add `--defect ID`, or `--case` with a sentence on what happened",
        )
    defects = tuple(_defect_id(project, name) for name in new.defects)
    return new._replace(id=_rule_id(project, new), defects=defects)


def _says_nothing(text: str) -> bool:
    return not text.strip() or is_placeholder(text)


def _defect_id(project: Project, name: str) -> str:
    """`name` is an entry's id or its path."""
    if name.endswith(YAML_ENDINGS):
        name = stem(name)
    if name not in project.entry_ids:
        remedy = did_you_mean(name, project.entry_ids, f"{project.layout.index_file} lists the ids")
        raise ScarlogError(f"there is no defect `{name}`", remedy)
    return name


def _rule_id(project: Project, new: NewRule) -> str:
    if new.id and not RULE_ID.fullmatch(new.id):
        raise ScarlogError(f"`{new.id}` cannot be a rule's id", "use a few words joined by hyphens")
    if new.id:
        return new.id
    taken = {rule.id.casefold() for rule in project.rules}
    return new_rule_id(clause("never", new.never), clause("always", new.always), taken)


def rule_fields(new: NewRule) -> dict[str, object]:
    """The rule's fields, as they are written in an area or a topic."""
    clauses = {name: getattr(new, name) for name in CLAUSES}
    optional = {"tags": new.tags, "defects": new.defects, "case": new.case}
    given = {name: value for name, value in optional.items() if value}
    # `added` must not come last. When two branches each add a rule, git moves a last line that
    # they share out of the conflict, and one of the rules would lose it.
    return {"id": new.id, **clauses, "added": date.today(), **given}
