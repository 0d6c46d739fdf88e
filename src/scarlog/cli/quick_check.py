"""`check` and `check --staged` with no other flag. They run on every commit, and click is slow to import."""

from scarlog.lint.context import Run
from scarlog.lint.engine import judge
from scarlog.lint.text_format import as_text, summary
from scarlog.vcs.change import to_be_committed, uncommitted
from scarlog.vcs.repo import open_repo


def quick_check(staged: bool) -> int:
    """Returns the exit code."""
    run = Run(to_be_committed(open_repo()) if staged else uncommitted(open_repo()))
    report = judge(run)
    if report.findings:
        import click

        from scarlog.cli.output import paint

        click.echo(as_text(report, run.project.snapshot, paint))
    else:
        print(summary(report), flush=True)
    return int(report.failed())
