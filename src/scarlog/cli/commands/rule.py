from typing import Any

import click

from scarlog.authoring.replacing import origin_of
from scarlog.authoring.rules import (
    CONFLICT,
    DUPLICATE,
    SAME_NEVER,
    SIMILAR,
    NewRule,
    Refused,
    add_rule,
)
from scarlog.base.layout import YAML_ENDINGS
from scarlog.base.text import shell_word, shorten
from scarlog.cli import completion
from scarlog.cli.options import defect_option, format_option, paths_option, rule_id_option
from scarlog.cli.paths import from_root
from scarlog.cli.printing import note_credentials, refuse, say, say_added, say_json
from scarlog.credentials.scan import redact
from scarlog.lint.compare.nearest import rules_with_candidates
from scarlog.lint.compare.statements import Statement
from scarlog.model.findings import Place
from scarlog.store.project import working_project
from scarlog.vcs.repo import Repo, open_repo

SECTION = "Record"
_TEXT_WIDTH = 160
_PROBLEMS = {
    DUPLICATE: "this rule has a home already, at",
    SAME_NEVER: 'this "never" has a home already, at',
    SIMILAR: "this rule has a home already, in other words, at",
    CONFLICT: "this rule contradicts",
}


@click.group("rule")
def command() -> None:
    """Add a rule (never X, always Y, because Z), or give one a guard.

    To change or remove one, edit rules/AREA.yaml and run `scarlog render`.
    `scarlog search --kind rule` lists them.
    """


@command.command("add")
@click.argument("area", shell_complete=completion.areas)
@click.option("--never", required=True, help="What must not be done.")
@click.option("--always", required=True, help="What to do instead.")
@click.option("--because", required=True, help="What went wrong, or would.")
@defect_option("The entry that taught it. Repeatable.")
@click.option("--case", default="", help="What happened, where there is no entry.")
@paths_option
@rule_id_option
@click.option(
    "--tags",
    "--tag",
    metavar="WORD",
    multiple=True,
    help="A word that brings the rule up. Repeatable.",
)
@click.option(
    "--distinct",
    metavar="WHY",
    help="Add it although it resembles or contradicts a rule, and record why.",
)
@click.option(
    "--replace",
    metavar="FILE:LINE",
    help="The hand-written rule whose place it takes. Its words become the case.",
)
def add(replace: str | None, **fields: Any) -> None:
    """Add a rule to rules/AREA.yaml unless it has a home already, and render.

    \b
    scarlog rule add billing --paths 'src/billing/**' \\
      --never 'store money as a float' --always 'store integer cents' \\
      --because 'rounding put 17 of 36 invoices out' --defect 2026-11-02-invoice-total-k3f9
    """
    repo = open_repo()
    added = add_rule(repo, NewRule(**fields), _place(repo, replace) if replace else None)
    if isinstance(added, Refused):
        refuse(_refusal(added, is_replacing=bool(replace)))
    say_added(added)
    note_credentials(fields.values())


@command.command("enforce")
@click.argument("rule_id", metavar="ID", shell_complete=completion.rules)
@click.option("--content", metavar="RE", help="A regex for a line that must not be added.")
@click.option("--ast", metavar="PATTERN", help="An ast-grep pattern for code that must not be.")
@click.option("--command", metavar="RE", help="A regex for a command that must not be run.")
@click.option("--edit", metavar="GLOB", help="The files that must not be changed.")
@click.option(
    "--except",
    "excepted",
    metavar="GLOB",
    multiple=True,
    help="Files where the guard does not hold. Repeatable.",
)
@click.option("--dry-run", is_flag=True, help="Try the guard, and write nothing.")
@format_option()
def enforce_rule(
    rule_id: str, excepted: tuple[str, ...], dry_run: bool, output_format: str, **given: str | None
) -> None:
    """Try a guard against the rule's own bugs, and write it if it holds.

    A guard on code has to fire before a fix that the rule cites, and be silent on what the fix
    wrote. Without a pattern, it proposes some.

    \b
    scarlog rule enforce money-in-cents
    scarlog rule enforce money-in-cents --content 'float\\(.*price'
    """
    from scarlog.cli import enforce_text
    from scarlog.enforcing.run import enforce, propose
    from scarlog.enforcing.trial import Pattern

    patterns = [Pattern(kind, text, excepted) for kind, text in given.items() if text is not None]
    if len(patterns) > 1:
        raise click.UsageError("give one of --content, --ast, --command and --edit")
    if patterns:
        outcome = enforce(open_repo(), rule_id, patterns[0], dry_run)
    else:
        outcome = propose(open_repo(), rule_id, excepted)
    ruling = outcome.ruling
    if output_format == "json":
        say_json(enforce_text.as_data(outcome))
    elif not patterns:
        enforce_text.say_proposals(rule_id, outcome)
    elif ruling.accepted:
        enforce_text.say_accepted(patterns[0].kind, outcome)
    enforce_text.say_notes(outcome)
    if patterns and not ruling.accepted:
        refuse(f"error: the guard is refused, since {ruling.reason}\n  help: {ruling.remedy}")


@command.command("similar")
@click.argument("files", nargs=-1, shell_complete=completion.files)
@click.option("--semantic", is_flag=True, help="Also compare by meaning, as `check` does.")
@format_option()
def similar(files: tuple[str, ...], semantic: bool, output_format: str) -> None:
    """List up to three statements that may repeat each rule, for you to judge.

    `check` reports only what is likely. Most of these are not the same rule, but few repeats are
    missing from them. Name files to list only their rules.
    """
    repo = open_repo()
    found = rules_with_candidates(repo, [from_root(repo, file) for file in files], semantic)
    if output_format == "json":
        rows = [{**_row(rule), "candidates": [_row(*one) for one in near]} for rule, near in found]
        say_json({"rules": rows})
        return
    shown: set[tuple[str, str]] = set()
    for rule, near in found:
        new = [one.statement for one in near if (one.statement.where, rule.where) not in shown]
        shown.update((rule.where, other.where) for other in new)
        if new:
            say(f"{rule.where}: {shorten(rule.text, _TEXT_WIDTH)}")
        for other in new:
            say(f"  ~ {other.where}: {shorten(other.text, _TEXT_WIDTH)}")
    if not found:
        say("No rule resembles another statement.")


def _row(statement: Statement, score: float | None = None) -> dict[str, object]:
    row = {"path": statement.path, "line": statement.line, "text": statement.text}
    return row if score is None else {**row, "score": score}


@command.command("origin")
@click.argument("place", metavar="FILE:LINE")
def origin(place: str) -> None:
    """Show the commit that first wrote a hand-written rule. It may give the reason."""
    repo = open_repo()
    path, line, *_ = _place(repo, place)
    commit = origin_of(working_project(repo), path, line)
    if commit is None:
        say("No commit holds this text yet.")
    else:
        say(f"{commit.id[:12]}\n\n{redact(commit.message).strip()}")


def _place(repo: Repo, typed: str) -> Place:
    path, _, line = typed.rpartition(":")
    if not path or not line.isdecimal() or len(line) > 9:
        raise click.UsageError(f"`{typed}` is not a file and a line, such as CLAUDE.md:12")
    return Place(from_root(repo, path), int(line))


def _refusal(refused: Refused, is_replacing: bool) -> str:
    lines = []
    hand_written = []
    for check, places in refused.homes.items():
        hand_written += [place for place in places if not place.path.endswith(YAML_ENDINGS)]
        homes = ", ".join(f"{place.path}:{place.line}" for place in places)
        lines.append(f"error: {_PROBLEMS[check]} {homes}")
    remedy = "  help: edit it there, or remove it there first"
    if len(hand_written) == 1 and not is_replacing:
        path, line, *_ = hand_written[0]
        remedy = f"  help: to take its place, add `--replace {shell_word(path)}:{line}`"
    if DUPLICATE not in refused.homes:
        remedy += "; if they are different rules, add `--distinct 'how they differ'`"
    return "\n".join([*lines, remedy])
