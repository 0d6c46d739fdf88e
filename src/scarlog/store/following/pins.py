"""Following a pinning test to another file, or to another name."""

import posixpath
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.matching.renaming import renamed
from scarlog.store.pins.declared_tests import declarations_in, named_by, reader_of
from scarlog.store.pins.locate import JVM_ENDINGS, split_file_and_name, why_missing
from scarlog.store.project import Project
from scarlog.vcs.journal import history_key
from scarlog.vcs.moves import main_heir
from scarlog.vcs.origins import commits_touching
from scarlog.vcs.snapshot import Snapshot
from scarlog.vcs.steps import Step

_MOST_MOVES = 10
_MOST_FILES = 500  # of one change, that are searched for a test
_LEAST_LIKENESS = 0.6  # of the bodies of two tests with one name
_SHORTEST_BODY = 40  # characters, for a renamed test to be known by its body
_CASE = r"(?:\[.*\]|(?<=\w)/\S+)$"  # a parameter or a subtest
_DOTTED_CLASS = r"[\w.]+?\.[A-Z]\w*|[A-Z]\w*"
_SOURCE_ROOT = r"^(?:.*/)?(?:java|kotlin|scala|groovy)/"


class Test(NamedTuple):
    path: str
    name: str


def followed_pin(project: Project, text: str) -> dict[str, str] | None:
    """For a pin whose test is missing: the new text of each part that has changed."""
    renames: dict[str, str] = {}
    for part in [text.strip().strip("`"), *re.split(r"\s*[,;]\s+", text.strip())]:
        if why_missing(project, part):
            renames |= _follow(project, part)
        if renames and not why_missing(project, renamed(text, renames)):
            return renames
    return None


def _follow(project: Project, text: str) -> dict[str, str]:
    file, name = split_file_and_name(text)
    if first_word := re.match(r"\S+\.\w+(?= )", file):  # as in `a_test.go TestTotal`
        file = first_word[0]
    typed = text.removeprefix("./")[: len(file)].rstrip("/")
    path = file.rstrip("/")

    def holds_it(renames: dict[str, str]) -> bool:
        return not why_missing(project, renamed(text, renames))

    heirs = project.moves.heirs_of(path, lambda _: True)
    holding = {heir: share for heir, share in heirs.items() if holds_it({typed: heir})}
    if home := main_heir(holding) or project.moves.folder_home(path):
        return {typed: home}
    old_name = re.sub(_CASE, "", name) if path.endswith((".py", ".go")) else name
    if name and (test := _traced(project, Test(path, old_name))):
        renames = {typed: test.path, old_name: test.name}
        return {old: new for old, new in renames.items() if old != new}
    return next(filter(holds_it, _dotted_renames(project, text)), {})


def _dotted_renames(project: Project, text: str) -> Iterator[dict[str, str]]:
    """For `com.shop.CartTest#adds`, whose class has a new name or package."""
    found = re.match(_DOTTED_CLASS, text)
    if not found:
        return
    endings = tuple(f"/{found[0].replace('.', '/')}{ending}" for ending in JVM_ENDINGS)
    for path in project.moves.left_paths():
        if f"/{path}".endswith(endings):
            for heir in project.moves.heirs_of(path):
                dotted = re.sub(_SOURCE_ROOT, "", posixpath.splitext(heir)[0]).replace("/", ".")
                yield {found[0]: dotted if "." in found[0] else dotted.rpartition(".")[2]}


def _traced(project: Project, test: Test) -> Test | None:
    """Through each change in which the test left its file or its name."""
    for _ in range(_MOST_MOVES):
        successor = _after_its_last_change(project, test)
        if successor is None or _body_of(project.snapshot, successor) is not None:
            return successor
        test = successor
    return None


def _after_its_last_change(project: Project, test: Test) -> Test | None:
    moves = project.moves
    if not moves.head:
        return None
    if moves.pending and _body_of(moves.pending.before, test) is not None:
        return _successor(moves.pending, test)

    def search_history() -> Test | None:
        parts = [re.findall(r"\w+", part) for part in re.split(r"::| [>›] ", test.name)]
        words = [max(part, key=len) for part in parts if part]
        for commit in commits_touching(moves.repo, str(moves.head), test.path, words):
            step = moves.step(commit)
            if _body_of(step.before, test) is not None and _body_of(step.after, test) is None:
                return _successor(step, test)
        return None

    # The answer holds for as long as the file stays as it is, whatever else is committed.
    _, shallow = history_key(moves.repo, moves.head)
    key = (test, project.content_stamp(test.path), *moves.departed_in(test.path), shallow)
    return project.cache.get("moved tests", key, search_history)


def _successor(step: Step, old: Test) -> Test | None:
    """The one test that the step brings in its place: of the same name, or with the same body."""
    old_body = _body_of(step.before, old) or ""
    old_names, _ = _tests_in(step.before, old.path, old.name)[0]
    files = [path for path in step.paths if reader_of(path) == reader_of(old.path)]
    namesakes = []
    twins = []
    for path in files[:_MOST_FILES]:
        known = {names for names, _ in _tests_in(step.before, path)}
        for names, body in _tests_in(step.after, path):
            if names in known:
                continue
            new = Test(path, _spelt_like(old.name, old_names, names))
            if names[-1] == old_names[-1]:
                if SequenceMatcher(None, old_body.split(), body.split()).ratio() >= _LEAST_LIKENESS:
                    namesakes.append(new)
            elif body == old_body and len(body) >= _SHORTEST_BODY:
                twins.append(new)
    candidates = set(namesakes or twins)
    return candidates.pop() if len(candidates) == 1 else None


def _spelt_like(typed: str, old: tuple[str, ...], new: tuple[str, ...]) -> str:
    if old == new:
        return typed
    separator = " > " if " > " in typed else "::"
    if typed == old[-1] and len(old) > 1:  # it was named without its groups
        return new[-1]
    return separator.join(new)


def _body_of(snapshot: Snapshot, test: Test) -> str | None:
    found = _tests_in(snapshot, test.path, test.name)
    return found[0][1] if found else None


def _tests_in(snapshot: Snapshot, path: str, name: str = "") -> list[tuple[tuple[str, ...], str]]:
    """The names and the body of each test, or of those with this name."""
    try:
        text = snapshot.searchable_text(path)
    except Unreadable:
        return []
    found = declarations_in(path, text) or []
    lines = text.split("\n")
    tests = []
    for one in named_by(path, name, found) if name else found:
        tests.append((one.names, " ".join(" ".join(lines[one.line : one.last_line]).split())))
    return tests
