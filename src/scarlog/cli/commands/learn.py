from collections.abc import Callable
from typing import Any

import click

from scarlog.base.errors import ScarlogError
from scarlog.base.system_text import from_system, to_system
from scarlog.base.text import flag_of, listing
from scarlog.cli import completion
from scarlog.cli.options import as_sentence, defect_option, paths_option, rule_id_option
from scarlog.cli.paths import usable_here
from scarlog.cli.printing import note, note_credentials, refuse, say, say_added
from scarlog.lessons import learning
from scarlog.lessons.collection import lesson_from_fields, validated
from scarlog.lessons.personal import is_personal
from scarlog.model.lessons import CONTEXT, FIELD_HELP, KINDS, OUTCOMES, known_kind
from scarlog.store.named_files import read_named_file, read_standard_input
from scarlog.store.records.lesson_edit import template
from scarlog.vcs.repo import Repo, open_repo

SECTION = "Recall"


@click.group("learn")
def command() -> None:
    """Save a lesson, or record what became of one."""


def _field_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """A decorator that adds a flag for each field of any kind of lesson."""
    helps = dict(FIELD_HELP)
    for name in CONTEXT:
        helps[name] = f"the {name} that it holds for"
    for name, text in reversed(helps.items()):  # the last decorator gives the first flag
        add_option = click.option(flag_of(name), multiple=True, help=as_sentence(text))
        function = add_option(function)
    return function


@command.command("add")
@click.argument("kind", required=False)
@click.option(
    "--file",
    metavar="PATH",
    shell_complete=completion.files,
    help="Take the lesson from a filled-in template; `-` is standard input.",
)
@click.option("--title", help="The lesson in a few words.")
@_field_options
@click.option("--outcome", type=click.Choice(OUTCOMES), help="How a decision turned out.")
@click.option(
    "--where",
    metavar="PATH",
    multiple=True,
    shell_complete=completion.files,
    help="A file or folder that it concerns. Opening that brings it up.",
)
@defect_option("An entry that it follows from.")
@click.option(
    "--tags",
    "--tag",
    metavar="WORD",
    multiple=True,
    help="A word that brings it up in a prompt, and in a search.",
)
@click.option(
    "--scores",
    metavar="NAME=N,...",
    multiple=True,
    help="Your scores for the quality gate, from 0 to 1.",
)
@click.option("--force", is_flag=True, help="Keep it whatever the gate says.")
@click.option(
    "--personal",
    is_flag=True,
    help="Keep it in your own data folder: it comes up in every repository, and enters none.",
)
def add(
    kind: str | None,
    file: str | None,
    scores: tuple[str, ...],
    force: bool,
    personal: bool,
    **given: Any,
) -> str:
    """Save a lesson that passes the quality gate, and print its path.

    `scarlog learn template` lists each kind's fields. A field's flag can be repeated. A lesson that
    is much like one of its kind is merged into that one. A bug that was fixed in this repository
    belongs in `scarlog new`. A user-correction needs no scores.

    \b
    scarlog learn add workaround --title 'No inotify on the shared folder' \\
      --limitation 'the VM passes on no file events' --approach 'set WATCHPACK_POLLING=true' \\
      --until 'the VM moves to virtiofs' \\
      --scores non_obvious=0.9,time_spent=0.7,root_cause_depth=0.8 \\
      --scores recurrence=0.9,transferability=0.6,specificity=0.9,actionability=1
    """
    fields = _given_fields(given)
    text = ""
    if file and fields:
        remedy = "put them in the file"
        raise ScarlogError("`--file` cannot be combined with flags for fields", remedy)
    if file:
        text = _read_file_or_stdin(file)
        lesson = validated(text, file)
    elif kind:
        lesson = lesson_from_fields(kind, fields)
    else:
        remedy = f"choose {listing(KINDS, 'or')}"
        raise ScarlogError("name the kind of lesson, or a `--file`", remedy)
    if kind and known_kind(kind) != lesson.kind:
        remedy = "leave the kind out"
        raise ScarlogError(f"the file holds a lesson of the kind {lesson.kind}", remedy)

    if personal:
        learnt = learning.learn_personal(_repo_if_any(), lesson, scores, force)
    else:
        learnt = learning.learn(open_repo(), lesson, scores, force)
    if isinstance(learnt, str):  # the quality gate's reason
        refuse(f"the lesson was not kept: {learnt}")
    note_credentials([text, *fields.values()])
    for remark in learnt.notes:
        note(remark)
    path = learnt.lesson.path
    say(path if personal else usable_here(open_repo(), path))
    return path  # for `inbox accept`


def _repo_if_any() -> Repo | None:
    try:
        return open_repo()
    except ScarlogError:
        return None


def _repo_for(name: str) -> Repo | None:
    """A personal lesson can be changed outside any repository too."""
    return _repo_if_any() if is_personal(name, project_paths=[]) else open_repo()


def _read_file_or_stdin(file: str) -> str:
    if file == "-":
        return read_standard_input()
    return read_named_file(to_system(file))


def _given_fields(flags: dict[str, Any]) -> dict[str, Any]:
    fields = {}
    for name, value in flags.items():
        if value:
            fields[name] = list(value) if isinstance(value, tuple) else value
    return fields


@command.command("template")
@click.argument("kind", required=False)
def show_template(kind: str | None) -> None:
    """Print a kind's template, for `learn add --file`, or list the kinds."""
    if kind:
        say(template(known_kind(kind)).rstrip("\n"))
        return
    for name, shape in KINDS.items():
        flags = []
        for field in shape.fields:
            is_needed = field in shape.required or field == shape.cause
            flags.append(flag_of(field) if is_needed else f"[{flag_of(field)}]")
        say(f"{name:<21}{' '.join(flags)}")
    say(
        "\nAny kind may have --title, --framework, --version, --environment, --where, --defect "
        "and --tags."
    )


@command.command("outcome")
@click.argument("name", metavar="ID", shell_complete=completion.lessons)
@click.argument("outcome", type=click.Choice(OUTCOMES))
@click.option("--result", default="", help="What happened, to keep in the lesson.")
def record_outcome(name: str, outcome: str, result: str) -> None:
    """Record that following a lesson worked or failed, or how a decision turned out."""
    lesson, confidence = learning.record_outcome(_repo_for(name), name, outcome, result)
    if confidence is None:
        note(f"the local state is read-only, so this does not change the confidence of {lesson.id}")
    else:
        say(f"{lesson.id}: {outcome}; its confidence is now {confidence:.2f}")


@command.command("deprecate")
@click.argument("name", metavar="ID", shell_complete=completion.lessons)
@click.option("--why", required=True, help="What has changed.")
def deprecate(name: str, why: str) -> None:
    """Stop offering a lesson. It can still be searched."""
    lesson = learning.deprecate(_repo_for(name), name, why)
    say(f"deprecated {lesson.path}")


@command.command("promote")
@click.argument("name", metavar="ID", shell_complete=completion.lessons)
@click.argument("area", shell_complete=completion.areas)
@click.option(
    "--never", default="", help="What must not be done. By default, a correction's `original`."
)
@click.option("--always", default="", help="What to do instead. By default, the lesson's remedy.")
@click.option("--because", default="", help="By default, the lesson's root cause.")
@paths_option
@rule_id_option
@click.option(
    "--library",
    is_flag=False,
    flag_value="",
    metavar="[FOLDER]",
    help="Put it in this topic of the library.",
)
def promote(name: str, library: str | None, **fields: Any) -> None:
    """Make a lesson a rule of AREA, or of the library's topic AREA.

    `--library` writes to the folder that the settings name, or with `--library=FOLDER` to a clone
    of the library. A clause that the lesson does not give as a plain order is asked for.
    """
    from scarlog.authoring.rules import NewRule, Refused
    from scarlog.lessons.promotion import to_library, to_rule

    repo = open_repo()
    rule = NewRule(**fields)
    if library is not None:
        place = to_library(repo, name, rule, library)
        say(f"added the rule to {from_system(place)}")
        note("commit it there, then run `scarlog library sync` here")
        return
    added = to_rule(repo, name, rule)
    if isinstance(added, Refused):
        homes = []
        for check, places in added.homes.items():
            homes += [f"{place.path}:{place.line} ({check})" for place in places]
        refuse(
            f"error: the rule repeats or contradicts {listing(homes)}\n"
            "  help: edit it there, and deprecate the lesson"
        )
    say_added(added)
