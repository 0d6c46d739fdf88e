"""`check` and `check --staged` with no other flag. They run on every commit, so start-up time decides."""

import contextlib
import threading

from scarlog.vcs.change import Change, to_be_committed, uncommitted
from scarlog.vcs.commit_hooks import is_hook_of_other_trees
from scarlog.vcs.repo import open_repo


def quick_check(staged: bool) -> int:
    """Returns the exit code. Git lists the files while the checks are imported, and only findings need click."""
    look = to_be_committed if staged else uncommitted
    listed: list[Change] = []

    def list_files() -> None:
        with contextlib.suppress(
            Exception
        ):  # it is tried again below, where the failure can be reported
            listed.append(look(open_repo()))

    thread = threading.Thread(target=list_files, daemon=True)
    thread.start()
    from scarlog.lint.engine import judge
    from scarlog.lint.formats.text import as_text, summary
    from scarlog.lint.registry import all_checks
    from scarlog.lint.run import Run

    all_checks()
    thread.join()
    run = Run(listed[0] if listed else look(open_repo()))
    if staged and is_hook_of_other_trees(run.change.repo):
        return 0
    report = judge(run)
    if report.findings:
        import click

        from scarlog.cli.output import paint

        click.echo(as_text(report, run.project.snapshot, paint))
    else:
        print(summary(report), flush=True)
    return int(report.failed())
