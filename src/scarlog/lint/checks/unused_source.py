from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.findings import Finding
from scarlog.render.omissions import left_out_by_templates
from scarlog.store.unused import CHECK, unused_files


@check(CHECK, "error or warning")
def unused_source(run: Run) -> Iterator[Finding]:
    """A file that is meant for scarlog and is not read, or a rule that a template leaves out.

    Its author believes that it is in force. The causes are a wrong folder, a mistyped
    ending, a name that git ignores, prose without an area, and a second copy of the settings.
    scarlog's files in a sub-folder of a repository whose root has none are an error, because
    nothing at all is checked there.

    Bad:
        ==> lint/scarlog.yaml <==
        version: 1
        ==> rules/billing.ymal <==
        rules:
          - {id: cents, never: use floats for money, always: use cents,
             because: totals drift, case: November}

    Good:
        ==> lint/scarlog.yaml <==
        version: 1
        ==> rules/billing.yaml <==
        rules:
          - {id: cents, never: use floats for money, always: use cents,
             because: totals drift, case: November}
    """
    yield from unused_files(run.project)
    yield from left_out_by_templates(run.project)
