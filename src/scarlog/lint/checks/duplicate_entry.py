import re
from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.defects import Defect
from scarlog.model.fields import texts_of
from scarlog.model.findings import WARNING, WHOLE_FILE, Finding, Place, Removal
from scarlog.model.twins import is_same_bug, wording_of_bug
from scarlog.store.project import Project

_DATE_OR_SUFFIX = r"^\d{4}-\d\d-\d\d-|-\w{4}$"  # of an id


@check("duplicate-entry", WARNING)
def duplicate_entry(run: Run) -> Iterator[Finding]:
    """One bug in two entries: the same title and fields, within a day.

    It counts as a repeat in the index, in the report and towards a rule. `scarlog new` does not
    write such a copy, but two branches can each bring one.

    Bad:
        ==> defects/2026-11-02-invoice-total-k3f9.yaml <==
        title: The PDF total differs
        ==> defects/2026-11-02-invoice-total-x7a2.yaml <==
        title: The PDF total differs

    Good:
        ==> defects/2026-11-02-invoice-total-k3f9.yaml <==
        title: The PDF total differs
    """
    project = run.project
    by_cause: dict[str, list[Defect]] = {}  # quicker than all the fields
    for defect in project.defects:
        by_cause.setdefault(defect.cause.strip(), []).append(defect)
    for defects in by_cause.values():
        if len(defects) > 1:
            yield from _copies_among(run, defects)


def _copies_among(run: Run, defects: list[Defect]) -> Iterator[Finding]:
    groups: dict[object, list[Defect]] = {}
    for defect in defects:
        # Without a title, the file's name says which bug it is.
        name = defect.title or re.sub(_DATE_OR_SUFFIX, "", defect.id)
        groups.setdefault((name, wording_of_bug(defect)), []).append(defect)
    for group in groups.values():
        if len(group) == 1:
            continue
        cited = _cited_ids(run.project)
        group.sort(key=lambda one: (one.id not in cited, one.id not in run.before.entry_ids))
        originals: list[Defect] = []
        for defect in group:
            kept = next((one for one in originals if is_same_bug(one, defect)), None)
            if kept is None:
                originals.append(defect)
            elif kept.id != defect.id:  # defect-fields reports an id that is repeated
                yield _copy(run.project, kept, defect, is_cited=defect.id in cited)


def _cited_ids(project: Project) -> set[str]:
    ids: set[str] = set()
    for rule in project.rules:
        ids.update(texts_of(rule.defects))
    for lesson in project.lessons:
        ids.update(lesson.defects)
    return ids


def _copy(project: Project, kept: Defect, copy: Defect, is_cited: bool) -> Finding:
    finding = Finding(
        "duplicate-entry",
        copy.path,
        1,
        f"this bug is also logged in {kept.path}",
        "keep one of them, or say in this one what was different",
        WARNING,
        related=(Place(kept.path, 1),),
        key=copy.id,
        span=WHOLE_FILE,
    )
    snapshot = project.snapshot
    is_linked = snapshot.find(kept.path) != kept.path or snapshot.find(copy.path) != copy.path
    if is_cited or is_linked or snapshot.text(kept.path) != snapshot.text(copy.path):
        return finding
    return finding.repaired_by(
        "remove this one", Removal(copy.path, WHOLE_FILE, f"a copy of {kept.path}")
    )
