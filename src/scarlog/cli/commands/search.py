import gc
import os
import re
import sys
from collections.abc import Iterator
from itertools import pairwise

import click

from scarlog.base.errors import ScarlogError
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.base.text import printable, shorten
from scarlog.cli import completion
from scarlog.cli.output import format_option, note, paint, say, say_json
from scarlog.cli.progress import Meter
from scarlog.model.lessons import KINDS, OUTCOMES
from scarlog.search.open_index import discard_index
from scarlog.search.searching import Hit, Question, search
from scarlog.vcs.repo import open_repo

SECTION = "Recall"
_KINDS = ("defect", "rule", "library", "lesson", "capture", *KINDS)
_MOST_SHOWN = 4


class _Search(click.Command):
    """Pasted text such as `-bash: ...` or `pytest -q` is a query. A mistyped long flag is still refused."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with_value = {
            name
            for p in self.params
            if isinstance(p, click.Option) and not p.is_flag
            for name in p.opts
        }
        words = [
            f" {word}" if before not in with_value and _is_pasted(word) else word
            for before, word in pairwise(["", *args])
        ]
        try:
            return super().parse_args(ctx, words)
        except click.NoSuchOption as error:
            ctx.fail(
                f"{error.format_message()} If it is part of the query, put `--` before the query."
            )


def _is_pasted(word: str) -> bool:
    return word.startswith("-") and not re.fullmatch(r"(?s)-h?|--|--\w[\w-]*(=.*)?", word)


@click.command("search", cls=_Search)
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
    "others",
    metavar="FOLDER",
    multiple=True,
    shell_complete=completion.files,
    help="Search this repository too. Repeatable.",
)
@click.option("--rebuild", is_flag=True, help="Build the index afresh.")
@format_option()
def command(
    query: tuple[str, ...],
    file: str | None,
    kinds: tuple[str, ...],
    outcome: str | None,
    limit: int,
    semantic: bool,
    others: tuple[str, ...],
    rebuild: bool,
    output_format: str,
) -> None:
    """Find defects, rules, lessons and captures.

    The query is plain words or a pasted error, with no syntax. `-` reads it from standard input.

    \b
    scarlog search invoice total differs
    scarlog search --file src/billing    what has gone wrong there, and what fixed it
    scarlog search --outcome success     the decisions that turned out well
    """
    text = sys.stdin.read(INSTRUCTION_LIMIT) if query == ("-",) else " ".join(query)
    if not (text.strip() or file is not None or kinds or outcome or rebuild):
        raise ScarlogError(
            "there is nothing to search for", "give some words, `--file`, `--kind` or `--outcome`"
        )
    here = open_repo()
    repos = {
        repo.root: repo
        for repo in [here, *(open_repo(os.path.expanduser(folder)) for folder in others)]
    }
    if file is not None:
        from scarlog.cli.paths import from_root

        file = from_root(here, file)
    for repo in repos.values() if rebuild else ():
        discard_index(repo)
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # numpy would start threads that we do not use
    answer = search(
        list(repos.values()), Question(text, limit, semantic, file, kinds, outcome or ""), Meter()
    )
    gc.freeze()  # spares the interpreter a last collection as it exits
    for remark in answer.notes:
        note(remark)
    if output_format == "json":
        say_json({"hits": [_as_data(hit) for hit in answer.hits], "total": answer.total})
    elif answer.hits:
        click.echo("\n\n".join("\n".join(_as_text(hit, here.root)) for hit in answer.hits))
        if answer.total > limit:
            say(f"\n{limit:,} of {answer.total:,}; `--limit` shows more")
    else:
        say("The index is rebuilt." if rebuild and not text else "Nothing found.")


def _as_data(hit: Hit) -> dict[str, object]:
    record = hit.record
    return {
        "id": record.id,
        "kind": record.kind,
        "path": record.path,
        "score": hit.score,
        "repo": hit.root,
        "title": record.title,
        "cause": record.cause,
        "type": record.variety,
        "status": record.status,
        "confidence": hit.confidence and round(hit.confidence, 3),
        "relations": hit.relations,
    }


def _as_text(hit: Hit, root: str) -> Iterator[str]:
    record = hit.record
    place = record.path if hit.root == root else os.path.join(hit.root, record.path)
    name = (
        place
        if record.kind in ("defect", "lesson")
        else f"{record.id} ({place or 'scarlog inbox show'})"
    )
    remarks = [record.status] if record.status else []
    remarks += [] if hit.confidence is None else [f"confidence {hit.confidence:.2f}"]
    kind = record.variety if record.kind == "lesson" and record.variety else record.kind
    yield f"{paint(kind, 'cyan')} {printable(name)}" + f" [{', '.join(remarks)}]" * bool(remarks)
    if record.title:
        yield printable(f"  {shorten(record.title, 300)}")
    for label, values in {"cause": [record.cause] if record.cause else [], **hit.relations}.items():
        if values and values != [record.title]:
            more = f"; and {len(values) - _MOST_SHOWN} more" * (len(values) > _MOST_SHOWN)
            yield printable(
                f"  {label}: {'; '.join(shorten(value, 240) for value in values[:_MOST_SHOWN])}{more}"
            )
