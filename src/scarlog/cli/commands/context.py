from collections.abc import Iterator
from typing import Any

import click

from scarlog.base.text import one_line, plural
from scarlog.cli import completion
from scarlog.cli.output import format_option, say, say_json
from scarlog.cli.paths import from_root
from scarlog.context.loading import Context, changed_since, context_for, with_ignored_instructions
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.project import Project
from scarlog.store.records.facts import substitute
from scarlog.vcs.repo import open_repo
from scarlog.vcs.work_tree import WorkTree

SECTION = "Check"
_MEASURES = ("lines", "bytes", "tokens")
_DEFECTS_SHOWN = 20


@click.command("context")
@click.argument("paths", metavar="[PATH]...", nargs=-1, shell_complete=completion.files)
@click.option(
    "--base", metavar="REV", help="Take the files that have changed since REV, committed or not."
)
@format_option()
def command(paths: tuple[str, ...], base: str | None, output_format: str) -> None:
    """Show what Claude Code loads, and the rules and past defects for some files.

    \b
    scarlog context                       what every session pays for
    scarlog context src/billing/total.py  and what this file adds
    scarlog context --base origin/main    and what this branch's files add
    """
    tree = WorkTree(open_repo())
    files = [from_root(tree.repo, path) for path in paths]
    files += changed_since(tree, base) if base is not None else []
    project = with_ignored_instructions(tree, files)
    data = _as_data(project, files, context_for(project, files))
    for source in data["launch"]["sources"] + data["on_demand"]["sources"]:
        if source["path"] not in tree:
            source["ignored"] = True
    project.cache.save()
    if output_format == "json":
        say_json(data)
    else:
        say("\n".join(_as_text(data, bool(paths) or base is not None)))


def _as_data(project: Project, files: list[str], context: Context) -> dict[str, Any]:
    rules = [
        {
            "id": rule.id,
            "path": rule.path,
            "line": rule.line,
            "text": substitute(rule.sentence, project.facts),
        }
        for rule in context.rules
    ]
    defects = [
        {
            "id": d.id,
            "path": d.path,
            "title": d.summary,
            "mechanism": d.mechanism,
            "cause": d.cause,
            "fix": d.fix,
        }
        for d in context.defects
    ]
    return {
        "launch": {**_sizes(context.launch), "budget": project.settings.budget.launch_bytes},
        "files": files,
        "on_demand": _sizes(context.on_demand),
        "rules": rules,
        "defects": defects,
        "unreadable": project.unreadable_paths,
    }


def _sizes(files: list[InstructionFile]) -> dict[str, Any]:
    sources = [
        {"path": file.path, **{name: getattr(file.document, name) for name in _MEASURES}}
        for file in files
    ]
    return {
        **{name: sum(source[name] for source in sources) for name in _MEASURES},
        "sources": sources,
    }


def _as_text(data: dict[str, Any], for_files: bool) -> Iterator[str]:
    yield from _table(
        f"At launch (the budget is {data['launch']['budget']:,} bytes)", data["launch"]
    )
    if for_files:
        yield from _table(
            f"\nOn demand, for {plural(len(data['files']), 'path')}", data["on_demand"]
        )
        yield "\nRules" if data["rules"] else "\nNo YAML rule applies."
        yield from (f"  {rule['id']}: {rule['text']}" for rule in data["rules"])
        yield "\nPast defects" if data["defects"] else "\nNo defect is logged there."
        for defect in data["defects"][:_DEFECTS_SHOWN]:
            yield f"  {defect['path']} ({defect['mechanism']}): {defect['title']}"
            yield f"    cause: {one_line(defect['cause'])}\n    fix: {one_line(defect['fix'])}"
        if len(data["defects"]) > _DEFECTS_SHOWN:
            yield f"  and {len(data['defects']) - _DEFECTS_SHOWN:,} older ones, which `--format json` lists"
    if data["unreadable"]:
        yield f"\nNot counted, because they are unreadable: {', '.join(data['unreadable'])}"


def _table(title: str, sizes: dict[str, Any]) -> Iterator[str]:
    if not sizes["sources"]:
        yield f"{title}: nothing"
        return
    yield f"{title}\n{'lines':>8}{'bytes':>10}{'~tokens':>10}"
    for row in [*sizes["sources"], {**sizes, "path": "total"}]:
        aside = " (git ignores it, so the budget does not count it)" if row.get("ignored") else ""
        yield f"{row['lines']:>8,}{row['bytes']:>10,}{row['tokens']:>10,}  {row['path']}{aside}"
