"""The mechanism index: each shape, its defects and the rules they taught."""

import posixpath
import re
from typing import NamedTuple

from scarlog.base.text import shorten
from scarlog.model.defects import Defect
from scarlog.render.escape import code, inline
from scarlog.render.output import Output, header
from scarlog.render.templating import Templates
from scarlog.render.views import RuleView, rule_view
from scarlog.store.project import Project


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
    taught: dict[str, list[RuleView]] = {}
    for rule in project.rules:
        for value in rule.defects:
            taught.setdefault(value.text, []).append(rule_view(project, rule))
    mechanisms = []
    for name, defects in project.by_mechanism.items():
        shape = inline(project.mechanisms[name].shape) if name in project.mechanisms else ""
        rules = sorted({rule for defect in defects for rule in taught.get(defect.id, ())})
        views = tuple(sorted(_defect_view(project, defect) for defect in defects))
        mechanisms.append(
            MechanismView(inline(name) or "(no mechanism)", shape, views, tuple(rules))
        )
    text = Templates(project).fill("index.md.j2", mechanisms=mechanisms)
    return Output(project.layout.index_file, header(f"{project.layout.defects}/") + text)


def _defect_view(project: Project, defect: Defect) -> DefectView:
    link = posixpath.relpath(f"/{defect.path}", f"/{project.layout.defects}")
    link = re.sub(
        r"[\s()<>%#?@\\]", lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), link
    )
    where = ", ".join(code(place.text) for place in defect.where)
    return DefectView(inline(defect.id), link, inline(shorten(defect.summary, 160)), where)


def same_index(one: str, other: str) -> bool:
    """Equal but for the order of sections and of the lines in each, which a union merge does not keep."""
    return one == other or _entries(one) == _entries(other)


def _entries(text: str) -> set[tuple[str, str]]:
    heading, found = "", set()
    for line in filter(None, text.split("\n")):
        heading = line if line.startswith("#") else heading
        found.add((heading, line))
    return found
