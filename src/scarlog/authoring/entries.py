"""`new`: write a defect entry."""

import posixpath
import secrets
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from scarlog.authoring.places import from_the_root, unknown_files
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.files import refuse_oversize
from scarlog.base.layout import RECORD_LIMIT
from scarlog.base.text import did_you_mean, listing, slug
from scarlog.matching.error_output import vague_trigger_notes
from scarlog.matching.field_text import blast_radius_fault
from scarlog.matching.mechanism_names import resembling, shape_name
from scarlog.model.defects import DEFECT_FIELDS, DEFECT_HELP, DEFECT_KEYS, LIST_FIELDS, Defect
from scarlog.model.findings import Finding
from scarlog.model.twins import differing_extras, is_same_bug
from scarlog.render.index import index_output
from scarlog.render.outputs import git_outputs
from scarlog.render.write import Update
from scarlog.store.following.rules import RuleIds
from scarlog.store.pins.pinning import DOUBTFUL, MISSING, NO_TEST, OFF, pin_fault
from scarlog.store.project import Project, working_project
from scarlog.store.records.defects import field_fault, read_defect
from scarlog.store.relapses import Relapses
from scarlog.store.writing import exclusive, real_path, save
from scarlog.store.yaml.dates import read_date
from scarlog.store.yaml.write import dump, with_document_start
from scarlog.vcs.repo import Repo

Answers = Mapping[str, list[str]]  # the values given for each field
_SUFFIX_LETTERS = "abcdefghjkmnpqrstuvwxyz0123456789"
_SUFFIX_LENGTH = 4
_UNTIL = {
    MISSING: "`check` will refuse this entry until its test exists",
    NO_TEST: "`check` will refuse this entry until it names a test",
    OFF: "`check` will refuse this entry until its test runs",
    DOUBTFUL: "`check` will warn of this entry until it names a test",
}


class Logged(NamedTuple):
    path: str
    notes: list[str]


def answer_fault(name: str, values: list[str]) -> str | None:
    """Why `check` would refuse these values for a required field."""
    if fault := field_fault(name, values):
        return fault
    if name == "blast_radius":
        return blast_radius_fault(values[0])
    return None


def with_paths_from_root(project: Project, answers: Answers) -> dict[str, list[str]]:
    """The answers, with the paths in `where` and `pinned_by` spelt from the root."""
    rooted = dict(answers)
    for name in answers.keys() & LIST_FIELDS:
        rooted[name] = [from_the_root(project.snapshot, text) for text in answers[name]]
    return rooted


def entry_text(answers: Answers) -> str:
    """The entry as YAML. Required fields with no answer are left empty, for an editor."""
    day = _date_of(answers)
    parts = []
    for name in DEFECT_KEYS:
        values = answers.get(name, [])
        if name == "date":
            parts.append(dump({name: day}))
        elif name in ("tags", "broke") and values:
            parts.append(dump({name: tuple(values)}))
        elif len(values) == 1:
            parts.append(dump({name: values[0]}))
        elif values:
            parts.append(dump({name: values}))
        elif name in DEFECT_FIELDS:
            parts.append(f"{name}:\n")
    return "".join(parts)


def _date_of(answers: Answers) -> date:
    if not answers.get("date"):
        return date.today()
    try:
        return read_date(answers["date"][0])
    except ValueError as error:
        raise ScarlogError(str(error), "write the date as YYYY-MM-DD") from None


def log_defect(project: Project, text: str, beside: str | None = None) -> Logged:
    """Validate an entry, write it and refresh the index.

    With `beside`, the folder from which the command ran, the entry goes next to the file that it
    names.
    """
    defect = _validated(project, text)
    notes = _notes(project, defect)
    with exclusive(project.repo):
        if twin := _logged_already(project.repo, defect):
            return Logged(twin.path, ["this bug is logged already, so nothing was written"])
        path = _new_path(project, defect, beside)
        if project.snapshot.peek(real_path(project, path)) is not None:
            raise ScarlogError(
                f"{path} exists already", "run the command again, for another random suffix"
            )
        save(project, path, with_document_start(text).encode())
        if project.repo.ignored([path]):
            notes.append(f"git ignores {path}: add it with `git add -f`")
        notes += _refresh_index(project.repo)
        notes += _notes_on_rules(working_project(project.repo), path)
    return Logged(path, notes)


def _logged_already(repo: Repo, new: Defect) -> Defect | None:
    """The caller holds the lock, so the entry of a `new` that ran at the same time is seen."""
    for old in working_project(repo).defects:
        if not is_same_bug(old, new):
            continue
        if differing := differing_extras(old, new):
            fields = listing([f"`{name}`" for name in differing])
            problem = f"this bug is logged already in {old.path}, apart from its {fields}"
            raise ScarlogError(problem, "edit that entry")
        return old
    return None


def _new_path(project: Project, defect: Defect, beside: str | None) -> str:
    words = slug(defect.title) or slug(defect.mechanism) or "defect"
    suffix = "".join(secrets.choice(_SUFFIX_LETTERS) for _ in range(_SUFFIX_LENGTH))
    name = f"{defect.date or date.today()}-{words}-{suffix}"
    if beside is None:
        return f"{project.layout.defects}/{name}.yaml"
    return posixpath.join(_folder_of(project, defect, beside), f"{name}.defect.yaml")


def _refresh_index(repo: Repo) -> list[str]:
    """Returns notes for the user. A failure is only a note, since the entry is saved already."""
    try:
        project = working_project(repo)
        rendered = Update(project, [*git_outputs(project), index_output(project)]).apply()
    except ScarlogError as error:
        return [f"the index was not refreshed: {error}"]
    return [backup.text for backup in rendered.backups]


def _validated(project: Project, text: str) -> Defect:
    faults: list[Finding] = []
    with naming_file("the entry"):
        refuse_oversize(text.encode(), RECORD_LIMIT)
        defect = read_defect("new.yaml", text, faults)
    problems = [fault.message for fault in faults]
    remedies = [fault.help for fault in faults]
    if defect.blast_radius and (problem := blast_radius_fault(defect.blast_radius)):
        problems.append(problem)
        remedies.append(f"give {DEFECT_HELP['blast_radius']}")
    for broken in defect.broke:
        rule_ids = [rule.id for rule in project.rules]
        if not RuleIds(project).has_existed(broken.text):
            problems.append(f"there is no rule `{broken.text}`")
            remedies.append(did_you_mean(broken.text, rule_ids, "give a rule's id"))
    if problems:
        raise ScarlogError("; ".join(problems), "; ".join(remedies))
    return defect


def similar_mechanisms(project: Project, mechanism: str) -> list[str]:
    """Existing mechanisms that resemble a new one."""
    name = project.shape_of(shape_name(mechanism))
    if name in project.by_mechanism:
        return []
    return resembling(name, filter(None, project.by_mechanism))


def _notes(project: Project, defect: Defect) -> list[str]:
    notes = []
    if similar := similar_mechanisms(project, defect.mechanism):
        names = listing([f"`{name}`" for name in similar], "or")
        notes.append(
            f"`{defect.mechanism}` is a new mechanism; "
            f"if it is the same shape as {names}, use that name"
        )
    for pin in defect.tests:
        if fault := pin_fault(project, pin.text):
            notes.append(f"{_UNTIL[fault.kind]}: {fault.problem}; {fault.remedy}")
    for other in project.defects if defect.fixed_in else ():
        if other.fixed_in and defect.fixed_in[0].startswith(other.fixed_in):
            notes.append(f"{other.path} is about the same commit; keep both only for two bugs")
    notes += unknown_files(project.snapshot, defect.files)
    notes += vague_trigger_notes([value.text for value in defect.trigger])
    return notes


def _notes_on_rules(project: Project, path: str) -> list[str]:
    """For each rule that should have prevented the new entry's bug."""
    notes = []
    for rule, defects in Relapses(project).by_rule():
        if not any(defect.path == path for defect in defects):
            continue
        which = "a repeat" if len(defects) == 1 else f"repeat number {len(defects)}"
        step = "To stop the next"
        if rule.enforce:
            step = "If its guard would miss this bug, cite the entry under its `defects`; then"
        notes.append(
            f"this is {which} despite the rule `{rule.id}`: {rule.sentence} "
            f"{step}, run `scarlog rule enforce {rule.id}`"
        )
    return notes


def _folder_of(project: Project, defect: Defect, started_in: str) -> str:
    for file in defect.possible_paths:
        for base in ("", started_in):
            path = posixpath.join(base, file)
            if real := project.snapshot.find(path):
                return posixpath.dirname(real)
            if project.snapshot.is_folder(path.rstrip("/")):
                return path.rstrip("/")
    raise ScarlogError(
        "`--beside` needs a `--where` that names a file of the repository",
        "correct it, or drop the flag",
    )
