import os
from typing import TYPE_CHECKING, BinaryIO

import click

from scarlog.base.text import plural
from scarlog.cli.output import format_option, note, paint
from scarlog.lint.engine import Report, commit_checks, judge
from scarlog.lint.formats.text import as_text
from scarlog.lint.run import Run
from scarlog.vcs.change import pull_request, to_be_committed, uncommitted
from scarlog.vcs.commit_hooks import is_hook_of_other_trees
from scarlog.vcs.repo import Repo, open_repo

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Embedder

SECTION = "Check"


@click.command("check")
@click.option("--staged", is_flag=True, help="Check what is staged for the next commit.")
@click.option(
    "--commit-msg",
    type=click.File("rb"),
    metavar="FILE",
    help="Check a commit's message against it.",
)
@click.option(
    "--base", metavar="REV", help="Check HEAD and its commits since REV, as a pull request."
)
@click.option("--strict", is_flag=True, help="Exit 1 for warnings too.")
@click.option(
    "--semantic", is_flag=True, help="Also compare rules by meaning. Downloads a 23 MB model, once."
)
@click.option(
    "--update-baseline",
    is_flag=True,
    help="Accept the work tree's findings, and drop repaired ones.",
)
@click.option(
    "--all",
    "show_all",
    is_flag=True,
    help="List every finding, even where there are hundreds of a kind.",
)
@format_option("github", "sarif")
def command(
    staged: bool,
    commit_msg: BinaryIO | None,
    base: str | None,
    strict: bool,
    semantic: bool,
    update_baseline: bool,
    show_all: bool,
    output_format: str,
) -> None:
    """Check entries, rules and instruction files. Works before `init`.

    \b
    scarlog check                      the work tree
    scarlog check --staged             the next commit
    scarlog check --base origin/main   this branch, as the pull-request gate sees it
    """
    if staged + (commit_msg is not None) + (base is not None) + update_baseline > 1:
        raise click.UsageError("choose one of --staged, --commit-msg, --base and --update-baseline")
    repo = open_repo()
    if (staged or commit_msg) and is_hook_of_other_trees(repo):
        return
    embedder = _embedder(repo) if semantic else None
    if update_baseline:
        from scarlog.lint import checking

        note(f"the baseline now holds {plural(checking.update_baseline(repo), 'finding')}")
    run = _run(repo, staged, commit_msg, base)
    run.embedder = embedder
    report = judge(run, commit_checks() if commit_msg else None)
    # The commit-msg hook follows the pre-commit one, which has said that all is well.
    if report.findings or not commit_msg or output_format != "text":
        click.echo(_formatted(report, run, output_format, show_all))
    if base is not None and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        from scarlog.lint.formats.job_summary import append_summary

        try:
            append_summary(summary, run, report, strict)
        except OSError as error:
            note(f"the job's summary could not be written to {summary}: {error.strerror}")
    raise SystemExit(1 if report.failed(strict) else 0)


def _embedder(repo: Repo) -> "Embedder":
    from scarlog.semantic.embedder import Embedder

    return Embedder(repo.private("cache"))


def _run(repo: Repo, staged: bool, commit_msg: BinaryIO | None, base: str | None) -> Run:
    if commit_msg:
        from scarlog.lint.checking import commit_message_run

        return commit_message_run(repo, commit_msg)
    if base is not None:
        return Run(pull_request(repo, base))
    return Run(to_be_committed(repo) if staged else uncommitted(repo))


def _formatted(report: Report, run: Run, output_format: str, show_all: bool) -> str:
    if output_format == "text":
        return as_text(report, run.project.snapshot, paint, fold=not show_all)
    from scarlog.lint.formats.machine import as_github, as_json, as_sarif

    return {"json": as_json, "github": as_github, "sarif": as_sarif}[output_format](report)
