from collections.abc import Iterator

from scarlog.base.text import listing
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.field_text import file_of
from scarlog.model.defects import Defect
from scarlog.model.findings import WARNING, WHOLE_FILE, Finding, Rename
from scarlog.model.lessons import Lesson
from scarlog.store.following.places import MovedPlace, moved_places

_PARTS_SHOWN = 5


@check("stale-where", WARNING)
def stale_where(run: Run) -> Iterator[Finding]:
    """A `where` whose file or folder has been renamed, or whose code has gone to another file.

    scarlog's own commands follow the move through git's history, but a reader of the entry, the
    index and a shallow clone cannot. Code that was simply removed is history, and is not reported.

    Bad:
        ==> defects/invoice-total.yaml <==
        where: src/total.py:1
        ==> src/total.py -> src/billing/total.py <==
        TAX = 20

    Good:
        ==> defects/invoice-total.yaml <==
        where: src/billing/total.py:1
        ==> src/total.py -> src/billing/total.py <==
        TAX = 20
    """
    records: list[Defect | Lesson] = [*run.project.defects, *run.project.lessons]
    for record in records:
        for moved in moved_places(run.project, record):
            yield _stale(run, record, moved)


def _stale(run: Run, record: Defect | Lesson, moved: MovedPlace) -> Finding:
    names = [f"`{file_of(place)}`" for place in moved.new[:_PARTS_SHOWN]]
    verb = "has moved to" if moved.is_certain else "was split into"
    finding = Finding(
        "stale-where",
        record.path,
        _line_of(run, record, moved),
        f"`{moved.old}` {verb} {listing(names)}",
        "name the file that holds this code now",
        WARNING,
        key=f"{record.id}: {moved.old}",
        span=WHOLE_FILE,
    )
    if not moved.is_certain:
        return finding
    [new] = moved.new
    edit = Rename(record.path, (finding.line, finding.line), moved.old, new, moved.text)
    return finding.repaired_by(f"write `{new}`", edit)


def _line_of(run: Run, record: Defect | Lesson, moved: MovedPlace) -> int:
    if isinstance(record, Defect):
        return next(value.line for value in record.where if value.text == moved.text)
    lines = run.project.snapshot.text(record.path).split("\n")
    return next((number for number, line in enumerate(lines, 1) if moved.text in line), 1)
