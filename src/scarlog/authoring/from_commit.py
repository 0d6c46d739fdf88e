"""`new --from`: the fields of an entry that an old fix shows. It never guesses at the others."""

from scarlog.base.errors import ScarlogError
from scarlog.history.commit_text import cleaned, errors_quoted, subject_and_body
from scarlog.history.fixes import Fix, fix_in_commit
from scarlog.history.overview import SHORT_ID
from scarlog.lint.fixes.known_fields import Fields, fields_from_change, fields_from_message
from scarlog.lint.fixes.shipped import is_test, shipped_paths
from scarlog.lint.run import Run
from scarlog.matching.field_text import file_of
from scarlog.matching.renaming import renamed
from scarlog.store.following.pins import followed_pin
from scarlog.store.pins.declared_tests import is_test_file, reader_of
from scarlog.store.pins.pinning import pin_fault
from scarlog.store.project import Project
from scarlog.vcs.change import Change
from scarlog.vcs.history import Commit, commits
from scarlog.vcs.moves import main_heir
from scarlog.vcs.origins import day_written

_MOST_FILES = 3


def fields_from_commit(project: Project, revision: str) -> Fields:
    repo = project.repo.offline
    commit_id = repo.commit_id(revision)
    if commit_id is None:
        raise ScarlogError(
            f"`{revision}` is not a commit here", "`scarlog history` lists the fixes"
        )
    try:
        fix = fix_in_commit(repo, commit_id)
    except ScarlogError as error:
        remedy = error.remedy if "shallow" in error.message else "name the commit that fixed it"
        raise ScarlogError(error.message, remedy) from None
    [commit] = commits(repo, "-1", commit_id)
    message = _own_message(commit)
    shown = fields_from_change(Run(Change(fix.after, f"{commit_id}^", commit_id)))
    short_id = commit_id[:SHORT_ID]
    fields = {
        "found_by": [f"not recorded; the entry was written later, from commit {short_id}"],
        **fields_from_message(commit._replace(message=message)),
        "date": [day_written(repo, commit_id)],
        "fixed_in": [commit_id],
        "where": _places(project, shown["where"], shipped_paths(project.layout, sorted(fix.paths))),
        "pinned_by": _pins(project, shown["pinned_by"])
        if shown["pinned_by"]
        else _pins(project, _test_files(fix))[:1],
        "trigger": list(errors_quoted(*subject_and_body(message))[:1]),
    }
    if not fields["pinned_by"]:
        has_test = any(map(is_test, fix.paths))
        why = "has no test that can be named today" if has_test else "came without a test"
        fields["pinned_by"] = [f"none: commit {short_id} {why}"]
    return {name: values for name, values in fields.items() if any(values)}


def _own_message(commit: Commit) -> str:
    """A merge of a pull request has the title in its body."""
    message = cleaned(commit.message).strip()
    body = message.partition("\n")[2].strip()
    return body if commit.is_merge and body and message.startswith("Merge ") else message


def _places(project: Project, places: list[str], shipped: list[str]) -> list[str]:
    """Under the names that their files have today."""
    in_shipped_files = [place for place in places if file_of(place) in shipped]
    found = []
    for place in in_shipped_files or shipped[:_MOST_FILES] or places:
        path = file_of(place)
        home = main_heir(project.moves.heirs_of(path)) or path
        found.append(home + place.removeprefix(path))
    return [place for place in found if file_of(place) in project.snapshot] or found


def _test_files(fix: Fix) -> list[str]:
    """For a case that has no name of its own, such as a row in a table."""
    return [path for path in sorted(fix.paths) if is_test_file(path) and reader_of(path)]


def _pins(project: Project, pins: list[str]) -> list[str]:
    """Those that still run, wherever they are now."""
    today = [renamed(pin, followed_pin(project, pin) or {}) for pin in pins]
    return [pin for pin in today if pin_fault(project, pin) is None]
