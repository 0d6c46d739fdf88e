"""The mechanism index: each shape, its defects and the rules they taught."""

import posixpath
import re
from typing import NamedTuple

from scarlog.base.text import shorten
from scarlog.model.defects import Defect
from scarlog.render.escape import code, inline
from scarlog.render.frame import framed_file, kept_from_prettier
from scarlog.render.output import Output
from scarlog.render.templating import Templates
from scarlog.render.views import RuleView, rule_view
from scarlog.store.instructions.wording import pieces
from scarlog.store.project import Project

_TITLE_LENGTH = 160
_UNSAFE_IN_LINK = r"[\s()<>%#?@\\]"


class DefectView(NamedTuple):
    id: str
    link: str
    title: str
    where: str


class MechanismView(NamedTuple):
    name: str
    shape: str
    defects: tuple[DefectView, ...]
    rules: tuple[RuleView, ...]


def index_output(project: Project) -> Output:
    """It holds no totals: two branches would merge cleanly into a wrong one."""
    rules_by_defect: dict[str, list[RuleView]] = {}
    for rule in project.rules:
        for value in rule.defects:
            rules_by_defect.setdefault(value.text, []).append(rule_view(project, rule))
    mechanisms = []
    for name, defects in project.by_mechanism.items():
        mechanisms.append(_mechanism_view(project, name, defects, rules_by_defect))
    text = Templates(project).fill("index.md.j2", mechanisms=mechanisms)
    text = framed_file(f"{project.layout.defects}/", kept_from_prettier(text))
    return Output(project.layout.index_file, text)


def _mechanism_view(
    project: Project, name: str, defects: list[Defect], rules_by_defect: dict[str, list[RuleView]]
) -> MechanismView:
    shape = project.mechanisms[name].shape if name in project.mechanisms else ""
    defect_views = []
    rule_views = set()
    for defect in defects:
        defect_views.append(_defect_view(project, defect))
        rule_views.update(rules_by_defect.get(defect.id, []))
    return MechanismView(
        name=inline(name) or "(no mechanism)",
        shape=inline(shape),
        defects=tuple(sorted(defect_views)),
        rules=tuple(sorted(rule_views)),
    )


def _defect_view(project: Project, defect: Defect) -> DefectView:
    from_index = posixpath.relpath(f"/{defect.path}", f"/{project.layout.defects}")
    return DefectView(
        id=inline(defect.id),
        link=re.sub(_UNSAFE_IN_LINK, _percent_encode, from_index),
        title=inline(shorten(defect.summary, _TITLE_LENGTH)),
        where=", ".join(code(place.text) for place in defect.where),
    )


def _percent_encode(match: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in match[0].encode())


def same_index(one: str, other: str) -> bool:
    """Equal but for layout, and for the order of sections and items, which a union merge loses."""
    return one == other or _pieces_with_headings(one) == _pieces_with_headings(other)


def _pieces_with_headings(text: str) -> set[tuple[str, str]]:
    found = set()
    heading = ""
    for piece in pieces(text):
        if piece.form.startswith("h"):
            heading = piece.text
        found.add((heading, piece.text))
    return found
