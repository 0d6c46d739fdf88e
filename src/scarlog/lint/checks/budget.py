from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.sizes import measure
from scarlog.model.findings import ERROR, WHOLE_FILE, Finding, Place
from scarlog.store.instructions.names import MEMORY


@check("budget", ERROR)
def budget(run: Run) -> Iterator[Finding]:
    """A CLAUDE.md, or all that loads at launch, is over its limit.

    Every session pays for this text, and follows each rule in it less well the more there is. The count is of
    what Claude Code really loads: without frontmatter and top-level comments, and at launch with imports and
    with rule files that have no `paths`. A baselined file may stay as large as it is, but may not grow.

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
    remedy = "cut it, or move what concerns only some files into an area with `paths`: `scarlog split` proposes how"
    for size in measure(run.project):
        limit: int = getattr(run.project.settings.budget, size.setting)
        if size.amount <= limit:
            continue
        file, line = size.files[0], 1
        related: tuple[Place, ...] = ()
        if size.setting == "launch_bytes":
            message = f"{size.amount:,} bytes load at launch, over the budget of {limit:,}"
            related = tuple(
                Place(part.path, 1, f"{part.document.bytes:,} bytes") for part in size.files[:5]
            )
            file = next((part for part in size.files if part.kind == MEMORY), file)
        else:
            message = (
                f"{file.name} loads {size.amount:,} {size.setting}, over the budget of {limit:,}"
            )
            line = limit + 1 if size.setting == "lines" else 1
        yield Finding(
            "budget",
            file.path,
            line,
            message,
            remedy,
            ERROR,
            related,
            size.key,
            size.amount,
            WHOLE_FILE,
        )
