from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.findings import ERROR, Finding


@check("missing-defect", ERROR, reads_commits=True)
def missing_defect(run: Run) -> Iterator[Finding]:
    """A fix that no entry covers, and that has no `No-Defect: <why>` trailer.

    The moment of the fix is the only one at which somebody knows the cause. A fix is a commit that
    says so and changes shipped code: not only tests, CI, docs, lint or a dependency's version. An
    entry covers it when the same branch adds or rewrites the entry, and its `where` or `pinned_by`
    names a file that the fix changes. A later commit can excuse an earlier one with the trailer
    `No-Defect: <commit> <why>`.

    Bad:
        ==> src/total.py <==
        TAX = 0.2
        ==> commit message <==
        Fix the tax rate

    Good:
        ==> src/total.py <==
        TAX = 0.2
        ==> commit message <==
        Fix the tax rate

        No-Defect: the law changed; the old rate was right
    """
    if run.change.commits:  # a check of the files alone need not wait for these imports
        from scarlog.lint.fixes.gate import fixes_without_entry

        yield from fixes_without_entry(run)
