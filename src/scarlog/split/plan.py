"""The plan: which section goes to which area. It is proposed here, and a person may edit it as a YAML file."""

from typing import NamedTuple

from scarlog.authoring.area_names import AreaNames
from scarlog.base.errors import ScarlogError, blaming
from scarlog.base.layout import FORMAT_VERSION
from scarlog.base.text import did_you_mean
from scarlog.lint.checks.scopes import dead_patterns
from scarlog.model.findings import ERROR, Finding
from scarlog.render.blocked import Blocked
from scarlog.split.evidence import Evidence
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
    evidence, names = Evidence(project.snapshot), AreaNames(project)
    scopes = {section: evidence.scope_of(section) for section in sections}
    moves: list[Move] = []
    for section, scope in scopes.items():
        if scope is None or any(move.section.holds(section) for move in moves):
            continue
        # Unless its heading speaks for them, its subsections are judged one by one.
        inner = [
            found for other, found in scopes.items() if other != section and section.holds(other)
        ]
        if "heading" in scope.evidence or all(
            found and found.paths == scope.paths for found in inner
        ):
            moves.append(
                Move(section, names.for_paths(scope.area, scope.paths), scope.paths, scope.evidence)
            )
    return moves


def plan_text(sections: list[Section], moves: list[Move]) -> str:
    by_section = {move.section: move for move in moves}
    rows = []
    for section in sections:
        if move := by_section.get(section):
            rows.append({"heading": section.name, "area": move.area, "paths": move.paths})
        elif not section.fixed and not any(move.section.holds(section) for move in moves):
            rows.append({"heading": section.name, "paths": ()})
    return _HEADER + dump({"version": FORMAT_VERSION, "sections": rows})


def read_plan(project: Project, sections: list[Section], path: str, text: str) -> list[Move]:
    faults: list[Finding] = []
    with blaming(path):
        plan = Fields(parse(text), "the plan", path, "unreadable", faults)
        plan.refuse_newer()
        plan.only(("version", "sections"), ERROR)
        nodes = list_of(plan.nodes.get("sections"), "`sections`")
        rows = [Fields(node, "a section", path, "unreadable", faults) for node in nodes]
    by_name, names = {section.name: section for section in sections}, AreaNames(project)
    moves: list[Move] = []
    for row in rows:
        row.only(("heading", "area", "paths"), ERROR)
        heading, paths = row.text("heading"), row.texts("paths")
        section = by_name.get(heading)
        if not paths:
            continue
        if section is None:
            row.fault(
                "heading",
                f"there is no section `{heading}`",
                did_you_mean(heading, by_name, "it may have moved already"),
            )
        elif section.fixed:
            row.fault("heading", f"this section cannot move: {section.fixed}", "empty its `paths`")
        elif any(move.section.holds(section) or section.holds(move.section) for move in moves):
            row.fault(
                "heading",
                "this section overlaps one that moves",
                "move the section or its subsections, not both",
            )
        elif dead := [
            f for f in dead_patterns(project, path, "", row.values("paths")) if f.severity == ERROR
        ]:
            faults += dead
        else:
            try:
                area = (
                    names.claim(row.text("area"), paths)
                    if row.text("area")
                    else names.for_paths(section.heading.text, paths)
                )
                moves.append(Move(section, area, paths, "the plan says so"))
            except ScarlogError as error:
                row.fault("area", error.message, error.remedy)
    if faults:
        raise Blocked(faults)
    return sorted(moves, key=lambda move: move.section.start)
