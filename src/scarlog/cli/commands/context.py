from typing import Any

import click

from scarlog.base.printable import printable_line
from scarlog.base.text import one_line, plural
from scarlog.cli import completion
from scarlog.cli.options import format_option
from scarlog.cli.paths import from_root
from scarlog.cli.printing import fix_line, note, say, say_json
from scarlog.cli.progress import Meter
from scarlog.context.summary import summarise_context
from scarlog.vcs.repo import open_repo

SECTION = "Check"
_DEFECTS_SHOWN = 20
_REPEATS_SHOWN = 5
_OF_A_REPEAT = 3
_FIXES_SHOWN = 8


@click.command("context")
@click.argument("paths", metavar="[PATH]...", nargs=-1, shell_complete=completion.files)
@click.option(
    "--base", metavar="REV", help="Take the files that have changed since REV, committed or not."
)
@format_option()
def command(paths: tuple[str, ...], base: str | None, output_format: str) -> None:
    """Show what Claude Code loads, and the rules, defects and old fixes of some files.

    \b
    scarlog context                       what every session pays for
    scarlog context src/billing/total.py  and what this file adds
    scarlog context --base origin/main    and what this branch's files add
    """
    repo = open_repo()
    data = summarise_context(repo, [from_root(repo, path) for path in paths], base, Meter())
    for gap in data["missing"]:
        note(gap)
    if output_format == "json":
        say_json(data)
        return
    _say_sizes(f"At launch (the budget is {data['launch']['budget']:,} bytes)", data["launch"])
    if paths or base is not None:
        _say_sizes(f"\nOn demand, for {plural(len(data['files']), 'path')}", data["on_demand"])
        _say_rules(data["rules"])
        _say_defects(data["defects"])
        _say_old_fixes(data["repeats"], data["fixes"])
    if data["unreadable"]:
        say(f"\nNot counted, because they are unreadable: {', '.join(data['unreadable'])}")


def _say_sizes(title: str, sizes: dict[str, Any]) -> None:
    if not sizes["sources"]:
        say(f"{title}: nothing")
        return
    say(title)
    say(f"{'lines':>8}{'bytes':>10}{'~tokens':>10}")
    for row in [*sizes["sources"], {**sizes, "path": "total"}]:
        line = f"{row['lines']:>8,}{row['bytes']:>10,}{row['tokens']:>10,}  {row['path']}"
        if row.get("ignored"):
            line += " (git ignores it, so the budget does not count it)"
        say(line)


def _say_rules(rules: list[dict[str, Any]]) -> None:
    say("\nRules" if rules else "\nNo YAML rule applies.")
    for rule in rules:
        say(f"  {rule['id']}: {rule['text']}")


def _say_old_fixes(repeats: list[dict[str, Any]], fixes: list[dict[str, str]]) -> None:
    """Those of the repeats come first, since they tell what tends to go wrong."""
    if not fixes:
        return
    say(f"\n{plural(len(fixes), 'fix', 'fixes')} in git's history, with their own subjects")
    lines = {fix["commit"]: fix_line(fix["commit"], fix["date"], fix["subject"]) for fix in fixes}
    for repeat in repeats[:_REPEATS_SHOWN]:
        place = printable_line(repeat["files"][0])
        say(f"  again and again: {repeat['topic']} ({len(repeat['commits'])} fixes in {place})")
        for commit in [commit for commit in repeat["commits"] if commit in lines][:_OF_A_REPEAT]:
            say(f"    {lines.pop(commit)}")
    for line in list(lines.values())[:_FIXES_SHOWN]:
        say(f"  {line}")
    if len(lines) > _FIXES_SHOWN:
        say(f"  and {len(lines) - _FIXES_SHOWN:,} older ones, which `--format json` lists")


def _say_defects(defects: list[dict[str, Any]]) -> None:
    say("\nPast defects" if defects else "\nNo defect is logged there.")
    for defect in defects[:_DEFECTS_SHOWN]:
        say(f"  {defect['path']} ({defect['mechanism']}): {defect['title']}")
        say(f"    cause: {one_line(defect['cause'])}")
        say(f"    fix: {one_line(defect['fix'])}")
    if len(defects) > _DEFECTS_SHOWN:
        say(f"  and {len(defects) - _DEFECTS_SHOWN:,} older ones, which `--format json` lists")
