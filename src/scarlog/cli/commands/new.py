import os

import click

from scarlog.authoring.entries import (
    Answers,
    answer_fault,
    entry_text,
    log_defect,
    similar_mechanisms,
    with_paths_from_root,
)
from scarlog.authoring.entry_editing import log_edited_entry, text_to_edit
from scarlog.base.errors import ScarlogError
from scarlog.base.text import flag_of, listing, shell_word, shorten
from scarlog.cli import completion
from scarlog.cli.options import as_sentence
from scarlog.cli.paths import from_root, usable_here
from scarlog.cli.printing import note, note_credentials, on_terminal, say
from scarlog.lint.fixes.known_fields import fields_from_pending_change
from scarlog.model.defects import DEFECT_FIELDS, DEFECT_HELP, LIST_FIELDS
from scarlog.store.project import Project, working_project
from scarlog.vcs.repo import open_repo

SECTION = "Record"


def _help(name: str, more: str = "") -> str:
    return as_sentence(DEFECT_HELP[name]) + more


@click.command("new")
@click.option(
    "--from", "revision", metavar="REV", help="Fill in what this commit, an old fix, shows."
)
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
def command(
    revision: str | None, beside: bool, edit: bool, **given: str | tuple[str, ...] | None
) -> str:
    """Log a fixed bug, and print the path of its entry.

    On a terminal it asks for what the flags leave out, and suggests `where` and `pinned_by` from
    the staged change. `--from` fills in all but the mechanism, the blast radius and the cause.

    \b
    scarlog new --title 'PDF total differs' --found-by 'a customer' --where src/total.py:41 \\
      --mechanism one-fact-two-places --blast-radius '17 of 36 invoices' \\
      --cause 'the PDF and the screen each worked out the total' \\
      --fix 'both call invoice_total()' --pinned-by tests/test_total.py::test_pdf_matches_screen
    """
    project = working_project(open_repo())
    answers = with_paths_from_root(project, _answers_in(given))
    if revision is not None:
        answers = _drafted(project, revision, answers, is_shown=on_terminal() and not edit)
    missing = [name for name in DEFECT_FIELDS if name not in answers]
    suggested: Answers = {}
    if any(name in LIST_FIELDS for name in missing):  # only those can be suggested
        suggested = fields_from_pending_change(project.repo)
    folder = from_root(project.repo, ".") if beside else None
    if edit:
        edited = _edit(text_to_edit(project, {**suggested, **answers}))
        note_credentials([edited])
        logged = log_edited_entry(project, edited, folder)
    else:
        if missing and not on_terminal():
            raise _missing_flags(missing, suggested)
        if missing:
            answers = with_paths_from_root(project, _ask(project, answers, suggested))
        logged = log_defect(project, entry_text(answers), folder)
    note_credentials(answers.values())
    for text in logged.notes:
        note(text)
    say(usable_here(project.repo, logged.path))
    return logged.path  # for `inbox accept`


def _drafted(
    project: Project, revision: str, given: Answers, is_shown: bool
) -> dict[str, list[str]]:
    from scarlog.authoring.from_commit import fields_from_commit

    drafted = {**fields_from_commit(project, revision), **given}
    # Whoever is asked for the cause needs to see what is known.
    if is_shown or not drafted.keys() >= set(DEFECT_FIELDS):
        lines = [f"  {name}: {shorten(', '.join(values), 200)}" for name, values in drafted.items()]
        note("\n".join([f"`git show {drafted['fixed_in'][0][:8]}` has the fix. So far:", *lines]))
    return drafted


def _answers_in(flags: dict[str, str | tuple[str, ...] | None]) -> Answers:
    answers = {}
    for name, value in flags.items():
        if value:
            answers[name] = [value] if isinstance(value, str) else list(value)
    return answers


def _missing_flags(missing: list[str], suggested: Answers) -> ScarlogError:
    lines = [f"the entry needs {listing(map(flag_of, missing))}:"]
    offers = []
    for name in missing:
        lines.append(f"  {flag_of(name):<16}{DEFECT_HELP[name]}")
        offers += [f"{flag_of(name)} {shell_word(value)}" for value in suggested.get(name, ())]
    remedy = "pass them, or run it on a terminal to be asked"
    if offers:
        remedy = f"your change suggests {' '.join(offers)}"
    return ScarlogError("\n".join(lines), remedy)


def _ask(project: Project, given: Answers, suggested: Answers) -> Answers:
    answers = dict(given)
    if "title" not in answers:
        title = click.prompt("title (the bug in a few words)", "", show_default=False, err=True)
        answers["title"] = [title] if title else []
    for name in DEFECT_FIELDS:
        if name in answers:
            continue
        suggestions = suggested.get(name)
        text = _ask_until_valid(name, default=suggestions[0] if suggestions else None)
        if name == "mechanism":
            text = _ask_for_a_known_name(project, text)
        answers[name] = [text]
    return answers


def _ask_until_valid(name: str, default: str | None) -> str:
    while True:
        text: str = click.prompt(f"{name} ({DEFECT_HELP[name]})", default, err=True)
        fault = answer_fault(name, [text])
        if not fault:
            return text
        note(fault)


def _ask_for_a_known_name(project: Project, mechanism: str) -> str:
    for known in similar_mechanisms(project, mechanism):
        if click.confirm(f"Is it the same shape as `{known}`?", err=True):
            return known
    return mechanism


def _edit(text: str) -> str:
    if not (on_terminal() or os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        raise ScarlogError("there is no terminal to open an editor on", "pass the fields as flags")
    try:
        edited = click.edit(text, extension=".yaml")
    except click.ClickException as error:
        raise ScarlogError(error.message, "set EDITOR to an editor that works") from None
    if edited is None:
        raise ScarlogError("the entry was not saved in the editor, so nothing was written")
    return edited
