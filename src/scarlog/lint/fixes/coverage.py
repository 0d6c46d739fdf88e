"""Whether an entry covers a fix: the branch wrote it, and it names a file that the fix changes."""

from collections.abc import Collection, Iterator
from functools import cached_property, partial

from scarlog.base.layout import stem
from scarlog.base.text import one_line
from scarlog.lint.fixes.branch import Branch
from scarlog.lint.fixes.classify import fixed_paths
from scarlog.matching.renaming import renamed
from scarlog.model.defects import Defect
from scarlog.store.following.pins import followed_pin
from scarlog.store.following.places import files_now
from scarlog.store.pins.locate import locate, tests_in
from scarlog.store.project import Project
from scarlog.store.records.defects import read_defect
from scarlog.vcs.history import Commit
from scarlog.vcs.origins import new_names


class Coverage:
    def __init__(self, branch: Branch) -> None:
        self._branch = branch
        self._project = branch.project

    def covers(self, fix: Commit, shipped: list[str]) -> bool:
        """`shipped` are the shipped files that the fix changes."""
        return self._has_entry(fix) or self._is_follow_up(fix, shipped)

    @cached_property
    def written(self) -> list[Defect]:
        """The entries that the branch adds or rewrites, as they stand now."""
        branch = self._branch
        found = _written_since(branch.at(branch.start), self._project, self._project.entry_ids)
        # The start has an entry too if it is HEAD's, or has reached the base by a squash.
        others = self._project.entry_ids.keys() - {entry.id for entry in found}
        for commit in branch.commits:
            if touched := others.intersection(map(stem, commit.paths)):
                found += _written_since(branch.before(commit), self._project, touched)
        return [entry for entry in found if not self._is_of_an_older_fix(entry)]

    def _is_of_an_older_fix(self, entry: Defect) -> bool:
        """Its `fixed_in` says that it is about a commit from before the branch."""
        start = self._branch.start
        if not entry.fixed_in or not start:
            return False
        own_ids = [commit.id for commit in self._branch.commits]
        if any(commit_id.startswith(entry.fixed_in) for commit_id in own_ids):
            return False
        is_ancestor = partial(self._branch.repo.try_git, "merge-base", "--is-ancestor")
        return all(is_ancestor(commit, start) is not None for commit in entry.fixed_in)

    def _has_entry(self, fix: Commit) -> bool:
        paths = {*fix.paths, *self._names_now(fix)}
        for entry in self.written:
            if _names_a_file(self._project, entry, paths):
                return True
            # A folder such as `src` would cover anything, so it counts only for its own commit.
            if entry.path in fix.paths and _names_a_folder(entry, paths):
                return True
        return False

    def _names_now(self, fix: Commit) -> Iterator[str]:
        """Where the fix's files are, if a later commit has moved them."""
        gone = [path for path in fix.paths if path not in self._project.snapshot]
        if fix.id and gone and self.written:
            moved = new_names(self._branch.repo, fix.id)
            yield from (moved[path] for path in gone if path in moved)

    def _is_follow_up(self, fix: Commit, shipped: list[str]) -> bool:
        """Whether it stays within the files of one earlier fix that has an entry."""
        for earlier in self._branch.commits:
            if earlier.id == fix.id:
                break
            if set(shipped) <= set(earlier.paths) and self._is_logged_fix(earlier):
                return True
        return False

    def _is_logged_fix(self, commit: Commit) -> bool:
        return self._has_entry(commit) and bool(fixed_paths(self._project, commit))


def _written_since(before: Project, now: Project, ids: Collection[str]) -> list[Defect]:
    """Those of these entries that say something new. Moving or retitling one says nothing."""
    changed = []
    for entry_id in ids:
        path = now.entry_ids[entry_id]
        if before.snapshot.entries.get(path) != now.snapshot.entries[path]:
            changed += _read(now, path)
    if not changed:
        return []
    removed = []
    for entry_id in before.entry_ids.keys() - now.entry_ids.keys():
        removed += _read(before, before.entry_ids[entry_id])
    written = []
    for entry in changed:
        same_id = _read(before, before.entry_ids[entry.id]) if entry.id in before.entry_ids else []
        if not any(_says_the_same(now, old, entry) for old in same_id + removed):
            written.append(entry)
    return sorted(written, key=lambda entry: entry.path)


def _read(project: Project, path: str) -> list[Defect]:
    """The entry, or nothing if it is unreadable."""
    entry = project.read(path, read_defect)
    return [entry] if entry else []


def _says_the_same(project: Project, old: Defect, new: Defect) -> bool:
    """In the seven fields. Line numbers, line breaks and the names of files shift by themselves."""
    if _story(old) != _story(new):
        return False
    files = set(old.files)
    if not files.issuperset(new.files):
        files = files.union(*(files_now(project, path) for path in old.files))
    pins = {one_line(pin.text) for pin in old.pinned_by}
    new_pins = {one_line(pin.text) for pin in new.pinned_by}
    if not pins >= new_pins:
        pins |= {renamed(pin, followed_pin(project, pin) or {}) for pin in pins}
    return files.issuperset(new.files) and pins >= new_pins


def _story(entry: Defect) -> list[str]:
    texts = [entry.found_by, entry.mechanism, entry.blast_radius, entry.cause, entry.fix]
    return list(map(one_line, texts))


def _names_a_file(project: Project, entry: Defect, paths: set[str]) -> bool:
    for named in entry.possible_paths:
        if named in paths or project.snapshot.find(named) in paths:  # it may name a link
            return True
        is_short_name = named not in project.snapshot  # such as `total.py`
        if is_short_name and any(path.endswith(f"/{named}") for path in paths):
            return True
    return any(_is_pinned_in(project, pin.text, paths) for pin in entry.tests)


def _is_pinned_in(project: Project, text: str, paths: set[str]) -> bool:
    pin = locate(project, text)
    changed = paths.intersection(pin.files)
    if len(pin.files) == 1:
        return bool(changed)
    # A name without a file, such as Go's `TestTotal/empty`, may be in any of many.
    name = pin.name.partition("/")[0].rpartition("::")[2]
    for path in changed:
        tests = tests_in(project, path)
        if tests and name in tests.names:
            return True
    return False


def _names_a_folder(entry: Defect, paths: set[str]) -> bool:
    folders = tuple(f"{name}/" for name in entry.files)
    return any(path.startswith(folders) for path in paths)
