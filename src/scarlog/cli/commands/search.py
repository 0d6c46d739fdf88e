import os
import re
import sys
from collections.abc import Iterator
from itertools import pairwise

import click

from scarlog.base.errors import ScarlogError
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.base.printable import printable, printable_line
from scarlog.base.system_text import from_system, to_system
from scarlog.base.text import shorten
from scarlog.cli import completion
from scarlog.cli.options import format_option
from scarlog.cli.paths import from_root
from scarlog.cli.printing import fix_line, note, paint, say, say_json
from scarlog.cli.progress import Meter
from scarlog.model.lessons import KINDS, OUTCOMES
from scarlog.search.old_fixes import CommitHit
from scarlog.search.searching import Answer, Question, SearchHit, search
from scarlog.vcs.repo import open_repo

SECTION = "Recall"
_KINDS = ("defect", "rule", "library", "lesson", "capture", *KINDS)
_VALUES_SHOWN = 4
_TITLE_WIDTH = 300
_VALUE_WIDTH = 240
_FLAG = (
    r"(?s)-h?"  # `-` for standard input, and `-h`
    r"|--"
    r"|--\w[\w-]*(=.*)?"  # `--name` and `--name=value`
)


class _SearchCommand(click.Command):
    """Pasted text such as `-bash: ...` is a query. A mistyped long flag is still refused."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        take_a_value = set()
        for parameter in self.params:
            if isinstance(parameter, click.Option) and not parameter.is_flag:
                take_a_value.update(parameter.opts)
        words = []
        for previous, word in pairwise(["", *args]):
            if previous not in take_a_value and _is_pasted(word):
                word = f" {word}"  # with a space in front, click does not take it for a flag
            words.append(word)
        try:
            return super().parse_args(ctx, words)
        except click.NoSuchOption as error:
            remedy = "If it is part of the query, put `--` before the query."
            ctx.fail(f"{error.format_message()} {remedy}")


def _is_pasted(word: str) -> bool:
    return word.startswith("-") and not re.fullmatch(_FLAG, word)


@click.command("search", cls=_SearchCommand)
@click.argument("query", nargs=-1)
@click.option(
    "--file",
    metavar="PATH",
    shell_complete=completion.files,
    help="Only what concerns this file or folder.",
)
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(_KINDS),
    metavar="KIND",
    multiple=True,
    help=f"Only this kind: {', '.join(_KINDS)}. Repeatable.",
)
@click.option(
    "--outcome", type=click.Choice(OUTCOMES), help="Only the decisions that turned out so."
)
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=10,
    metavar="N",
    help="How many hits to show. By default, 10.",
)
@click.option(
    "--semantic", is_flag=True, help="Also match by meaning. It needs the extra scarlog[semantic]."
)
@click.option(
    "--repo",
    "other_folders",
    metavar="FOLDER",
    multiple=True,
    shell_complete=completion.files,
    help="Search this repository too. Repeatable.",
)
@click.option("--rebuild", is_flag=True, help="Build the index again from nothing.")
@format_option()
def command(
    query: tuple[str, ...],
    file: str | None,
    kinds: tuple[str, ...],
    outcome: str | None,
    limit: int,
    semantic: bool,
    other_folders: tuple[str, ...],
    rebuild: bool,
    output_format: str,
) -> None:
    """Find defects, rules, lessons, captures and the fixes in git's history.

    The query is plain words or a pasted error, with no syntax. `-` reads it from standard input.

    \b
    scarlog search invoice total differs
    scarlog search --file src/billing    what has gone wrong there, and what fixed it
    scarlog search --outcome success     the decisions that turned out well
    """
    text = sys.stdin.read(INSTRUCTION_LIMIT) if query == ("-",) else " ".join(query)
    if not (text.strip() or file is not None or kinds or outcome or rebuild):
        remedy = "give some words, `--file`, `--kind` or `--outcome`"
        raise ScarlogError("there is nothing to search for", remedy)
    here = open_repo()
    others = [open_repo(os.path.expanduser(to_system(folder))) for folder in other_folders]
    if file is not None:
        file = from_root(here, file)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start threads we do not use
    question = Question(text, limit, semantic, file, kinds, outcome or "", with_old_fixes=True)
    answer = search([here, *others], question, Meter(), rebuild)
    for remark in answer.notes:
        note(remark)
    if output_format == "json":
        commits = list(map(_commit_as_data, answer.commits))
        say_json(
            {"hits": list(map(_as_data, answer.hits)), "total": answer.total, "commits": commits}
        )
    elif answer.hits or answer.commits:
        _say_hits(answer, here.root)
        _say_commits(answer, here.root)
    elif rebuild and not text:
        say("The index is rebuilt.")
    else:
        say("Nothing found.")


def _as_data(hit: SearchHit) -> dict[str, object]:
    record = hit.record
    return {
        "id": record.id,
        "kind": record.kind,
        "path": record.path,
        "score": hit.score,
        "repo": "" if hit.is_personal else from_system(hit.root),
        "personal": hit.is_personal,
        "title": record.title,
        "cause": record.cause,
        "type": record.variety,
        "status": record.status,
        "confidence": hit.confidence and round(hit.confidence, 3),
        "relations": hit.relations,
    }


def _commit_as_data(hit: CommitHit) -> dict[str, object]:
    fields = {"commit": hit.commit, "date": hit.day, "subject": hit.subject, "files": hit.files}
    return {**fields, "score": hit.score, "repo": from_system(hit.root)}


def _say_commits(answer: Answer, root: str) -> None:
    if answer.commits:
        say("\n" * bool(answer.hits) + "Fixes in git's history")
    for hit in answer.commits:
        folder = "" if hit.root == root else f"{from_system(hit.root)}: "
        say(f"  {fix_line(hit.commit, hit.day, hit.subject)}")
        say(printable_line(f"    {folder}{', '.join(hit.files[:_VALUES_SHOWN])}"))


def _say_hits(answer: Answer, root: str) -> None:
    if not answer.hits:
        return
    blocks = []
    for hit in answer.hits:
        blocks.append("\n".join([_heading(hit, root), *map(printable, _details(hit))]))
    click.echo("\n\n".join(blocks))
    if answer.total > len(answer.hits):
        say(f"\n{len(answer.hits):,} of {answer.total:,}; `--limit` shows more")


def _heading(hit: SearchHit, root: str) -> str:
    record = hit.record
    name = record.path
    if hit.root != root:
        name = os.path.join(from_system(hit.root), record.path)
    if record.kind not in ("defect", "lesson"):  # their file's name is their id
        name = f"{record.id} ({name or 'scarlog inbox show'})"
    kind = record.kind
    if kind == "lesson":
        kind = record.variety or kind
    remarks = [record.status] if record.status else []
    if hit.is_personal:
        remarks.append("personal")
    if hit.confidence is not None:
        remarks.append(f"confidence {hit.confidence:.2f}")
    if remarks:
        name += f" [{', '.join(remarks)}]"
    return f"{paint(kind, 'cyan')} {printable(name)}"


def _details(hit: SearchHit) -> Iterator[str]:
    record = hit.record
    if record.title:
        yield f"  {shorten(record.title, _TITLE_WIDTH)}"
    rows = {"cause": [record.cause], **hit.relations}
    for label, values in rows.items():
        if not any(values) or values == [record.title]:
            continue
        shown = [shorten(value, _VALUE_WIDTH) for value in values[:_VALUES_SHOWN]]
        if len(values) > _VALUES_SHOWN:
            shown.append(f"and {len(values) - _VALUES_SHOWN} more")
        yield f"  {label}: {'; '.join(shown)}"
