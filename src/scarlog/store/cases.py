"""What happened, so that a rule had to be written."""

from collections.abc import Iterator

from scarlog.base.text import shorten
from scarlog.credentials.scan import redact
from scarlog.model.defects import Defect
from scarlog.model.fields import texts_of
from scarlog.model.rules import Rule
from scarlog.store.project import Project
from scarlog.store.records.defects import read_defect

_LONGEST_CASE = 200


def cited_paths(project: Project, rule: Rule) -> list[str]:
    return [project.entry_ids[name] for name in texts_of(rule.defects) if name in project.entry_ids]


def cited_defects(project: Project, rule: Rule) -> Iterator[Defect]:
    """It reads these entries alone, each when it is asked for."""
    entries = (project.read(path, read_defect) for path in cited_paths(project, rule))
    return (entry for entry in entries if entry)


def case_of(project: Project, rule: Rule) -> str:
    """One line for a refusal: the first entry that the rule cites, or else its `case`."""
    for defect in cited_defects(project, rule):
        return f"{shorten(redact(defect.summary), _LONGEST_CASE)} ({defect.path})"
    return shorten(redact(rule.case), _LONGEST_CASE)
