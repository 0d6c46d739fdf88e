"""The plan as a YAML file, which a person or an agent may edit."""

import re

from scarlog.authoring.area_names import AreaNames, refuse_bad_name
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.layout import FORMAT_VERSION
from scarlog.base.text import did_you_mean
from scarlog.lint.checks.scopes import dead_patterns
from scarlog.model.findings import ERROR, Finding, errors_among
from scarlog.render.blocked import BrokenSources
from scarlog.split.choices import DOC, RULE, SKILL, UNSURE, Choice
from scarlog.split.destinations import is_taken, path_of, why_no_skill
from scarlog.split.parts import Outline, Part
from scarlog.store.project import Project
from scarlog.store.yaml.fields import Fields, list_of
from scarlog.store.yaml.read import parse
from scarlog.store.yaml.write import dump

_HEADER = """\
# Each row is a section with its subsections, or one `item` of a section.
# With `paths` it moves into an area, with `doc: NAME` into a doc, with `skill: NAME` into a skill.
# With none of them it stays. Rows with `unsure` are yours to decide.
"""
_KEYS = ("heading", "item", "line", "bytes", "area", "paths", "doc", "skill", "why", "unsure")
_SKILL_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


def plan_text(outline: Outline, choices: list[Choice]) -> str:
    """It also lists each section that stays, so that its row can be filled in."""
    by_part = {choice.part: choice for choice in choices}
    rows = []
    moving_until = 0
    for part in outline.parts:
        choice = by_part.get(part)
        if choice or not (part.item or part.why_stays or part.start < moving_until):
            rows.append(_row(part, choice))
        if choice and choice.to != UNSURE:
            moving_until = max(moving_until, part.end)
    return _HEADER + dump({"version": FORMAT_VERSION, "sections": rows})


def _row(part: Part, choice: Choice | None) -> dict[str, object]:
    row: dict[str, object] = {"heading": part.section}
    if part.item:
        row["item"] = part.item
    if choice is None:
        return {**row, "paths": ()}
    row.update(line=part.start + 1, bytes=part.size)
    if choice.to == UNSURE:
        return {**row, "paths": (), "unsure": choice.why}
    if choice.to == RULE:
        return {**row, "area": choice.name, "paths": choice.paths, "why": choice.why}
    return {**row, choice.to: choice.name, "why": choice.why}


def read_plan(project: Project, outline: Outline, path: str, text: str) -> list[Choice]:
    faults: list[Finding] = []
    with naming_file(path):
        plan = Fields(parse(text), "the plan", path, "unreadable", faults)
        plan.refuse_newer()
        plan.only(("version", "sections"), ERROR)
        nodes = list_of(plan.nodes.get("sections"), "`sections`")
        rows = [Fields(node, "a section", path, "unreadable", faults) for node in nodes]
    by_name = {part.name: part for part in outline.parts}
    names = AreaNames(project)
    moves: list[Choice] = []
    for row in rows:
        row.only(_KEYS, ERROR)
        ways = [key for key in ("paths", DOC, SKILL) if row.texts(key)]
        if len(ways) > 1:
            row.fault(ways[1], f"this row has both `{ways[0]}` and `{ways[1]}`", "remove one")
        elif dead := errors_among(dead_patterns(project, path, "", row.values("paths"))):
            faults += dead
        elif ways:
            try:
                part = _movable_part(row, by_name, moves)
                moves.append(_move(project, row, part, ways[0], names))
            except ScarlogError as error:
                row.fault("heading", error.message, error.remedy)
    if faults:
        raise BrokenSources(faults)
    return sorted(moves, key=lambda move: move.part.start)


def _movable_part(row: Fields, by_name: dict[str, Part], moves: list[Choice]) -> Part:
    name = ": ".join(filter(None, [row.text("heading"), row.text("item")]))
    starting_so = [known for known in by_name if row.text("item") and known.startswith(name)]
    if name not in by_name and len(starting_so) == 1:
        name = starting_so[0]
    if name not in by_name:
        remedy = did_you_mean(name, by_name, "it may have moved already")
        raise ScarlogError(f"there is no section `{name}`", remedy)
    part = by_name[name]
    if part.why_stays:
        raise ScarlogError(f"this section cannot move: {part.why_stays}", "remove its row")
    if any(move.part.holds(part) or part.holds(move.part) for move in moves):
        raise ScarlogError(
            "this section overlaps one that moves", "move the section or its parts, not both"
        )
    return part


def _move(project: Project, row: Fields, part: Part, way: str, names: AreaNames) -> Choice:
    why = "the plan says so"
    if way == "paths":
        paths = row.texts("paths")
        if name := row.text("area"):
            return Choice(part, RULE, why, names.claim(name, paths), paths)
        hint = part.headings[-1].text if part.headings else ""
        return Choice(part, RULE, why, names.for_paths(hint, paths), paths)

    move = Choice(part, way, why, row.text(way))
    refuse_bad_name(move.name, f"a {way}")
    if way == SKILL and not _SKILL_NAME.fullmatch(move.name):
        raise ScarlogError(f"`{move.name}` cannot name a skill", "use a-z, digits and hyphens")
    if way == SKILL and (reason := why_no_skill(project, move)):
        raise ScarlogError(f"this cannot be a skill: {reason}", "make it a `doc`")
    if is_taken(project, move):
        raise ScarlogError(f"the name of {path_of(move, project)} is taken", "choose another")
    return move
