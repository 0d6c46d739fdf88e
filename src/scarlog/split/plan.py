"""The plan: which section goes to which area.

It is proposed here, and a person may edit it as a YAML file.
"""

from typing import NamedTuple

from scarlog.authoring.area_names import AreaNames
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.layout import FORMAT_VERSION
from scarlog.base.text import did_you_mean
from scarlog.lint.checks.scopes import dead_patterns
from scarlog.model.findings import ERROR, Finding, errors_among
from scarlog.render.blocked import BrokenSources
from scarlog.split.evidence import ScopeFinder, SectionScope
from scarlog.split.sections import Section
from scarlog.store.instructions.documents import read_document
from scarlog.store.project import Project
from scarlog.store.yaml.fields import Fields, list_of
from scarlog.store.yaml.read import parse
from scarlog.store.yaml.write import dump

_HEADER = (
    "# A section with `paths` moves, with its subsections, into its area. One without stays.\n"
)


class Move(NamedTuple):
    section: Section
    area: str
    paths: tuple[str, ...]
    evidence: str

    @property
    def bytes(self) -> int:
        return read_document(self.section.text).bytes


def propose(project: Project, sections: list[Section]) -> list[Move]:
    finder = ScopeFinder(project.snapshot)
    names = AreaNames(project)
    scopes = {section: finder.scope_of(section) for section in sections}
    moves: list[Move] = []
    for section, scope in scopes.items():
        if scope is None or _is_inside_a_move(section, moves):
            continue
        # A scope from the heading holds for the subsections too. Any other needs their agreement.
        if scope.is_from_heading or _subsections_agree(section, scope, scopes):
            area = names.for_paths(scope.area, scope.paths)
            moves.append(Move(section, area, scope.paths, scope.evidence))
    return moves


def _is_inside_a_move(section: Section, moves: list[Move]) -> bool:
    return any(move.section.holds(section) for move in moves)


def _subsections_agree(
    section: Section, scope: SectionScope, scopes: dict[Section, SectionScope | None]
) -> bool:
    for other, other_scope in scopes.items():
        if section.holds(other) and (other_scope is None or other_scope.paths != scope.paths):
            return False
    return True


def plan_text(sections: list[Section], moves: list[Move]) -> str:
    by_section = {move.section: move for move in moves}
    rows = []
    for section in sections:
        if move := by_section.get(section):
            rows.append({"heading": section.name, "area": move.area, "paths": move.paths})
        elif not section.why_stays and not _is_inside_a_move(section, moves):
            rows.append({"heading": section.name, "paths": ()})
    return _HEADER + dump({"version": FORMAT_VERSION, "sections": rows})


def read_plan(project: Project, sections: list[Section], path: str, text: str) -> list[Move]:
    faults: list[Finding] = []
    with naming_file(path):
        plan = Fields(parse(text), "the plan", path, "unreadable", faults)
        plan.refuse_newer()
        plan.only(("version", "sections"), ERROR)
        nodes = list_of(plan.nodes.get("sections"), "`sections`")
        rows = [Fields(node, "a section", path, "unreadable", faults) for node in nodes]
    by_name = {section.name: section for section in sections}
    names = AreaNames(project)
    moves: list[Move] = []
    for row in rows:
        row.only(("heading", "area", "paths"), ERROR)
        heading = row.text("heading")
        paths = row.texts("paths")
        if not paths:
            continue
        try:
            section = _movable_section(heading, by_name, moves)
        except ScarlogError as error:
            row.fault("heading", error.message, error.remedy)
            continue
        if dead := errors_among(dead_patterns(project, path, "", row.values("paths"))):
            faults += dead
            continue
        try:
            area = _area_of(row, section, paths, names)
        except ScarlogError as error:
            row.fault("area", error.message, error.remedy)
            continue
        moves.append(Move(section, area, paths, "the plan says so"))
    if faults:
        raise BrokenSources(faults)
    return sorted(moves, key=lambda move: move.section.start)


def _movable_section(heading: str, by_name: dict[str, Section], moves: list[Move]) -> Section:
    if heading not in by_name:
        remedy = did_you_mean(heading, by_name, "it may have moved already")
        raise ScarlogError(f"there is no section `{heading}`", remedy)
    section = by_name[heading]
    if section.why_stays:
        raise ScarlogError(f"this section cannot move: {section.why_stays}", "empty its `paths`")
    if any(move.section.holds(section) or section.holds(move.section) for move in moves):
        raise ScarlogError(
            "this section overlaps one that moves", "move the section or its subsections, not both"
        )
    return section


def _area_of(row: Fields, section: Section, paths: tuple[str, ...], names: AreaNames) -> str:
    if name := row.text("area"):
        return names.claim(name, paths)
    return names.for_paths(section.heading.text, paths)
