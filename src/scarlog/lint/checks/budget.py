from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.sizes import Size, measure
from scarlog.model.findings import ERROR, WHOLE_FILE, Finding, Place
from scarlog.store.instructions.names import MEMORY

_LARGEST_SHOWN = 5  # of the files that load at launch
_REMEDY = (
    "cut it, or move what concerns only some files into an area with `paths`: "
    "`scarlog split` proposes how"
)


@check("budget", ERROR)
def budget(run: Run) -> Iterator[Finding]:
    """A CLAUDE.md, or all that loads at launch, is over its limit.

    Every session pays for this text, and follows each rule in it less well the more there is. The
    count is of what Claude Code really loads: without frontmatter and top-level comments, and at
    launch with imports and with rule files that have no `paths`. A baselined file may stay as large
    as it is, but may not grow.

    Bad:
        ==> lint/scarlog.yaml <==
        budget: {lines: 2}
        ==> CLAUDE.md <==
        # Shop
        Prices are integer cents.
        Invoices are rendered by billing/pdf.py.

    Good:
        ==> lint/scarlog.yaml <==
        budget: {lines: 2}
        ==> CLAUDE.md <==
        # Shop
        <!-- A comment on its own line is not loaded. -->
        Prices are integer cents.
    """
    for size in measure(run.project):
        limit: int = getattr(run.project.settings.budget, size.setting)
        if size.amount > limit:
            yield _over_budget(size, limit)


def _over_budget(size: Size, limit: int) -> Finding:
    file = size.files[0]
    related = []
    if size.setting == "launch_bytes":
        message = f"{size.amount:,} bytes load at launch, over the budget of {limit:,}"
        for part in size.files[:_LARGEST_SHOWN]:
            related.append(Place(part.path, 1, f"{part.document.bytes:,} bytes"))
        if memory_files := [part for part in size.files if part.kind == MEMORY]:
            file = memory_files[0]
    else:
        message = f"{file.name} loads {size.amount:,} {size.setting}, over the budget of {limit:,}"
    return Finding(
        "budget",
        file.path,
        line=limit + 1 if size.setting == "lines" else 1,
        message=message,
        help=_REMEDY,
        related=tuple(related),
        key=size.key,
        size=size.amount,
        span=WHOLE_FILE,
    )
