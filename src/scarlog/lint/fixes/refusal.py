"""The finding for a fix without an entry, with a `new` command that holds what git knows."""

import shlex

from scarlog.base.text import flag_of, listing, shell_word, shorten
from scarlog.lint.fixes.excuses import TRAILER
from scarlog.lint.fixes.known_fields import Fields, fields_from_change, fields_from_message
from scarlog.lint.run import Run
from scarlog.matching.field_text import file_of
from scarlog.model.defects import DEFECT_FIELDS, Defect
from scarlog.model.findings import Finding
from scarlog.store.project import working_project
from scarlog.vcs.change import Change
from scarlog.vcs.history import Commit
from scarlog.vcs.snapshot import at_revision

_SHORT_ID = 10
_SUBJECT_WIDTH = 60


def refusal(run: Run, fix: Commit, shipped: list[str], written: list[Defect]) -> Finding:
    """`written` are the branch's entries, none of which covers this fix."""
    existing = [path for path in shipped if path in run.project.snapshot]
    path = (existing or shipped)[0]
    if fix.id:
        which = f"the fix {fix.id[:_SHORT_ID]}"
    elif run.change.target:
        which = "the fix in the pull request's title"
    else:
        which = "this fix"
    message = f'{which} ("{shorten(fix.subject, _SUBJECT_WIDTH)}") has no defect entry'
    if written:
        message += f": {written[-1].path} names none of the files that it changes"
    remedy = f"{_how_to_log(run, fix, shipped)}; or, {_how_to_excuse(run, fix)}"
    return Finding("missing-defect", path, 1, message, remedy)


def _how_to_excuse(run: Run, fix: Commit) -> str:
    if fix.id or run.change.target:
        trailer = " ".join(filter(None, [f"{TRAILER}:", fix.id[:_SHORT_ID], "<why>"]))
        command = f"git commit --allow-empty -m 'No bug was fixed' -m '{trailer}'"
        return f"if no bug was fixed, run `{command}`"
    if fix.trailers(TRAILER):
        return f"give `{TRAILER}:` a real reason"
    return f"if no bug was fixed, end the commit message with the line `{TRAILER}: <why>`"


def _how_to_log(run: Run, fix: Commit, shipped: list[str]) -> str:
    fields = fields_from_message(fix) | fields_from_change(_run_of(run, fix))
    in_shipped_files = [place for place in fields["where"] if file_of(place) in shipped]
    fields["where"] = in_shipped_files or shipped[:1]
    missing = [flag_of(name) for name in DEFECT_FIELDS if not fields.get(name)]
    text = f"run `{_new_command(fields)}` with {listing(missing)} added, and `git add` the entry"
    if run.change.is_staged and (unstaged := _unstaged_entry(run)):
        return f"`git add {shell_word(unstaged)}` if that is its entry; or {text}"
    return text


def _run_of(run: Run, fix: Commit) -> Run:
    """One whose change is the fix alone."""
    if not fix.parent:
        return run
    if fix.id:
        return Run(Change(at_revision(run.change.repo, fix.id), fix.parent, fix.id))
    return Run(Change(run.change.after, fix.parent, run.change.head), run.project)


def _new_command(fields: Fields) -> str:
    words = ["scarlog", "new"]
    for name in ("title", *DEFECT_FIELDS):
        for value in fields.get(name, ()):
            words += [flag_of(name), value]
    return shlex.join(words)


def _unstaged_entry(run: Run) -> str | None:
    """The last entry, by id, that is on disk and not in the index."""
    on_disk = working_project(run.change.repo).entry_ids
    unstaged = on_disk.keys() - run.project.entry_ids.keys()
    return on_disk[max(unstaged)] if unstaged else None
