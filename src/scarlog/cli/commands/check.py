import os
from typing import BinaryIO, cast

import click

from scarlog.base.errors import ScarlogError
from scarlog.base.text import plural
from scarlog.cli.options import SystemPath, format_option
from scarlog.cli.printing import note, paint, say_labelled
from scarlog.lint import checking
from scarlog.lint.engine import Fixed, Report
from scarlog.lint.formats.text import as_text
from scarlog.vcs.commit_hooks import is_hook_of_other_trees
from scarlog.vcs.pending_commit import is_in_commit, message_file
from scarlog.vcs.repo import Repo, open_repo

SECTION = "Check"


@click.command("check")
@click.option("--staged", is_flag=True, help="Check what is staged for the next commit.")
@click.option(
    "--commit-msg",
    type=SystemPath(dir_okay=False, allow_dash=True),
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Check a commit's message against it. By default, the one that git is committing.",
)
@click.option(
    "--base", metavar="REV", help="Check HEAD and its commits since REV, as a pull request."
)
@click.option(
    "--title", metavar="TEXT", help="With --base: also judge the title, which a squash commits."
)
@click.option("--fix", is_flag=True, help="First apply the repairs that are certain.")
@click.option("--strict", is_flag=True, help="Exit 1 for warnings too.")
@click.option(
    "--semantic", is_flag=True, help="Also compare rules by meaning. Downloads a 23 MB model, once."
)
@click.option(
    "--update-baseline",
    is_flag=True,
    help="Accept the work tree's findings, and drop repaired ones.",
)
@click.option("--no-baseline", is_flag=True, help="Also list what the baseline covers.")
@click.option(
    "--all",
    "show_all",
    is_flag=True,
    help="List every finding, and not only what fits on one screen.",
)
@format_option("github", "sarif")
def command(
    staged: bool,
    commit_msg: str | None,
    base: str | None,
    title: str | None,
    fix: bool,
    strict: bool,
    semantic: bool,
    update_baseline: bool,
    no_baseline: bool,
    show_all: bool,
    output_format: str,
) -> None:
    """Check entries, rules and instruction files. Works before `init`.

    \b
    scarlog check                      the work tree
    scarlog check --fix                the same, after following renames and rendering
    scarlog check --staged             the next commit
    scarlog check --base origin/main   this branch, as the pull-request gate sees it
    """
    modes = [staged, commit_msg is not None, base is not None, update_baseline]
    if modes.count(True) > 1:
        raise click.UsageError("choose one of --staged, --commit-msg, --base and --update-baseline")
    if title is not None and base is None:
        raise click.UsageError("--title is a pull request's, so it needs --base")
    is_commit_gate = staged or commit_msg is not None
    if fix and (is_commit_gate or base is not None):
        raise click.UsageError("--fix changes the work tree, so run it alone and stage the result")
    repo = open_repo()
    if is_commit_gate and is_hook_of_other_trees(repo):
        return
    fixed = _fix(repo, output_format) if fix else None
    if update_baseline:
        _update_baseline(repo)

    options = checking.Options(semantic, uses_baseline=not no_baseline)
    try:
        if commit_msg is not None:
            with _open_message(repo, commit_msg) as file:
                report = checking.check_commit_message(repo, file, options)
        elif base is not None:
            report = checking.check_pull_request(repo, base, title or "", options)
        elif staged:
            report = checking.check_staged(repo, options)
        else:
            report = checking.check_work_tree(repo, options)
    except ScarlogError as error:
        is_gate = is_commit_gate or base is not None
        if not is_gate or not checking.gates_only_observe(repo):
            raise
        note(f"nothing was checked, and nothing is refused under `gate: observe`: {error}")
        return

    # A later hook may still refuse this commit, so ours keep their "All checks passed" back.
    is_hook = commit_msg is not None or (staged and is_in_commit(repo))
    has_news = report.findings or report.repaired
    if has_news or not is_hook or output_format != "text":
        click.echo(_formatted(report._replace(fixed=fixed), output_format, show_all))
    if base is not None:
        _add_to_job_summary(report, strict)
    if report.failed(strict):
        raise SystemExit(1)


def _open_message(repo: Repo, path: str) -> BinaryIO:
    return cast(BinaryIO, click.open_file(path or message_file(repo), "rb"))


def _fix(repo: Repo, output_format: str) -> list[Fixed]:
    from scarlog.authoring.repairs import repair

    fixed, notes = repair(repo)
    for one in fixed:
        if output_format == "text":
            say_labelled("fixed", "green", one.located)
        elif output_format != "json":
            note(f"fixed {one.located}")
    for text in notes:
        note(text)
    return fixed


def _update_baseline(repo: Repo) -> None:
    from scarlog.lint.baseline_update import update_baseline

    count = update_baseline(repo)
    note(f"the baseline now holds {plural(count, 'finding')}")


def _formatted(report: Report, output_format: str, show_all: bool) -> str:
    if output_format == "text":
        return as_text(report, report.run.project.snapshot, paint, fold=not show_all)
    if output_format == "sarif":
        from scarlog.lint.formats.sarif import as_sarif

        return as_sarif(report)
    from scarlog.lint.formats.machine import as_github, as_json

    formatters = {"json": as_json, "github": as_github}
    return formatters[output_format](report)


def _add_to_job_summary(report: Report, strict: bool) -> None:
    place = os.environ.get("GITHUB_STEP_SUMMARY")
    if not place:
        return
    from scarlog.lint.formats.job_summary import append_summary

    try:
        append_summary(place, report, strict)
    except OSError as error:
        note(f"the job's summary could not be written to {place}: {error.strerror}")
