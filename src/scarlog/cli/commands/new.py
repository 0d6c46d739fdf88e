import os

import click

from scarlog.authoring.entries import (
    Logged,
    answer_fault,
    entry_text,
    log_defect,
    similar_mechanisms,
)
from scarlog.authoring.places import from_the_root
from scarlog.authoring.suggestions import suggest
from scarlog.base.cache import digest
from scarlog.base.errors import ScarlogError
from scarlog.base.files import write_private
from scarlog.base.text import lines_of, listing, shell_word
from scarlog.cli import completion
from scarlog.cli.output import as_sentence, flag_of, note, note_credentials, on_terminal, say
from scarlog.cli.paths import from_root, usable_here
from scarlog.credentials.scan import mask
from scarlog.model.records import DEFECT_FIELDS
from scarlog.store.project import Project, working_project
from scarlog.store.records.defects import FIELD_HELP, LIST_FIELDS
from scarlog.vcs.repo import open_repo

SECTION = "Record"
_HINT = "#: "


def _help(name: str, more: str = "") -> str:
    return as_sentence(FIELD_HELP[name]) + more


@click.command("new")
@click.option("--title", help="The bug in a few words.")
@click.option("--found-by", help=_help("found_by"))
@click.option(
    "--where", multiple=True, shell_complete=completion.files, help=_help("where", " Repeatable.")
)
@click.option("--mechanism", shell_complete=completion.mechanisms, help=_help("mechanism"))
@click.option("--blast-radius", help=_help("blast_radius"))
@click.option("--cause", help=_help("cause"))
@click.option("--fix", help=_help("fix"))
@click.option(
    "--pinned-by",
    multiple=True,
    shell_complete=completion.files,
    help=_help("pinned_by", " Repeatable."),
)
@click.option("--date", help="When it was fixed. By default, today.")
@click.option("--trigger", help="The error text that the bug showed.")
@click.option(
    "--tags", "--tag", multiple=True, metavar="WORD", help="A word to find it by. Repeatable."
)
@click.option(
    "--broke",
    multiple=True,
    metavar="ID",
    shell_complete=completion.rules,
    help="A rule that this bug broke. Repeatable.",
)
@click.option("--beside", is_flag=True, help="Save the entry next to the fixed file.")
@click.option("--edit", is_flag=True, help="Fill in the entry in your editor.")
def command(beside: bool, edit: bool, **given: str | tuple[str, ...] | None) -> str:
    """Log a fixed bug, and print the path of its entry.

    On a terminal it asks for what the flags leave out, and suggests `where` and `pinned_by` from the staged change.

    \b
    scarlog new --title 'PDF total differs' --found-by 'a customer' --where src/total.py:41 \\
      --mechanism one-fact-two-places --blast-radius '17 of 36 invoices' \\
      --cause 'the PDF and the screen each worked out the total' --fix 'both call invoice_total()' \\
      --pinned-by tests/test_total.py::test_pdf_matches_screen
    """
    project = working_project(open_repo())
    answers = {
        name: [value] if isinstance(value, str) else list(value)
        for name, value in given.items()
        if value
    }
    answers = _rooted(project, answers)
    missing = [name for name in DEFECT_FIELDS if name not in answers]
    suggested = suggest(project.repo) if {"where", "pinned_by"} & set(missing) else {}
    folder = from_root(project.repo, ".") if beside else None
    if edit:
        logged = _through_editor(project, {**suggested, **answers}, folder)
    else:
        if missing and not on_terminal():
            raise _missing_flags(missing, suggested)
        if missing:
            answers = _rooted(project, _ask(project, answers, suggested))
        logged = log_defect(project, entry_text(answers), folder)
    note_credentials(answers)
    for text in logged.notes:
        note(text)
    say(usable_here(project.repo, logged.path))
    return logged.path


def _rooted(project: Project, answers: dict[str, list[str]]) -> dict[str, list[str]]:
    places = [name for name in LIST_FIELDS if name in answers]
    return answers | {
        name: [from_the_root(project.snapshot, text) for text in answers[name]] for name in places
    }


def _missing_flags(missing: list[str], suggested: dict[str, list[str]]) -> ScarlogError:
    flags = {name: flag_of(name) for name in missing}
    rows = [f"  {flag:<16}{FIELD_HELP[name]}" for name, flag in flags.items()]
    offers = [
        f"{flag} {shell_word(value)}"
        for name, flag in flags.items()
        for value in suggested.get(name, ())
    ]
    remedy = (
        f"your change suggests {' '.join(offers)}"
        if offers
        else "pass them, or run it on a terminal to be asked"
    )
    return ScarlogError("\n".join([f"the entry needs {listing(flags.values())}:", *rows]), remedy)


def _ask(
    project: Project, given: dict[str, list[str]], suggested: dict[str, list[str]]
) -> dict[str, list[str]]:
    answers = dict(given)
    if "title" not in answers:
        title = click.prompt("title (the bug in a few words)", "", show_default=False, err=True)
        answers["title"] = [title] if title else []
    for name in [name for name in DEFECT_FIELDS if name not in answers]:
        default = next(iter(suggested.get(name, ())), None)
        while fault := answer_fault(
            name, [text := click.prompt(f"{name} ({FIELD_HELP[name]})", default, err=True)]
        ):
            note(fault)
        for known in similar_mechanisms(project, text) if name == "mechanism" else ():
            if click.confirm(f"Is it the same shape as `{known}`?", err=True):
                text = known
                break
        answers[name] = [text]
    return answers


def _through_editor(project: Project, answers: dict[str, list[str]], folder: str | None) -> Logged:
    if not (on_terminal() or os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        raise ScarlogError("there is no terminal to open an editor on", "pass the fields as flags")
    hints = [f"{name}: {text}" for name, text in FIELD_HELP.items()]
    if known := list(filter(None, project.by_mechanism)):
        hints.append(f"mechanisms so far: {', '.join(known[:40])}")
    draft = ("" if answers.get("title") else "title:\n") + entry_text(answers)
    try:
        edited = click.edit(
            "".join(f"{_HINT}{hint}\n" for hint in hints) + draft, extension=".yaml"
        )
    except click.ClickException as error:
        raise ScarlogError(error.message, "set EDITOR to an editor that works") from None
    if edited is None:
        raise ScarlogError("the entry was not saved in the editor, so nothing was written")
    note_credentials(edited)
    text = "".join(
        line
        for line in lines_of(mask(edited))
        if not line.startswith(_HINT) and line.strip() != "title:"
    )
    try:
        return log_defect(project, text, folder)
    except ScarlogError as error:
        path = project.repo.local("drafts", f"{digest(text)[:8]}.yaml")
        write_private(path, text.encode())
        remedy = f"{error.remedy}. Your text is in {path}: mend it, and move it into {project.layout.defects}/"
        raise ScarlogError(error.message, remedy) from None
