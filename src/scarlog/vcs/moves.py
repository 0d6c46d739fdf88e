"""Where the files and folders of the past are in a snapshot."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial

from scarlog.base.cache import Cache
from scarlog.base.layout import folders_above
from scarlog.matching.heirs import Heirs
from scarlog.vcs.journal import Departure, Journal, journal
from scarlog.vcs.objects import Blobs
from scarlog.vcs.snapshot import Snapshot
from scarlog.vcs.steps import Step, step_of_commit, step_since

_PENDING = Departure(age=-1, commit="")  # the change that is not committed yet
_CLEAR_MAJORITY = 0.75
_MOST_FILES_ASKED = 200  # of one folder
_MOST_STEPS = 100  # of one file
_STEPS_KEPT = 4  # each holds the lines of its files


def main_heir(heirs: Heirs) -> str | None:
    """The one file that a record can be said to follow, if there is one."""
    for path, share in heirs.items():
        if share >= _CLEAR_MAJORITY * sum(heirs.values()):
            return path
    return None


class Moves:
    """It asks git only when it is first needed, and never over the network."""

    def __init__(self, snapshot: Snapshot, cache: Cache) -> None:
        self._snapshot = snapshot
        self._cache = cache
        self.repo = snapshot.repo.offline
        self.step = lru_cache(_STEPS_KEPT)(partial(step_of_commit, self.repo))
        self._objects = Blobs(self.repo)
        self._folder_homes = lru_cache(maxsize=None)(self._find_folder)

    @cached_property
    def head(self) -> str | None:
        """The commit that the snapshot shows or builds on."""
        return self.repo.commit_id(self._snapshot.commit or "HEAD")

    @cached_property
    def journal(self) -> Journal:
        return journal(self.repo, self._cache, self.head) if self.head else Journal({}, {}, {})

    @property
    def departed(self) -> dict[str, list[Departure]]:
        return self.journal.departed

    @cached_property
    def pending(self) -> Step | None:
        if self._snapshot.commit or not self.head:
            return None
        return step_since(self.head, self._snapshot)

    def has_left(self, path: str) -> bool:
        return not self._snapshot.find(path) and not self._snapshot.is_folder(path)

    def heirs_of(self, path: str, was_meant: Callable[[str], bool] | None = None) -> Heirs:
        """The files that hold what this one held. Empty if it has stayed, or is simply gone.

        A name can be used again. `was_meant` takes a revision, and says whether the file of that
        name in it is the one in question. Without it, that is the latest file of the name.
        """
        steps = self._steps_of(path)
        first = None
        is_only_choice = len(steps) == 1 and path not in self._snapshot
        if was_meant and not is_only_choice:
            first = next((one for one in steps if was_meant(self._before(one))), None)
        if first is None and steps and path not in self._snapshot:
            first = steps[-1]
        heirs = self._follow(path, first) if first else {}
        if heirs.keys() == {path}:
            return {}
        return heirs or self._with_its_folder(path)

    def receivers_of(self, path: str, age: int) -> Iterator[tuple[str, str, frozenset[str]]]:
        """Each commit of the last `age` that gave this file's lines away, to whom, and which."""
        for step in (*self.journal.shrunk.get(path, ()), *self.departed.get(path, ())):
            if step.age < age:
                compute = partial(self._lines_given, step.commit, path)
                given = self._cache.get("receivers", (step.commit, path), compute)
                yield from ((step.commit, *pair) for pair in given.items())

    def _lines_given(self, commit: str, path: str) -> dict[str, frozenset[str]]:
        return self.step(commit).lines_given_by(path)

    def home_of(self, path: str) -> str | None:
        """The new name of a file or a folder that is no longer there, if that is certain."""
        return main_heir(self.heirs_of(path)) or self.folder_home(path)

    def folder_home(self, folder: str) -> str | None:
        return self._folder_homes(folder) if self.has_left(folder) else None

    def departed_in(self, path: str) -> list[str]:
        return [step.commit for step in self.departed.get(path, ())]

    def _before(self, step: Departure) -> str:
        return f"{step.commit}^" if step.commit else str(self.head)

    def _steps_of(self, path: str) -> list[Departure]:
        steps = self.departed.get(path, [])
        is_leaving = path not in self._snapshot and self._is_in_head(path)
        if is_leaving and self.pending and path in self.pending.removed:
            return [*steps, _PENDING]
        return steps

    def _is_in_head(self, path: str) -> bool:
        """Listing HEAD takes long in a large repository, and a log has many paths that are gone."""
        if self._snapshot.commit or not self.head:
            return False
        return self._is_in(self.head, path)

    def _is_in(self, revision: str, path: str) -> bool:
        name = f"{revision}:{path}"
        return self._cache.get("present", name, lambda: self._objects.has(name))

    def _follow(self, path: str, first: Departure) -> Heirs:
        found: Heirs = {}
        on_the_way = {(first, path): 1.0}
        for _ in range(_MOST_STEPS):
            if not on_the_way:
                break
            step, name = max(on_the_way)  # the oldest
            share = on_the_way.pop((step, name))
            heirs = self._heirs_in(step, name)
            if not heirs and name in self._snapshot:  # it was brought back
                found[name] = found.get(name, 0) + share
            for heir, part in heirs.items():
                later = [one for one in self._steps_of(heir) if one.age < step.age]
                if later:
                    key = (later[0], heir)
                    on_the_way[key] = on_the_way.get(key, 0) + share * part
                elif heir in self._snapshot:
                    found[heir] = found.get(heir, 0) + share * part
        return dict(sorted(found.items(), key=lambda item: -item[1]))

    def _heirs_in(self, step: Departure, path: str) -> Heirs:
        if not step.commit:
            return self.pending.heirs_of(path) if self.pending else {}
        key = (step.commit, path)
        return self._cache.get("heirs", key, lambda: self.step(step.commit).heirs_of(path))

    def _with_its_folder(self, path: str) -> Heirs:
        """For an empty file, and for a branch's new file that a merge put into a renamed folder."""
        if path in self._snapshot:
            return {}
        for folder in reversed(folders_above(path)):
            if not self.has_left(folder):
                break
            home = self._folder_homes(folder)
            if home and home + path.removeprefix(folder) in self._snapshot:
                return {home + path.removeprefix(folder): 1.0}
        return {}

    def left_paths(self) -> list[str]:
        """Every file that the snapshot no longer has, the latest to leave first."""
        pending = sorted(self.pending.removed) if self.pending else []
        return pending + [path for path in self.departed if path not in self._snapshot]

    @cached_property
    def _left_folders(self) -> set[str]:
        folders = set()
        for parent in {path.rpartition("/")[0] for path in self.departed}:
            folders.update(folders_above(f"{parent}/"))
        return folders

    def _find_folder(self, folder: str) -> str | None:
        files = []
        if folder in self._left_folders or self._is_in_head(folder):
            files = [path for path in self.left_paths() if path.startswith(f"{folder}/")]
        return self.folder_of(folder, files)

    def folder_of(self, folder: str, files: list[str]) -> str | None:
        """The new folder to which these files of an old one have moved together.

        One that existed before holds other files too, so it does not stand for the old one.
        """
        votes: Counter[str] = Counter()
        oldest: dict[str, Departure] = {}
        for path in files[:_MOST_FILES_ASKED]:
            steps = self._steps_of(path)
            if not steps or not (heir := main_heir(self._follow(path, steps[-1]))):
                continue
            depth = path.count("/") - folder.count("/")
            home = "/".join(heir.split("/")[:-depth])
            votes[home] += 1
            oldest[home] = max(steps[-1], oldest.get(home, _PENDING))
        new_folder = main_heir(dict(votes))
        if not new_folder or new_folder == folder:
            return None
        return None if self._is_in(self._before(oldest[new_folder]), new_folder) else new_folder
