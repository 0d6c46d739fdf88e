"""The hand-written rules that a change removes or rewords, and the scopes that it narrows."""

import posixpath
from collections.abc import Iterator
from difflib import get_close_matches

from scarlog.lint.compare.prohibitions import prohibition_of
from scarlog.lint.compare.statements import Statement, statements_of
from scarlog.lint.review.following import globs_now, lost_files, text_now
from scarlog.lint.review.item import REMOVED, REWORDED, WEAKENED, ReviewItem
from scarlog.lint.run import Run
from scarlog.matching.globs import Globs
from scarlog.matching.words import normalise
from scarlog.model.fields import texts_of
from scarlog.store.instructions.names import PROSE
from scarlog.store.project import Project

_MOST_COMPARED = 200  # new statements, among which a rewording is looked for


def hand_written_items(run: Run) -> Iterator[ReviewItem]:
    old_files = {file.path for file in run.before.instructions.files}
    new_files = {file.path for file in run.project.instructions.files}
    if not old_files <= new_files or not old_files.isdisjoint(run.change.paths):
        yield from _narrowed_files(run)
        yield from _lost_rules(run)


def _narrowed_files(run: Run) -> Iterator[ReviewItem]:
    now = {file.path: file for file in run.project.instructions.files}
    for old in run.before.instructions.files:
        new = now.get(old.path)
        is_of_an_area = old.kind == PROSE or old.document.generated
        if new is None or is_of_an_area or texts_of(old.globs) == texts_of(new.globs):
            continue
        paths = [path.removeprefix(f"{old.base}/") for path in run.project.snapshot.under(old.base)]
        had = Globs(globs_now(run, texts_of(old.globs), old.base)).matches
        if lost := lost_files(paths, had, Globs(texts_of(new.globs)).matches):
            yield ReviewItem(WEAKENED, "rule", old.path, f"it no longer loads for {lost}")


def _by_text(project: Project) -> dict[str, Statement]:
    """A YAML rule has its reason here, as a hand-written one does."""
    sentences = {rule.id: rule.sentence for rule in project.rules}
    found: dict[str, Statement] = {}
    for statement in statements_of(project):
        text = sentences[statement.rule_id] if statement.in_yaml else statement.text
        found.setdefault(_key(statement, text), statement._replace(text=text))
    return found


def _key(statement: Statement, text: str) -> str:
    return normalise(f"never {text}" if statement.banned else text)


def _lost_rules(run: Run) -> Iterator[ReviewItem]:
    before = _by_text(run.before)
    now = _by_text(run.project)
    arrivals = [key for key in now if key not in before][:_MOST_COMPARED]
    by_prohibition = {prohibition_of(statement): key for key, statement in now.items()}
    by_prohibition.pop("", None)
    for key, old in before.items():
        if old.in_yaml or not old.is_rule or key in now:
            continue
        if _key(old, text_now(run, old.text, posixpath.dirname(old.path))) in now:
            continue
        same_never = by_prohibition.get(prohibition_of(old))
        heirs = [same_never] if same_never else get_close_matches(key, arrivals, n=1)
        if not heirs:
            yield ReviewItem(REMOVED, "rule", old.where, old.text)
        elif not (now[heirs[0]].in_yaml and heirs[0].startswith(key)):  # it was only completed
            detail = f'"{old.text}" is now "{now[heirs[0]].text}"'
            yield ReviewItem(REWORDED, "rule", old.where, detail)
