from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.sizes import Size, agents_files, heaviest_task, measure
from scarlog.model.findings import ERROR, WARNING, WHOLE_FILE, Finding, Place
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import MEMORY

_LARGEST_SHOWN = 5  # of the files that load at launch
_REMEDY = "cut it, or move what is needed only sometimes: `scarlog split` proposes how"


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


@check("task-budget", WARNING)
def task_budget(run: Run) -> Iterator[Finding]:
    """What loads at launch and for one file is together over its limit.

    Text that moves out of CLAUDE.md still costs each task that opens its files. The count is for
    the file that loads most. It is reported only while the launch itself is within its budget.

    Bad:
        ==> lint/scarlog.yaml <==
        budget: {task_bytes: 60}
        ==> src/CLAUDE.md <==
        Prices are integer cents, and are rounded once.
        ==> src/billing/CLAUDE.md <==
        Invoices are drawn last.

    Good:
        ==> lint/scarlog.yaml <==
        budget: {task_bytes: 60}
        ==> src/CLAUDE.md <==
        Prices are integer cents.
        ==> src/billing/CLAUDE.md <==
        Invoices are drawn last.
    """
    project = run.project
    limit = project.settings.budget.task_bytes
    launch = project.instructions.launch_bytes
    if launch > min(project.settings.budget.launch_bytes, limit):
        return
    if heaviest := heaviest_task(project, limit - launch):
        path, files = heaviest
        amount = launch + sum(file.document.bytes for file in files)
        message = f"{amount:,} bytes load for a task on {path}, over the budget of {limit:,}"
        remedy = "narrow these files' `paths`, or move their reference text into a doc"
        finding = Finding("task-budget", files[0].path, 1, message, remedy, WARNING)
        related = _largest(files)
        yield finding._replace(
            related=related, key="bytes for a task", size=amount, span=WHOLE_FILE
        )


@check("agents-budget", WARNING)
def agents_budget(run: Run) -> Iterator[Finding]:
    """AGENTS.md, with those in the folders above it, is longer than Codex reads.

    Codex cuts the text at 32,768 bytes, comments included, and the rest never reaches the model.

    Bad:
        ==> lint/scarlog.yaml <==
        budget: {agents_bytes: 40}
        ==> AGENTS.md <==
        Prices are integer cents.
        ==> src/AGENTS.md <==
        Invoices are drawn last.

    Good:
        ==> lint/scarlog.yaml <==
        budget: {agents_bytes: 40}
        ==> AGENTS.md <==
        Prices are integer cents.
    """
    limit = run.project.settings.budget.agents_bytes
    for name, path, above, own in agents_files(run.project):
        if above <= limit < above + len(own):
            line = own.count(b"\n", 0, limit - above) + 1
            amount = above + len(own)
            has = f"{name} and those above it have" if above else f"{name} has"
            message = f"{has} {amount:,} bytes, and Codex reads only the first {limit:,}"
            finding = Finding("agents-budget", path, line, message, _REMEDY, WARNING)
            yield finding._replace(key=f"bytes for Codex in {name}", size=amount, span=WHOLE_FILE)


def _largest(files: list[InstructionFile]) -> tuple[Place, ...]:
    shown = files[:_LARGEST_SHOWN]
    return tuple(Place(file.path, 1, f"{file.document.bytes:,} bytes") for file in shown)


def _over_budget(size: Size, limit: int) -> Finding:
    file = size.files[0]
    related: tuple[Place, ...] = ()
    if size.setting == "launch_bytes":
        message = f"{size.amount:,} bytes load at launch, over the budget of {limit:,}"
        related = _largest(size.files)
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
        related=related,
        key=size.key,
        size=size.amount,
        span=WHOLE_FILE,
    )
